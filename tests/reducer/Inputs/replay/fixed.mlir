// RUN: mlir-opt %s --canonicalize
// EXPECT: crash with mlir-opt 1.0
func.func @f() {
  return
}
