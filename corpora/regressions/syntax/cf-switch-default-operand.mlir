// RUN: mlir-opt %s --pass-pipeline='builtin.module()'
// ASSAY: structure
// EXPECT: broken-invariant with mlir-opt 22.1.8
//
// The parser of cf.switch refuses a result number among the default operands,
// which its printer writes.

"builtin.module"() ({
  "func.func"() <{function_type = (i32) -> (i32, i32), sym_name = "pair", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: i32):
    %0:2 = "func.call"(%arg0) <{callee = @pair}> : (i32) -> (i32, i32)
    "cf.switch"(%arg0, %0#1)[^bb1] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i32, i32) -> ()
  ^bb1(%1: i32):  // pred: ^bb0
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
