// Right transformations that a naive reading of the ops would refute.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/dynamic.mlir -p 'assay-tile{tile-size=2}' --smt off | FileCheck %s
// RUN: mlir-assay check %t/writable.mlir -p one-shot-bufferize --smt off | FileCheck %s
// RUN: mlir-assay check %t/vectors.mlir -p lower-vector-multi-reduction,convert-vector-to-scf --smt off | FileCheck %s
// RUN: mlir-assay check %t/weights.mlir -p canonicalize --opt mlir-opt --smt off | FileCheck %s
// RUN: mlir-assay check %t/nothing.mlir -p canonicalize --smt off | FileCheck %s
// CHECK: total: {{[0-9]+}} tested{{$}}

// RUN: %exits 3 mlir-assay check %t/order.mlir -p 'assay-tile{tile-size=2}' --smt off | FileCheck %s --check-prefix=ORDER
// ORDER-COUNT-2: inconclusive{{.*}}order

// RUN: %exits 3 mlir-assay check %t/neighbour.mlir -p one-shot-bufferize --smt off | FileCheck %s --check-prefix=NEIGHBOUR
// NEIGHBOUR: undefined{{.*}}race

//--- dynamic.mlir
// With an empty window, the tiles' slices would have negative sizes.
func.func @dilated(%in: tensor<1x?x1xi32>, %window: tensor<?x1x1xi32>, %out: tensor<1x?x1xi32>) -> tensor<1x?x1xi32> {
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
      ins(%in, %window : tensor<1x?x1xi32>, tensor<?x1x1xi32>) outs(%out : tensor<1x?x1xi32>) -> tensor<1x?x1xi32>
  return %r : tensor<1x?x1xi32>
}
// Tiling reorders this sum.
func.func @sum(%in: tensor<?x?xf32>, %out: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%in : tensor<?x?xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

//--- writable.mlir
// The insertion happens in the argument's buffer.
func.func @scratch(%buffer: memref<2xi32>, %x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %buffer restrict writable : memref<2xi32> to tensor<2xi32>
  %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %y = tensor.extract %u[%i] : tensor<2xi32>
  return %y : i32
}

//--- vectors.mlir
func.func @sum(%m: memref<?x?xf32>, %i: index, %x: f32) -> f32 {
  %v = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<2x3xf32>
  %r = vector.multi_reduction <add>, %v, %x [0, 1] : vector<2x3xf32> to f32
  return %r : f32
}

//--- nothing.mlir
// The mask is dropped.
func.func @nothing(%v: vector<1xi8>, %m: vector<1xi1>) -> i8 {
  %r = vector.mask %m { vector.reduction <xor>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %r : i8
}

//--- order.mlir
// Each order of the two reduction loops gives another result.
func.func @digits(%in: tensor<2x4xi32>, %out: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce ins(%in : tensor<2x4xi32>) outs(%out : tensor<i32>) dimensions = [0, 1]
    (%x: i32, %soFar: i32) {
      %twice = arith.addi %soFar, %soFar : i32
      %next = arith.addi %twice, %x : i32
      linalg.yield %next : i32
    }
  return %r : tensor<i32>
}
// Nor do the calls in a body have an order.
func.func private @record(i32)
func.func @calls(%m: memref<2x4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<2x4xi32>) {
  ^bb0(%x: i32):
    func.call @record(%x) : (i32) -> ()
    linalg.yield %x : i32
  }
  return
}

//--- weights.mlir
// Each print that is read back renames the resource.
func.func @elided() -> tensor<2xi32> {
  %weights = arith.constant dense_resource<__elided__> : tensor<2xi32>
  %same = tensor.cast %weights : tensor<2xi32> to tensor<2xi32>
  return %same : tensor<2xi32>
}

//--- neighbour.mlir
// Each thread reads what the other writes.
func.func @swap(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xi32> {
    %other = affine.apply affine_map<(i) -> (1 - i)>(%i)
    %x = tensor.extract_slice %out[%other] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}
