// RUN: mlir-assay run %s | FileCheck %s --strict-whitespace --match-full-lines
// RUN: %root/tests/native %runner_libs %s | FileCheck %s --strict-whitespace --match-full-lines

// A print and the calls that it lowers to are the same events.
// RUN: mlir-assay check %s -p convert-vector-to-scf,convert-vector-to-llvm | FileCheck %s --check-prefix=LOWERED
// LOWERED-NOT: {{miscompile|unsupported|unchanged}}
// LOWERED: {{proved|tested}}

memref.global "private" @cube : memref<2x2x2xf32> = dense<[[[1.0, 2.5], [3.0, 4.0]], [[5.0, 6.0], [7.0, 1.0e9]]]>
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  //      CHECK:( -nan, -0, 1e+20, 1.23457e-05 )
  %floats = arith.constant dense<[0xFFC00000, -0.0, 1.0e20, 1.234567e-5]> : vector<4xf32>
  vector.print %floats : vector<4xf32>
  // CHECK-NEXT:-1, 1, 18446744073709551615, half 0.0999756
  %narrow = arith.constant -1 : i4
  %true = arith.constant true
  %index = arith.constant -1 : index
  %half = arith.constant 0.1 : f16
  vector.print %narrow : i4 punctuation <comma>
  vector.print %true : i1 punctuation <comma>
  vector.print %index : index punctuation <comma>
  vector.print str "half "
  vector.print %half : f16

  // CHECK-NEXT:Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 1 sizes = [2, 2, 1] strides = [4, 2, 1] data ={{ }}
  // CHECK-NEXT:{{\[\[\[}}2.5],{{ }}
  // CHECK-NEXT:  [4]],{{ }}
  // CHECK-NEXT: {{\[}}[6],{{ }}
  // CHECK-NEXT:  [1e+09]]]
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %side = memref.subview %cube[0, 0, 1] [2, 2, 1] [1, 1, 1] : memref<2x2x2xf32> to memref<2x2x1xf32, strided<[4, 2, 1], offset: 1>>
  %unranked = memref.cast %side : memref<2x2x1xf32, strided<[4, 2, 1], offset: 1>> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  return
}
