// Each target differs from its source in one detail, which must be noticed.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --json | FileCheck %s
// CHECK-COUNT-9: "verdict":"miscompile"

//--- source.mlir
func.func @padSide(%t: tensor<?xi8>, %x: i8) -> tensor<?xi8> {
  %r = tensor.pad %t low[1] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @operandOrder(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @softmaxDimension(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
func.func @rounding(%x: index) -> index {
  %r = affine.apply affine_map<(x) -> (x floordiv 4)>(%x)
  return %r : index
}
func.func @newRace(%m: memref<3xi32>, %x: i32) {
  affine.for %i = 0 to 2 { affine.store %x, %m[0] : memref<3xi32> }
  return
}
func.func @ties(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}
func.func @droppedMask(%v: vector<4xi8>, %t: tensor<4xi8>, %mask: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %t[%c0], %mask : vector<4xi8>, tensor<4xi8>
  return %r : tensor<4xi8>
}
func.func @printedSign(%x: i64) {
  vector.print %x : i64
  return
}
func.func @conjugate(%z: complex<f32>) -> complex<f32> {
  %r = complex.conj %z : complex<f32>
  return %r : complex<f32>
}

//--- target.mlir
func.func @padSide(%t: tensor<?xi8>, %x: i8) -> tensor<?xi8> {
  %r = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @operandOrder(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul ins(%b, %a : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @softmaxDimension(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
func.func @rounding(%x: index) -> index {
  %c4 = arith.constant 4 : index
  %r = arith.divsi %x, %c4 : index
  return %r : index
}
func.func @newRace(%m: memref<3xi32>, %x: i32) {
  affine.parallel (%i) = (0) to (2) { affine.store %x, %m[0] : memref<3xi32> }
  return
}
func.func @ties(%x: f32) -> f32 {
  %r = math.roundeven %x : f32
  return %r : f32
}
func.func @droppedMask(%v: vector<4xi8>, %t: tensor<4xi8>, %mask: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %t[%c0] : vector<4xi8>, tensor<4xi8>
  return %r : tensor<4xi8>
}
func.func @printedSign(%x: i64) {
  %i = arith.index_cast %x : i64 to index
  vector.print %i : index
  return
}
func.func @conjugate(%z: complex<f32>) -> complex<f32> {
  %r = complex.neg %z : complex<f32>
  return %r : complex<f32>
}
