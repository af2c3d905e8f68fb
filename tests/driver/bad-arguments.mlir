// DEFINE: %{wrong} = %exits 2 mlir-assay run %s 2>&1 --arg
// RUN: %{wrong} '[[1], [2, 3], []]' | FileCheck %s --check-prefix=RAGGED
// RUN: %{wrong} '[dense<1> : tensor<1xi8>, [2, 3], []]' | FileCheck %s --check-prefix=RAGGED
// RUN: %{wrong} '0 : i0' | FileCheck %s --check-prefix=WIDTH
// RUN: %{wrong} 'dense<1> : tensor<4000x4000xi100000>' | FileCheck %s --check-prefix=WIDTH
// RUN: mlir-assay run %s --arg '[dense<1> : tensor<2xi8>, [2, 3]]' | FileCheck %s

// RAGGED: argument 0: its rows differ in size
// WIDTH: argument 0: its integers must have 1 to 4096 bits
// CHECK{LITERAL}: dense<[[1.0, 1.0], [2.0, 3.0]]>
func.func @f(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %a : tensor<?x?xf32>
}
