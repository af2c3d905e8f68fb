// RUN: mlir-assay run %s | FileCheck %s
// RUN: %root/tests/native %runner_libs %s | FileCheck %s

func.func private @viaLibrary(%x: f32) -> f32 {
  %square = math.fma %x, %x, %x : f32
  %root = call @sqrtf(%square) : (f32) -> f32
  return %root : f32
}
func.func private @sqrtf(f32) -> f32

func.func @main() {
  %x = arith.constant dense<[-2.5, -0.5, 1.5, 2.75]> : vector<4xf32>
  // CHECK:      ( -3, -1, 2, 3 )
  // CHECK-NEXT: ( -2, -0, 2, 3 )
  // CHECK-NEXT: ( -3, -1, 1, 2 )
  // CHECK-NEXT: ( -2, -0, 2, 3 )
  // CHECK-NEXT: ( -2, -0, 1, 2 )
  %round = math.round %x : vector<4xf32>
  vector.print %round : vector<4xf32>
  %even = math.roundeven %x : vector<4xf32>
  vector.print %even : vector<4xf32>
  %floor = math.floor %x : vector<4xf32>
  vector.print %floor : vector<4xf32>
  %ceil = math.ceil %x : vector<4xf32>
  vector.print %ceil : vector<4xf32>
  %trunc = math.trunc %x : vector<4xf32>
  vector.print %trunc : vector<4xf32>

  // CHECK-NEXT: ( -0.082085, -0.606531, 4.48169, 15.6426 )
  %exp = math.exp %x : vector<4xf32>
  %signed = math.copysign %exp, %even : vector<4xf32>
  vector.print %signed : vector<4xf32>
  // CHECK-NEXT: ( 6.25, -8, 1, 2.75 )
  %n = arith.constant dense<[2, -3, 0, 1]> : vector<4xi32>
  %powers = math.fpowi %x, %n : vector<4xf32>, vector<4xi32>
  vector.print %powers : vector<4xf32>
  // CHECK-NEXT: ( 9, -1, 1, 0 )
  %bases = arith.constant dense<[-3, -1, 0, 2]> : vector<4xi32>
  %exponents = arith.constant dense<[2, -3, 0, -1]> : vector<4xi32>
  %integers = math.ipowi %bases, %exponents : vector<4xi32>
  vector.print %integers : vector<4xi32>

  // CHECK-NEXT: ( 0, 0, 32, 30 )
  // CHECK-NEXT: ( 0, 0, 32, 1 )
  // CHECK-NEXT: ( 2, 1, 0, 1 )
  %leading = math.ctlz %bases : vector<4xi32>
  vector.print %leading : vector<4xi32>
  %trailing = math.cttz %bases : vector<4xi32>
  vector.print %trailing : vector<4xi32>
  %magnitudes = math.absi %bases : vector<4xi32>
  %ones = math.ctpop %magnitudes : vector<4xi32>
  vector.print %ones : vector<4xi32>

  // A NaN, an infinity, a subnormal and a normal number.
  // CHECK-NEXT: ( 1, 0, 0, 0 )
  // CHECK-NEXT: ( 0, 0, 1, 1 )
  %odd = arith.constant dense<[0x7FC00000, 0xFF800000, 0x00000001, 1.0]> : vector<4xf32>
  %nan = math.isnan %odd : vector<4xf32>
  vector.print %nan : vector<4xi1>
  %finite = math.isfinite %odd : vector<4xf32>
  vector.print %finite : vector<4xi1>

  // CHECK-NEXT: 3.4641
  %three = arith.constant 3.0 : f32
  %root = call @viaLibrary(%three) : (f32) -> f32
  vector.print %root : f32
  return
}
