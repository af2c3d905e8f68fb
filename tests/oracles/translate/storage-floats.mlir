// Formats without a zero or a NaN keep their bits, and a NaN stays one.

// RUN: mlir-assay run %s | FileCheck %s
// CHECK:      dense<[0, 127, -1]> : vector<3xi8>
// CHECK-NEXT: dense<[5.877472e-39, 1.0, 0x7FC00000]> : vector<3xf32>

func.func @main() -> (vector<3xi8>, vector<3xf32>) {
  %bits = arith.constant dense<[0, 127, 255]> : vector<3xi8>
  %scales = arith.bitcast %bits : vector<3xi8> to vector<3xf8E8M0FNU>
  %back = arith.bitcast %scales : vector<3xf8E8M0FNU> to vector<3xi8>
  %wide = arith.extf %scales : vector<3xf8E8M0FNU> to vector<3xf32>
  return %back, %wide : vector<3xi8>, vector<3xf32>
}
