// What enzymemlir-opt 84f56fc1 makes of sweeps.mlir.

func.func @same_block(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %0 = arith.subf %arg1, %arg0 : f64
  return %0, %arg0 : f64, f64
}

func.func @grad_loop(%arg0: f64, %arg1: f64, %arg2: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (f64) {
    %1 = arith.mulf %arg4, %arg1 : f64
    %2 = arith.addf %1, %arg0 : f64
    scf.yield %2 : f64
  }
  return %0, %arg1 : f64, f64
}

func.func @grad_if_in_loop(%arg0: f64, %arg1: f64, %arg2: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %arg3 = %c0 to %c4 step %c1 iter_args(%arg4 = %arg0) -> (f64) {
    %1 = arith.cmpi slt, %arg3, %arg2 : index
    %2 = scf.if %1 -> (f64) {
      %3 = arith.mulf %arg4, %arg1 : f64
      scf.yield %3 : f64
    } else {
      scf.yield %arg4 : f64
    }
    scf.yield %2 : f64
  }
  return %0, %arg1 : f64, f64
}

func.func @loop_memref(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<4xf64>
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    memref.store %arg3, %alloc[%arg2] : memref<4xf64>
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<4xf64>
    %4 = arith.mulf %arg3, %cst_0 : f64
    %5 = arith.addf %4, %3 : f64
    scf.yield %5 : f64
  } {enzyme.disable_mincut}
  memref.dealloc %alloc : memref<4xf64>
  return %0, %1 : f64, f64
}

func.func @loop_tensor(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = tensor.empty() : tensor<4xf64>
  %1:2 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0, %arg4 = %0) -> (f64, tensor<4xf64>) {
    %inserted = tensor.insert %arg3 into %arg4[%arg2] : tensor<4xf64>
    %3 = arith.addf %arg3, %arg1 : f64
    scf.yield %3, %inserted : f64, tensor<4xf64>
  }
  %2 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %3 = arith.subi %c3, %arg2 : index
    %extracted = tensor.extract %1#1[%3] : tensor<4xf64>
    %4 = arith.mulf %arg3, %cst_0 : f64
    %5 = arith.addf %4, %extracted : f64
    scf.yield %5 : f64
  } {enzyme.cache_use_tensor, enzyme.disable_mincut}
  return %1#0, %2 : f64, f64
}

func.func @loop_dynamic(%arg0: f64, %arg1: f64, %arg2: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc(%arg2) : memref<?xf64>
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (f64) {
    memref.store %arg4, %alloc[%arg3] : memref<?xf64>
    %2 = arith.addf %arg4, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %cst) -> (f64) {
    %2 = arith.subi %arg2, %c1 : index
    %3 = arith.subi %2, %arg3 : index
    %4 = memref.load %alloc[%3] : memref<?xf64>
    %5 = arith.mulf %arg4, %cst_0 : f64
    %6 = arith.addf %5, %4 : f64
    scf.yield %6 : f64
  }
  memref.dealloc %alloc : memref<?xf64>
  return %0, %1 : f64, f64
}

func.func @loop_lb_step(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<2xf64>
  %0 = scf.for %arg2 = %c2 to %c6 step %c2 iter_args(%arg3 = %arg0) -> (f64) {
    %2 = arith.subi %arg2, %c2 : index
    %3 = arith.divui %2, %c2 : index
    memref.store %arg3, %alloc[%3] : memref<2xf64>
    %4 = arith.addf %arg3, %arg1 : f64
    scf.yield %4 : f64
  }
  %1 = scf.for %arg2 = %c2 to %c6 step %c2 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %arg2, %c2 : index
    %3 = arith.divui %2, %c2 : index
    %4 = arith.subi %c1, %3 : index
    %5 = memref.load %alloc[%4] : memref<2xf64>
    %6 = arith.mulf %arg3, %cst_0 : f64
    %7 = arith.addf %6, %5 : f64
    scf.yield %7 : f64
  }
  memref.dealloc %alloc : memref<2xf64>
  return %0, %1 : f64, f64
}

func.func @merge(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<4xf64>
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    memref.store %arg3, %alloc[%arg2] : memref<4xf64>
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<4xf64>
    %4 = arith.mulf %3, %3 : f64
    %5 = arith.mulf %arg3, %cst_0 : f64
    %6 = arith.addf %5, %4 : f64
    scf.yield %6 : f64
  } {enzyme.disable_mincut}
  memref.dealloc %alloc : memref<4xf64>
  return %0, %1 : f64, f64
}

func.func @mincut_recompute(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<4xf64>
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    memref.store %arg3, %alloc[%arg2] : memref<4xf64>
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<4xf64>
    %4 = arith.mulf %3, %3 : f64
    %5 = arith.subf %3, %arg1 : f64
    %6 = arith.addf %5, %arg3 : f64
    %7 = arith.mulf %6, %4 : f64
    %8 = arith.mulf %arg3, %cst_0 : f64
    %9 = arith.addf %8, %7 : f64
    scf.yield %9 : f64
  }
  memref.dealloc %alloc : memref<4xf64>
  return %0, %1 : f64, f64
}

func.func @mincut_middle(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<3xf64>
  %0:2 = scf.for %arg2 = %c0 to %c3 step %c1 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (f64, f64) {
    %2 = arith.addf %arg3, %arg4 : f64
    memref.store %2, %alloc[%arg2] : memref<3xf64>
    scf.yield %arg4, %2 : f64, f64
  }
  %1 = scf.for %arg2 = %c0 to %c3 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c2, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<3xf64>
    %4 = arith.mulf %3, %3 : f64
    %5 = arith.subf %3, %arg1 : f64
    %6 = arith.mulf %5, %4 : f64
    %7 = arith.mulf %arg3, %cst_0 : f64
    %8 = arith.addf %7, %6 : f64
    scf.yield %8 : f64
  }
  memref.dealloc %alloc : memref<3xf64>
  return %0#1, %1 : f64, f64
}

func.func @mincut_iv(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = arith.index_cast %2 : index to i64
    %4 = arith.sitofp %3 : i64 to f64
    %5 = arith.mulf %4, %arg1 : f64
    %6 = arith.mulf %arg3, %cst_0 : f64
    %7 = arith.addf %6, %5 : f64
    scf.yield %7 : f64
  }
  return %0, %1 : f64, f64
}

func.func @mincut_invariant(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = arith.mulf %arg0, %arg1 : f64
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    %3 = arith.addf %arg3, %arg1 : f64
    scf.yield %3 : f64
  }
  %2 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %3 = arith.mulf %arg3, %cst_0 : f64
    %4 = arith.addf %3, %0 : f64
    scf.yield %4 : f64
  }
  return %1, %2 : f64, f64
}

func.func @nested_memref(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<2x3xf64>
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    %subview = memref.subview %alloc[%arg2, 0] [1, 3] [1, 1] : memref<2x3xf64> to memref<3xf64, strided<[1], offset: ?>>
    %2 = scf.for %arg4 = %c0 to %c3 step %c1 iter_args(%arg5 = %arg3) -> (f64) {
      memref.store %arg5, %subview[%arg4] : memref<3xf64, strided<[1], offset: ?>>
      %3 = arith.addf %arg5, %arg1 : f64
      scf.yield %3 : f64
    }
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c1, %arg2 : index
    %subview = memref.subview %alloc[%2, 0] [1, 3] [1, 1] : memref<2x3xf64> to memref<3xf64, strided<[1], offset: ?>>
    %3 = scf.for %arg4 = %c0 to %c3 step %c1 iter_args(%arg5 = %arg3) -> (f64) {
      %4 = arith.subi %c2, %arg4 : index
      %5 = memref.load %subview[%4] : memref<3xf64, strided<[1], offset: ?>>
      %6 = arith.mulf %arg5, %cst_0 : f64
      %7 = arith.addf %6, %5 : f64
      scf.yield %7 : f64
    }
    scf.yield %3 : f64
  }
  memref.dealloc %alloc : memref<2x3xf64>
  return %0, %1 : f64, f64
}

func.func @nested_tensor(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = tensor.empty() : tensor<3xf64>
  %1 = tensor.empty() : tensor<2x3xf64>
  %2:2 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg0, %arg4 = %1) -> (f64, tensor<2x3xf64>) {
    %4:2 = scf.for %arg5 = %c0 to %c3 step %c1 iter_args(%arg6 = %arg3, %arg7 = %0) -> (f64, tensor<3xf64>) {
      %inserted = tensor.insert %arg6 into %arg7[%arg5] : tensor<3xf64>
      %5 = arith.addf %arg6, %arg1 : f64
      scf.yield %5, %inserted : f64, tensor<3xf64>
    }
    %inserted_slice = tensor.insert_slice %4#1 into %arg4[%arg2, 0] [1, 3] [1, 1] : tensor<3xf64> into tensor<2x3xf64>
    scf.yield %4#0, %inserted_slice : f64, tensor<2x3xf64>
  }
  %3 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %4 = arith.subi %c1, %arg2 : index
    %extracted_slice = tensor.extract_slice %2#1[%4, 0] [1, 3] [1, 1] : tensor<2x3xf64> to tensor<3xf64>
    %5 = scf.for %arg4 = %c0 to %c3 step %c1 iter_args(%arg5 = %arg3) -> (f64) {
      %6 = arith.subi %c2, %arg4 : index
      %extracted = tensor.extract %extracted_slice[%6] : tensor<3xf64>
      %7 = arith.mulf %arg5, %cst_0 : f64
      %8 = arith.addf %7, %extracted : f64
      scf.yield %8 : f64
    } {enzyme.cache_use_tensor}
    scf.yield %5 : f64
  } {enzyme.cache_use_tensor}
  return %2#0, %3 : f64, f64
}

func.func @nested_dynamic(%arg0: f64, %arg1: f64, %arg2: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc(%arg2, %arg2) : memref<?x?xf64>
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (f64) {
    %subview = memref.subview %alloc[%arg3, 0] [1, %arg2] [1, 1] : memref<?x?xf64> to memref<?xf64, strided<[1], offset: ?>>
    %2 = scf.for %arg5 = %c0 to %arg2 step %c1 iter_args(%arg6 = %arg4) -> (f64) {
      memref.store %arg6, %subview[%arg5] : memref<?xf64, strided<[1], offset: ?>>
      %3 = arith.addf %arg6, %arg1 : f64
      scf.yield %3 : f64
    }
    scf.yield %2 : f64
  }
  %1 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %cst) -> (f64) {
    %2 = arith.subi %arg2, %c1 : index
    %3 = arith.subi %2, %arg3 : index
    %subview = memref.subview %alloc[%3, 0] [1, %arg2] [1, 1] : memref<?x?xf64> to memref<?xf64, strided<[1], offset: ?>>
    %4 = scf.for %arg5 = %c0 to %arg2 step %c1 iter_args(%arg6 = %arg4) -> (f64) {
      %5 = arith.subi %arg2, %c1 : index
      %6 = arith.subi %5, %arg5 : index
      %7 = memref.load %subview[%6] : memref<?xf64, strided<[1], offset: ?>>
      %8 = arith.mulf %arg6, %cst_0 : f64
      %9 = arith.addf %8, %7 : f64
      scf.yield %9 : f64
    }
    scf.yield %4 : f64
  }
  memref.dealloc %alloc : memref<?x?xf64>
  return %0, %1 : f64, f64
}

func.func @if_yield(%arg0: f64, %arg1: f64, %arg2: i1) -> (f64, f64) {
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0:3 = scf.if %arg2 -> (f64, f64, f64) {
    %2 = arith.mulf %arg0, %arg1 : f64
    scf.yield %2, %2, %cst : f64, f64, f64
  } else {
    %2 = arith.subf %arg0, %arg1 : f64
    scf.yield %2, %cst, %2 : f64, f64, f64
  }
  %1 = scf.if %arg2 -> (f64) {
    %2 = arith.addf %0#1, %arg0 : f64
    scf.yield %2 : f64
  } else {
    %2 = arith.mulf %0#2, %cst_0 : f64
    scf.yield %2 : f64
  } {enzyme.disable_mincut}
  return %0#0, %1 : f64, f64
}

func.func @if_mincut(%arg0: f64, %arg1: f64, %arg2: i1) -> (f64, f64) {
  %cst = arith.constant 3.000000e+00 : f64
  %0 = scf.if %arg2 -> (f64) {
    %2 = arith.mulf %arg0, %arg1 : f64
    scf.yield %2 : f64
  } else {
    %2 = arith.subf %arg0, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.if %arg2 -> (f64) {
    %2 = arith.mulf %arg0, %arg1 : f64
    %3 = arith.addf %2, %arg0 : f64
    scf.yield %3 : f64
  } else {
    %2 = arith.subf %arg0, %arg1 : f64
    %3 = arith.mulf %2, %cst : f64
    scf.yield %3 : f64
  }
  return %0, %1 : f64, f64
}

func.func @if_in_loop(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<4xf64>
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (f64) {
    memref.store %arg3, %alloc[%arg2] : memref<4xf64>
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<4xf64>
    %4 = arith.cmpf ogt, %3, %cst_0 : f64
    %5 = scf.if %4 -> (f64) {
      %8 = arith.mulf %3, %3 : f64
      scf.yield %8 : f64
    } else {
      scf.yield %arg1 : f64
    } {preserve_cache}
    %6 = arith.mulf %arg3, %cst_0 : f64
    %7 = arith.addf %6, %5 : f64
    scf.yield %7 : f64
  }
  memref.dealloc %alloc : memref<4xf64>
  return %0, %1 : f64, f64
}

func.func @affine_for(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c3 = arith.constant 3 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<4xf64>
  %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (f64) {
    memref.store %arg3, %alloc[%arg2] : memref<4xf64>
    %2 = arith.addf %arg3, %arg1 : f64
    affine.yield %2 : f64
  }
  %1 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c3, %arg2 : index
    %3 = memref.load %alloc[%2] : memref<4xf64>
    %4 = arith.mulf %arg3, %cst_0 : f64
    %5 = arith.addf %4, %3 : f64
    affine.yield %5 : f64
  }
  memref.dealloc %alloc : memref<4xf64>
  return %0, %1 : f64, f64
}

func.func @step_remainder(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %alloc = memref.alloc() : memref<2xf64>
  %0 = scf.for %arg2 = %c0 to %c5 step %c2 iter_args(%arg3 = %arg0) -> (f64) {
    %2 = arith.divui %arg2, %c2 : index
    memref.store %arg3, %alloc[%2] : memref<2xf64>
    %3 = arith.addf %arg3, %arg1 : f64
    scf.yield %3 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c5 step %c2 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.divui %arg2, %c2 : index
    %3 = arith.subi %c1, %2 : index
    %4 = memref.load %alloc[%3] : memref<2xf64>
    %5 = arith.mulf %arg3, %cst_0 : f64
    %6 = arith.addf %5, %4 : f64
    scf.yield %6 : f64
  }
  memref.dealloc %alloc : memref<2xf64>
  return %0, %1 : f64, f64
}

func.func @iv_step(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %c5 = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = scf.for %arg2 = %c0 to %c6 step %c2 iter_args(%arg3 = %arg0) -> (f64) {
    %2 = arith.addf %arg3, %arg1 : f64
    scf.yield %2 : f64
  }
  %1 = scf.for %arg2 = %c0 to %c6 step %c2 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.subi %c5, %arg2 : index
    %3 = arith.index_cast %2 : index to i64
    %4 = arith.sitofp %3 : i64 to f64
    %5 = arith.mulf %4, %arg1 : f64
    %6 = arith.mulf %arg3, %cst_0 : f64
    %7 = arith.addf %6, %5 : f64
    scf.yield %7 : f64
  }
  return %0, %1 : f64, f64
}

func.func @affine_iv(%arg0: f64, %arg1: f64) -> (f64, f64) {
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = affine.for %arg2 = 1 to 4 iter_args(%arg3 = %arg0) -> (f64) {
    %2 = arith.addf %arg3, %arg1 : f64
    affine.yield %2 : f64
  }
  %1 = affine.for %arg2 = 1 to 4 iter_args(%arg3 = %cst) -> (f64) {
    %2 = arith.index_cast %arg2 : index to i64
    %3 = arith.sitofp %2 : i64 to f64
    %4 = arith.mulf %3, %arg1 : f64
    %5 = arith.mulf %arg3, %cst_0 : f64
    %6 = arith.addf %5, %4 : f64
    affine.yield %6 : f64
  }
  return %0, %1 : f64, f64
}

func.func @negative_range(%arg0: f64, %arg1: f64, %arg2: index) -> (f64, f64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 3.000000e+00 : f64
  %0 = arith.subi %arg2, %c2 : index
  %alloc = memref.alloc(%0) : memref<?xf64>
  %1 = scf.for %arg3 = %c2 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (f64) {
    %4 = arith.subi %arg3, %c2 : index
    memref.store %arg4, %alloc[%4] : memref<?xf64>
    %5 = arith.addf %arg4, %arg1 : f64
    scf.yield %5 : f64
  }
  %2 = arith.subi %arg2, %c2 : index
  %3 = scf.for %arg3 = %c2 to %arg2 step %c1 iter_args(%arg4 = %cst) -> (f64) {
    %4 = arith.subi %arg3, %c2 : index
    %5 = arith.subi %2, %c1 : index
    %6 = arith.subi %5, %4 : index
    %7 = memref.load %alloc[%6] : memref<?xf64>
    %8 = arith.mulf %arg4, %cst_0 : f64
    %9 = arith.addf %8, %7 : f64
    scf.yield %9 : f64
  }
  memref.dealloc %alloc : memref<?xf64>
  return %1, %3 : f64, f64
}
