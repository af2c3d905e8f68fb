// Where the code of a pass cannot be seen, its edit tells two faults apart.

// DEFINE: %{reduce} = %exits 1 mlir-assay reduce -p cse --opt %faulty_opt --json -o %t.mlir %s
// RUN: env FAULT_IN=cse FAULT=s/arith.addi/arith.subi/ %{reduce} | FileCheck %s -DOP=subi
// RUN: env FAULT_IN=cse FAULT=s/arith.addi/arith.muli/ %{reduce} | FileCheck %s -DOP=muli
// CHECK: "signature":"{{[^"]*}}arith.addi{{[^"]*}}arith.[[OP]]

func.func @f(%x: i8, %y: i8) -> i8 {
  %r = arith.addi %x, %y : i8
  return %r : i8
}
