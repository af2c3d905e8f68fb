// A function that is called again and again passes through the same states, but
// its caller moves on.
// RUN: mlir-assay run %s | FileCheck %s
// CHECK: 7 : i32

func.func @main() -> i32 {
  call @six() : () -> ()
  call @six() : () -> ()
  call @six() : () -> ()
  call @six() : () -> ()
  call @six() : () -> ()
  call @six() : () -> ()
  %r = arith.constant 7 : i32
  return %r : i32
}
func.func private @six() {
  call @spin() : () -> ()
  call @spin() : () -> ()
  call @spin() : () -> ()
  call @spin() : () -> ()
  call @spin() : () -> ()
  call @spin() : () -> ()
  return
}
func.func private @spin() {
  affine.for %i = 0 to 2000 {
  }
  return
}
