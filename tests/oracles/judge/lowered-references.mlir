// A buffer that was one before the lowering keeps its identity, even in a call
// that also takes a value.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --lower-with 'one-shot-bufferize{bufferize-function-boundaries}' | FileCheck %s
// CHECK: @f: miscompile: the target gives another buffer
// CHECK: call @show operand 1

//--- source.mlir
func.func private @show(tensor<1xi32> {bufferization.access = "read"}, memref<1xi32>)
func.func @f(%x: i32, %m: memref<1xi32>) {
  %a = tensor.from_elements %x : tensor<1xi32>
  call @show(%a, %m) : (tensor<1xi32>, memref<1xi32>) -> ()
  return
}

//--- target.mlir
func.func private @show(tensor<1xi32> {bufferization.access = "read"}, memref<1xi32>)
func.func @f(%x: i32, %m: memref<1xi32>) {
  %a = tensor.from_elements %x : tensor<1xi32>
  %copy = memref.alloc() : memref<1xi32>
  memref.copy %m, %copy : memref<1xi32> to memref<1xi32>
  call @show(%a, %copy) : (tensor<1xi32>, memref<1xi32>) -> ()
  memref.copy %copy, %m : memref<1xi32> to memref<1xi32>
  return
}
