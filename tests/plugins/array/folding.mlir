// RUN: %array_opt %s --canonicalize --cse | FileCheck %s

!T = !felt.type<"tiny">

module attributes {llzk.fields = [#felt.field<"tiny", 7>]} {
  // -(((-2 + 12) * 12 - -2) / -2) is 5 modulo 7.
  // CHECK-LABEL: @arithmetic
  // CHECK-DAG: %[[R:.*]] = felt.const 5 : <"tiny">
  // CHECK-DAG: %[[I:.*]] = arith.constant 5 : index
  // CHECK: return %[[R]], %true, %[[I]]
  function.def @arithmetic() -> (!T, i1, index) attributes {function.allow_non_native_field_ops} {
    %a = felt.const -2 : <"tiny">
    %b = felt.const 12 : <"tiny">
    %0 = felt.add %a, %b : !T, !T
    %1 = felt.mul %0, %b : !T, !T
    %2 = felt.sub %1, %a : !T, !T
    %3 = felt.div %2, %a : !T, !T
    %4 = felt.neg %3 : !T
    %same = bool.cmp eq(%a, %b) : !T, !T
    %i = cast.toindex %a : !T
    function.return %4, %same, %i : !T, i1, index
  }

  // CHECK-LABEL: @truth
  // CHECK: felt.const 1 : <"bn254">
  function.def @truth() -> !felt.type<"bn254"> {
    %true = arith.constant true
    %one = cast.tofelt %true : i1, !felt.type<"bn254">
    function.return %one : !felt.type<"bn254">
  }

  // CHECK-LABEL: @stays
  // CHECK: felt.add
  // CHECK: felt.div
  // CHECK-COUNT-2: array.new
  // CHECK-COUNT-2: llzk.nondet
  function.def @stays() -> (!felt.type, !T, !array.type<1 x i1>, !array.type<1 x i1>, i1, i1) {
    %bare = felt.const 1
    %sum = felt.add %bare, %bare
    %zero = felt.const 7 : <"tiny">
    %quotient = felt.div %zero, %zero : !T, !T
    %a = array.new : <1 x i1>
    %b = array.new : <1 x i1>
    %p = llzk.nondet : i1
    %q = llzk.nondet : i1
    function.return %sum, %quotient, %a, %b, %p, %q
      : !felt.type, !T, !array.type<1 x i1>, !array.type<1 x i1>, i1, i1
  }
}
