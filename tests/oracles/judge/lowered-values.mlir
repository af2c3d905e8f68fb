// Two equal values need not stay two buffers where the lowering gives them
// memory.

// RUN: %exits 3 mlir-assay check %s -p cse --lower-with 'one-shot-bufferize{bufferize-function-boundaries}' | FileCheck %s
// CHECK: @f: inconclusive: a call gets other buffers, which the lowering may have made for values

func.func private @show(tensor<1xi32> {bufferization.access = "read"}, tensor<1xi32> {bufferization.access = "read"})
func.func @f(%x: i32) {
  %a = tensor.from_elements %x : tensor<1xi32>
  %b = tensor.from_elements %x : tensor<1xi32>
  call @show(%a, %b) : (tensor<1xi32>, tensor<1xi32>) -> ()
  return
}
