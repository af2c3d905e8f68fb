// DEFINE: %{tile} = mlir-opt %s --load-pass-plugin=%plugins/tiling.so -p

// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2 fuse-producers=all cleanup})' | FileCheck %s --check-prefix=ALL
// ALL: linalg.copy
// ALL-NEXT: arith.constant
// ALL: scf.for
// ALL: linalg.copy
// ALL: linalg.fill
// ALL: linalg.matmul

// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2,0,2 fuse-producers=inputs})' | FileCheck %s --check-prefix=INPUTS
// INPUTS: linalg.fill
// INPUTS: scf.for
// INPUTS: linalg.copy
// INPUTS-NOT: linalg.fill
// INPUTS: linalg.matmul

// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2 fuse-producers=all yield-producers})' | FileCheck %s --check-prefix=YIELD
// YIELD: %[[LOOP:.*]]:2 = scf.for
// YIELD: return %[[LOOP]]#1,

// Tiles along the columns compute the copy again and again, so it stays outside.
// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2,2 fuse-producers=all yield-producers})' | FileCheck %s --check-prefix=REDUNDANT
// REDUNDANT: %[[COPY:.*]] = linalg.copy
// REDUNDANT: scf.for
// REDUNDANT: return %[[COPY]],

// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2,2 fuse-consumers=1})' | FileCheck %s --check-prefix=CONSUMER
// RUN: %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=2 loop=forall fuse-consumers=2 consumers-by-slice})' | FileCheck %s --check-prefix=CONSUMER
// CONSUMER: %[[LOOP:.*]]:2 = scf.for
// CONSUMER: linalg.matmul
// CONSUMER: linalg.reduce
// CONSUMER: return %{{.*}}, %[[LOOP]]#1

// The caller's faults.

// RUN: not %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=0,0,2 loop=forall})' 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=0,0,2 loop=forall reduction=outer-reduction})' 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: error: the threads of an scf.forall along loop 2 would share an accumulator

// RUN: not %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=1,0,2 fuse-producers=all})' 2>&1 | FileCheck %s --check-prefix=RESET
// RESET: error: fusing the producer of an accumulator would reset it in each tile

// RUN: not %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=1,0,2 fuse-consumers=1})' 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: error: a fused consumer would read tiles that do not hold final values

// RUN: not %{tile} 'builtin.module(assay-tile{tag=root tile-sizes=0,2 loop=forall fuse-consumers=1})' 2>&1 | FileCheck %s --check-prefix=CONSUMER-RACE
// CONSUMER-RACE: error: the threads of an scf.forall would share the accumulator of this consumer

func.func @f(%a: tensor<4x6xi32>, %b: tensor<6x4xi32>, %c: tensor<4x4xi32>, %d: tensor<4xi32>, %x: i32)
    -> (tensor<4x6xi32>, tensor<4xi32>) {
  %0 = linalg.copy ins(%a : tensor<4x6xi32>) outs(%a : tensor<4x6xi32>) -> tensor<4x6xi32>
  %1 = linalg.fill ins(%x : i32) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.matmul {root} ins(%0, %b : tensor<4x6xi32>, tensor<6x4xi32>) outs(%1 : tensor<4x4xi32>) -> tensor<4x4xi32>
  %3 = linalg.reduce { arith.addi } ins(%2 : tensor<4x4xi32>) outs(%d : tensor<4xi32>) dimensions = [1]
  return %0, %3 : tensor<4x6xi32>, tensor<4xi32>
}
