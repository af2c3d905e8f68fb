// RUN: mlir-assay run %s | FileCheck %s
// RUN: %root/tests/native %runner_libs %s | FileCheck %s

func.func private @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  vector.print %re : f64 punctuation <comma>
  vector.print %im : f64
  return
}

func.func @main() {
  %a = complex.constant [-3.0, -4.0] : complex<f64>
  %b = complex.constant [1.0, 2.0] : complex<f64>
  // CHECK: -4, -6
  %sub = complex.sub %a, %b : complex<f64>
  call @show(%sub) : (complex<f64>) -> ()
  // CHECK: 5, -10
  %mul = complex.mul %a, %b : complex<f64>
  call @show(%mul) : (complex<f64>) -> ()
  // CHECK: -2.2, 0.4
  %div = complex.div %a, %b : complex<f64>
  call @show(%div) : (complex<f64>) -> ()
  // CHECK: -3, 4
  %conj = complex.conj %a : complex<f64>
  call @show(%conj) : (complex<f64>) -> ()
  // CHECK: -0.6, -0.8
  %sign = complex.sign %a : complex<f64>
  call @show(%sign) : (complex<f64>) -> ()
  // CHECK: 1, -2
  %sqrt = complex.sqrt %a : complex<f64>
  call @show(%sqrt) : (complex<f64>) -> ()
  // CHECK: -0.032543, 0.037679
  %exp = complex.exp %a : complex<f64>
  call @show(%exp) : (complex<f64>) -> ()
  // CHECK: 1.60944, -2.2143
  %log = complex.log %a : complex<f64>
  call @show(%log) : (complex<f64>) -> ()
  // CHECK: 1.49787, -2.03444
  %log1p = complex.log1p %a : complex<f64>
  call @show(%log1p) : (complex<f64>) -> ()
  // CHECK: -3.85374, 27.0168
  %sin = complex.sin %a : complex<f64>
  call @show(%sin) : (complex<f64>) -> ()
  // CHECK: -27.0349, -3.85115
  %cos = complex.cos %a : complex<f64>
  call @show(%cos) : (complex<f64>) -> ()
  // CHECK: -1.00071, -0.00490826
  %tanh = complex.tanh %a : complex<f64>
  call @show(%tanh) : (complex<f64>) -> ()
  return
}
