// A run calls the global constructors and destructors, by their priorities.
// RUN: mlir-assay run %s | FileCheck %s
// CHECK: first second main last

llvm.mlir.global_ctors ctors = [@second, @first], priorities = [7 : i32, 3 : i32], data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@last], priorities = [0 : i32], data = [#llvm.zero]

llvm.func @first() {
  vector.print str "first "
  llvm.return
}
llvm.func @second() {
  vector.print str "second "
  llvm.return
}
llvm.func @main() {
  vector.print str "main "
  llvm.return
}
llvm.func @last() {
  vector.print str "last"
  llvm.return
}
