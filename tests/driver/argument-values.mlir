// `--arg` is read by its value, or refused.

// DEFINE: %{run} = mlir-assay run %s --entry
// RUN: %{run} f64 --arg 10000000000000000000 | grep -Fx '1.0e+19 : f64'
// RUN: %{run} f64 --arg '200 : i8' | grep -Fx '200.0 : f64'
// RUN: %{run} f64 --arg 1e-3 | grep -Fx '0.001 : f64'
// RUN: %{run} f64 --arg '-.5 : f32' | grep -Fx -e '-0.5 : f64'
// RUN: %{run} f64 --arg -Inf | grep -Fx '0xFFF0000000000000 : f64'
// RUN: %{run} f64 --arg nan | grep -Fx '0x7FF8000000000000 : f64'
// RUN: %exits 2 %{run} f64 --arg 1e999 2>&1 | grep '1e999 does not fit in f64'
func.func @f64(%a: f64) -> f64 { return %a : f64 }

// RUN: %{run} i128 --arg 9223372036854775808 | grep -Fx '9223372036854775808 : i128'
// RUN: %{run} i128 --arg -9223372036854775808 | grep -Fx -e '-9223372036854775808 : i128'
// RUN: %{run} i128 --arg -36893488147419103233 | grep -Fx -e '-36893488147419103233 : i128'
func.func @i128(%a: i128) -> i128 { return %a : i128 }

// RUN: %{run} vector --arg '[[1,2,3],[4,5e0,.5]]' | grep -F '[[1.0, 2.0, 3.0], [4.0, 5.0, 0.5]]'
// RUN: %{run} vector --arg 'dense<1e1> : vector<2x3xf32>' | grep -F '[[10.0, 10.0, 10.0], '
// RUN: %exits 2 %{run} vector --arg '[[1,2],[3,4],[5,6]]' 2>&1 | grep 'its shape does not fit'
// RUN: %exits 2 %{run} vector --arg '[[1,2,3],[4,5],[6]]' 2>&1 | grep 'its rows differ'
// RUN: %exits 2 %{run} vector --arg 1e39 2>&1 | grep 'too large for a float of 32 bits'
func.func @vector(%a: vector<2x3xf32>) -> vector<2x3xf32> { return %a : vector<2x3xf32> }

// RUN: %{run} complex --arg 5.0 | grep -F '(5.0, 0.0)'
// RUN: %{run} complex --arg '[5, 6]' | grep -F '(5.0, 6.0)'
func.func @complex(%a: complex<f32>) -> complex<f32> { return %a : complex<f32> }

// A bfloat16 array, with the shape that Python 2 writes.
// RUN: printf '\223NUMPY\001\000\074\000%%-60s\200\077\000\100' "{'descr': '<V2', 'fortran_order': False, 'shape': (2L,)}" > %t.npy
// RUN: %{run} bf16 --arg @%t.npy | grep -F '[1.0, 2.0]'
func.func @bf16(%a: tensor<2xbf16>) -> tensor<2xbf16> { return %a : tensor<2xbf16> }

// RUN: %{run} unspecified | grep -c '^unspecified' | grep -x 2
func.func @unspecified() -> i32 {
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<1xi32>
  %0 = tensor.extract %empty[%zero] : tensor<1xi32>
  vector.print %0 : i32
  return %0 : i32
}
