// RUN: %array_opt %s --sroa | FileCheck %s --check-prefix=SROA
// RUN: %array_opt %s --sroa --mem2reg | FileCheck %s

// SROA-LABEL: @initialised
// SROA: array.new %arg1 : <1 x index>
// SROA-NOT: array.new
// SROA: function.return
// CHECK-LABEL: @initialised
// CHECK-NOT: array.
// CHECK: return %arg1
function.def @initialised(%x: index, %y: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = array.new %x, %x, %y, %x : <2,2 x index>
  %v = array.read %a[%c1, %c0] : <2,2 x index>, index
  function.return %v : index
}

// CHECK-LABEL: @unwritten
// CHECK: %[[ANY:.*]] = llzk.nondet : i1
// CHECK: return %[[ANY]], %[[ANY]]
function.def @unwritten(%i: index) -> (i1, i1) {
  %a = array.new : <1 x i1>
  %v = array.read %a[%i] : <1 x i1>, i1
  %w = array.read %a[%i] : <1 x i1>, i1
  function.return %v, %w : i1, i1
}

// CHECK-LABEL: @blocked
// CHECK-COUNT-2: array.new : <2 x i1>
function.def @blocked(%i: index) -> (i1, i1) {
  %c2 = arith.constant 2 : index
  %a = array.new : <2 x i1>
  %b = array.new : <2 x i1>
  %dynamic = array.read %a[%i] : <2 x i1>, i1
  %outside = array.read %b[%c2] : <2 x i1>, i1
  function.return %dynamic, %outside : i1, i1
}

// Each trip starts from %x, not from what the last one wrote.
// CHECK-LABEL: @fresh_each_trip
// CHECK: %[[A:.*]] = array.new %arg0
// CHECK-NEXT: array.read %[[A]]
function.def @fresh_each_trip(%x: i1, %y: i1, %i: index) {
  cf.br ^loop
^loop:
  %a = array.new %x : <1 x i1>
  %again = array.read %a[%i] : <1 x i1>, i1
  array.write %a[%i] = %y : <1 x i1>, i1
  cf.cond_br %again, ^loop, ^exit
^exit:
  function.return
}
