// DEFINE: %{refuses} = not mlir-opt %s --load-pass-plugin=%plugins/tiling.so -p

// RUN: %{refuses} 'builtin.module(assay-tile{tile-sizes=-1})' 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: a tile size or thread count must be between 0 and 2147483648, but is -1

// RUN: %{refuses} 'builtin.module(assay-tile{num-threads=2})' 2>&1 | FileCheck %s --check-prefix=THREADS
// THREADS: `num-threads` needs `loop=forall`

// RUN: %{refuses} 'builtin.module(assay-tile{loop=forall num-threads=2 tile-sizes=2})' 2>&1 | FileCheck %s --check-prefix=COVER
// COVER: 2 threads with tiles of 2 are not known to cover loop 0

// RUN: %{refuses} 'builtin.module(assay-tile{tile-size=2 interchange=0,0})' 2>&1 | FileCheck %s --check-prefix=INTERCHANGE
// RUN: %{refuses} 'builtin.module(assay-tile{tile-size=2 interchange=2,1,0})' 2>&1 | FileCheck %s --check-prefix=INTERCHANGE
// INTERCHANGE: `interchange` is not a permutation of the first of the op's 2 loops

// RUN: %{refuses} 'builtin.module(assay-tile{tile-sizes=0,2 reduction=outer-parallel reduction-dims=7})' 2>&1 | FileCheck %s --check-prefix=DIMS
// DIMS: `reduction-dims` names loop 7, which is not a reduction loop of the op

func.func @f(%a: memref<5x6xf32>, %b: memref<6xf32>, %c: memref<5xf32>) {
  linalg.matvec ins(%a, %b : memref<5x6xf32>, memref<6xf32>) outs(%c : memref<5xf32>)
  return
}
