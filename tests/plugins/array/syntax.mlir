// RUN: %array_opt %s | %array_opt | FileCheck %s
// RUN: %array_opt %s --mlir-print-op-generic --mlir-print-local-scope > %t.generic
// RUN: FileCheck %s --check-prefix=GENERIC < %t.generic
// Without the plugin, the generic form reads and prints as it is.
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %t.generic \
// RUN:   --mlir-print-local-scope | diff - %t.generic

!F = !felt.type
!B = !felt.type<"babybear">

// CHECK: llzk.fields = [#felt.field<"tiny", 7>]
module attributes {llzk.fields = [#felt.field<"tiny", 7>], llzk.lang} {
  // CHECK: function.def private @shapes(!array.type<0,?,@N,#map x i1>)
  // GENERIC: }) {sym_visibility = "private"}
  function.def private @shapes(!array.type<0,?,@N,affine_map<(d)[s] -> (d + s)> x i1>)

  // CHECK-LABEL: @arrays
  function.def @arrays(%x: !F, %i: index) -> index {
    // CHECK: array.new %arg0, %arg0 : <1,2 x !felt.type>
    // GENERIC: "array.new"(%{{.*}}) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<1,2 x !felt.type>
    %a = array.new %x, %x : !array.type<1,2 x !F>
    // CHECK: array.new{(%arg1)[%arg1]} : <#map x index>
    %m = array.new{(%i)[%i]} : <affine_map<(d)[s] -> (d + s)> x index>
    // CHECK: array.read %0[%arg1, %arg1] : <1,2 x !felt.type>, !felt.type
    %v = array.read %a[%i, %i] : <1,2 x !F>, !F
    // CHECK: array.extract %0[%arg1] : <1,2 x !felt.type>
    %row = array.extract %a[%i] : <1,2 x !F>
    // CHECK: array.write %3[%arg1] = %2 : <2 x !felt.type>, !felt.type
    array.write %row[%i] = %v : <2 x !F>, !F
    // CHECK: array.insert %0[%arg1] = %3 : <1,2 x !felt.type>, <2 x !felt.type>
    array.insert %a[%i] = %row : <1,2 x !F>, !array.type<2 x !F>
    // CHECK: array.len %0, %arg1 : <1,2 x !felt.type>
    %n = array.len %a, %i : <1,2 x !F>
    function.return %n : index
  }

  // CHECK-LABEL: @scalars
  function.def @scalars(%b: i1) attributes {function.allow_non_native_field_ops} {
    // CHECK: felt.const 6{{$}}
    // GENERIC: <{value = #felt<const 6> : !felt.type}>
    %six = felt.const 6
    // CHECK: felt.const -18446744073709551617 : <"babybear">
    // GENERIC: <{value = #felt<const -18446744073709551617 : <"babybear">> : !felt.type<"babybear">}>
    %big = felt.const -18446744073709551617 : <"babybear">
    // CHECK: felt.add %0, %0 : !felt.type, !felt.type
    %sum = felt.add %six, %six
    // CHECK: felt.neg %1 : !felt.type<"babybear">
    %minus = felt.neg %big : !B
    // CHECK: bool.cmp lt(%1, %3) : !felt.type<"babybear">, !felt.type<"babybear">
    // GENERIC: <{predicate = #bool<cmp lt>}>
    %less = bool.cmp lt(%big, %minus) : !B, !B
    // CHECK: bool.xor %4, %arg0
    %other = bool.xor %less, %b : i1, i1
    // CHECK: cast.toindex %2 : !felt.type
    // GENERIC: <{overflow = #cast<overflow assert>}>
    %i = cast.toindex %sum
    // CHECK: cast.tofelt wrap %6 : index, !felt.type
    // GENERIC: <{overflow = #cast<overflow wrap>}>
    %back = cast.tofelt wrap %i : index
    // CHECK: function.call @arrays(%7, %6) : (!felt.type, index) -> index
    // GENERIC: <{callee = @arrays, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}>
    %n = function.call @arrays(%back, %i) : (!F, index) -> index
    // CHECK: bool.assert %arg0, "why"
    bool.assert %b, "why"
    // CHECK: llzk.nondet : !array.type<2 x i1>
    %any = llzk.nondet : !array.type<2 x i1>
    function.return
  }
}
