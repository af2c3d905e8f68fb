// Arguments as `--arg` takes them, and the limits of a run.

// RUN: mlir-assay run %s --entry echo --arg 255 --arg 2 --arg '[[1, 2], [3, 4], [5, 6]]' --arg 0.5 | FileCheck %s
// CHECK:      -1 : i8
// CHECK-NEXT: 2.0 : f32
// CHECK-NEXT: dense<{{\[\[}}1, 2], [3, 4], [5, 6]]> : tensor<3x2xi16>
// CHECK-NEXT: dense<[0.5, 0.5]> : vector<2xf64>

// RUN: %exits 2 mlir-assay run %s --entry echo --arg 256 --arg 2 --arg '[[1, 2]]' --arg 0.5 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: argument 0: 256 does not fit in 8 bits
// RUN: %exits 2 mlir-assay run %s --entry echo --arg 1 --arg 2 --arg '[[1, 2, 3]]' --arg 0.5 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: argument 2: its shape does not fit tensor<?x2xi16>
// RUN: %exits 2 mlir-assay run %s --entry echo --arg 1 --arg 2 --arg @%s --arg 0.5 2>&1 | FileCheck %s --check-prefix=NPY
// NPY: argument 2: {{.*}}arguments.mlir{{.*}}not a .npy file
// RUN: %exits 2 mlir-assay run %s --entry echo --arg 1 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: the function takes 4 arguments, and --arg gives 1
// RUN: %exits 2 mlir-assay run %s --entry echo --arg 1 --arg 2 --arg '[dense<1> : tensor<9000000xi8>, dense<1> : tensor<9000000xi8>]' --arg 0.5 2>&1 | FileCheck %s --check-prefix=MANY
// MANY: argument 2: it is not a number, nor up to 2^24 numbers
func.func @echo(%a: i8, %b: f32, %c: tensor<?x2xi16>, %d: vector<2xf64>)
    -> (i8, f32, tensor<?x2xi16>, vector<2xf64>) {
  return %a, %b, %c, %d : i8, f32, tensor<?x2xi16>, vector<2xf64>
}

// RUN: %exits 3 mlir-assay run %s --entry huge | FileCheck %s --check-prefix=HUGE
// HUGE: inconclusive: the limit on memory in memref.alloc
func.func @huge() {
  %m = memref.alloc() : memref<1000000x1000000xf64>
  return
}

// RUN: %exits 3 mlir-assay run %s --entry deep | FileCheck %s --check-prefix=DEEP
// DEEP: inconclusive: calls nest too deeply
func.func @deep() {
  call @deep() : () -> ()
  return
}
