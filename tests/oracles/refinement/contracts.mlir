// What a pass asks of its user is no fault of the pass.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/vectorize.mlir --smt off --json | FileCheck %s --check-prefix=VECTORIZE
// VECTORIZE: at most the given vector sizes{{.*}}"verdict":"tested"

// RUN: %exits 3 mlir-assay check %t/branch.mlir --smt off | FileCheck %s --check-prefix=BRANCH
// BRANCH: inconclusive{{.*}}trusts its user

// RUN: mlir-assay check %t/mask.mlir -p convert-vector-to-llvm --json | FileCheck %s --check-prefix=MASK
// MASK: indices fit in 32 bits{{.*}}"verdict":"proved"
// RUN: %exits 3 mlir-assay check %t/narrow.mlir -p 'convert-arith-to-llvm{index-bitwidth=32}' | FileCheck %s --check-prefix=NARROW
// NARROW: inconclusive{{.*}}trusts its user

// RUN: mlir-assay check %t/select.mlir -p convert-elementwise-to-linalg --smt off --json | FileCheck %s --check-prefix=SELECT
// SELECT: a select have one shape{{.*}}"verdict":"tested"

// RUN: sed 's/llvm.return.*/return %%i : index/' %t/partial.mlir > %t/whole.mlir
// RUN: %exits 3 mlir-assay compare %t/whole.mlir %t/partial.mlir | FileCheck %s --check-prefix=PARTIAL
// PARTIAL: unsupported{{.*}}llvm.return

// RUN: mlir-assay check %t/pad.mlir --smt off --arg -0.0 --arg 1.0 --arg -0.0 | FileCheck %s
// RUN: mlir-assay check %t/step.mlir -p 'scf-parallel-loop-tiling{parallel-loop-tile-sizes=4}' --smt off --arg 4611686018427387904 | FileCheck %s
// CHECK: total: 1 tested{{$}}

//--- mask.mlir
func.func @mask(%n: index) -> vector<4xi1> {
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}

//--- narrow.mlir
func.func @half(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %c2 = arith.constant 2 : index
  %j = arith.divsi %i, %c2 : index
  %r = arith.index_cast %j : index to i64
  return %r : i64
}

//--- select.mlir
func.func @select(%c: i1, %a: tensor<?x2xi32>, %b: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %r = arith.select %c, %a, %b : tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

//--- partial.mlir
// The function has no type in LLVM, and a pass has lowered its return all the same.
func.func @partial(%t: tensor<2xi8>, %i: index) -> index {
  %r = builtin.unrealized_conversion_cast %i : index to i64
  llvm.return %r : i64
}

//--- vectorize.mlir
func.func @copy(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.copy ins(%a : tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

//--- branch.mlir
func.func @store(%c: i1, %x: i32, %m: memref<i32>) {
  scf.if %c { memref.store %x, %m[] : memref<i32> }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %op : (!transform.any_op) -> ()
    transform.yield
  }
}

//--- pad.mlir
// The padding adds +0 to a sum of -0.
func.func @dot(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<1xf32>, tensor<1xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %op pad_to_multiple_of [2]
        {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], copy_back_op = "none"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

//--- step.mlir
// Four times the step is zero.
func.func @step(%step: index) -> memref<9xindex> {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %m = memref.alloc() : memref<9xindex>
  scf.parallel (%i) = (%c0) to (%c9) step (%step) {
    memref.store %i, %m[%i] : memref<9xindex>
  }
  return %m : memref<9xindex>
}
