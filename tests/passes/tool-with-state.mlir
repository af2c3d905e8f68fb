// A tool may remember what an earlier chunk has defined. An error that a chunk
// does not give alone is not its error.

// RUN: mlir-assay check %s -p cse --opt %S/Inputs/remembering-opt | FileCheck %s

// CHECK: @first: {{proved|tested}}
module attributes {mine.definitions = [#mine.definition<1>]} {
  func.func @first(%a: i8) -> i8 {
    %unused = arith.addi %a, %a : i8
    return %a : i8
  }
}

// -----

// CHECK: @second: {{proved|tested}}
module attributes {mine.definitions = [#mine.definition<1>]} {
  func.func @second(%a: i8) -> i8 {
    %unused = arith.addi %a, %a : i8
    return %a : i8
  }
}
