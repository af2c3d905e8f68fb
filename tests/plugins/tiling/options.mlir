// DEFINE: %{tile} = mlir-opt %s --load-pass-plugin=%plugins/tiling.so -p

// RUN: %{tile} 'builtin.module(assay-tile{tile-sizes=2,0,4 interchange=2,0,1})' | FileCheck %s --check-prefix=SIZES
// SIZES: scf.for {{.*}} to %c6{{.*}} step %c4
// SIZES: scf.for {{.*}} to %c4{{.*}} step %c2
// SIZES: linalg.matmul ins({{.*}} : tensor<2x?xi32>, tensor<?x5xi32>)

// RUN: %{tile} 'builtin.module(assay-tile{tile-size=1})' | FileCheck %s --check-prefix=ONES
// ONES: linalg.matmul ins({{.*}} : tensor<1x1xi32>, tensor<1x1xi32>)

// RUN: %{tile} 'builtin.module(assay-tile{tile-sizes=2 dynamic-sizes})' | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: %[[SIZE:.*]] = arith.index_cast
// DYNAMIC: scf.for {{.*}} step %[[SIZE]]
// DYNAMIC: linalg.matmul ins({{.*}} : tensor<?x6xi32>, tensor<6x5xi32>)

// RUN: %{tile} 'builtin.module(assay-tile{loop=forall num-threads=2,5})' | FileCheck %s --check-prefix=THREADS
// THREADS: scf.forall ({{.*}}) in (2, 5)
// THREADS: linalg.matmul ins({{.*}} : tensor<2x6xi32>, tensor<6x1xi32>)

// RUN: %{tile} 'builtin.module(assay-tile{reduction=outer-reduction tile-sizes=0,0,2})' | FileCheck %s --check-prefix=OUTER-REDUCTION
// OUTER-REDUCTION: scf.for {{.*}} -> (tensor<4x5x2xi32>)
// OUTER-REDUCTION: linalg.reduce

// RUN: %{tile} 'builtin.module(assay-tile{reduction=outer-parallel loop=forall tile-sizes=0,0,2})' | FileCheck %s --check-prefix=OUTER-PARALLEL
// OUTER-PARALLEL: scf.forall {{.*}} -> (tensor<4x5x3xi32>)
// OUTER-PARALLEL: linalg.reduce

// RUN: %{tile} 'builtin.module(assay-tile{tile-size=2 dry-run})' | FileCheck %s --check-prefix=SAME
// RUN: %{tile} 'builtin.module(assay-tile{tile-size=2 op=linalg.fill})' | FileCheck %s --check-prefix=SAME
// RUN: %{tile} 'builtin.module(assay-tile{tile-size=2 tag=root})' | FileCheck %s --check-prefix=SAME
// SAME: func.func
// SAME-NEXT: linalg.matmul
// SAME-NEXT: return

func.func @f(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}
