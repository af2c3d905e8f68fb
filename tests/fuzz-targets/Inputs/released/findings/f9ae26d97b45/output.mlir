module {
  func.func @f(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.load %arg0 : !llvm.ptr -> i32
    return
  }
}
