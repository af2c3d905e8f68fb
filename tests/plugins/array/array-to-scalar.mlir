// RUN: %array_opt %s -p 'builtin.module(llzk-array-to-scalar)' | FileCheck %s

!Row = !array.type<2 x index>
!Square = !array.type<2,2 x index>

// CHECK-LABEL: function.def private @row(
// CHECK-SAME: %arg0: index {function.arg_name = "m[0][0]"}, %arg1: index {function.arg_name = "m[0][1]"}
// CHECK-NEXT: return %arg2, %arg3
function.def private @row(%m: !Square {function.arg_name = "m"}) -> !Row {
  %c1 = arith.constant 1 : index
  %row = array.extract %m[%c1] : !Square
  function.return %row : !Row
}

// CHECK-LABEL: @calls(%arg0: index, %arg1: index) -> (index, index, index)
// CHECK-NEXT: %[[R:.*]]:2 = function.call @row(%arg1, %arg1, %arg0, %arg1)
// CHECK-NEXT: %[[N:.*]] = arith.constant 2
// CHECK-NEXT: return %[[R]]#0, %[[R]]#1, %[[N]]
function.def @calls(%a: !Row) -> (!Row, index) {
  %c1 = arith.constant 1 : index
  %y = array.read %a[%c1] : !Row, index
  %m = array.new %y, %y, %y, %y : !Square
  array.insert %m[%c1] = %a : !Square, !Row
  %row = function.call @row(%m) : (!Square) -> !Row
  %n = array.len %m, %c1 : !Square
  function.return %row, %n : !Row, index
}

// CHECK-LABEL: @other_shapes(%arg0: !array.type<? x i1>, %arg1: !array.type<5000 x i1>)
function.def @other_shapes(%a: !array.type<? x i1>, %b: !array.type<5000 x i1>, %c: !array.type<0 x i1>) {
  function.return
}

// CHECK-LABEL: @dynamic_extract
// CHECK: array.read %{{.*}}[%arg4, %{{.*}}] : <2,2 x index>
function.def @dynamic_extract(%m: !Square, %i: index) -> !Row {
  %row = array.extract %m[%i] : !Square
  function.return %row : !Row
}

// CHECK-LABEL: @forwards
// CHECK-NOT: array.
// CHECK: scf.yield %arg1
function.def @forwards(%a: !Row, %b: i1) -> index {
  %c1 = arith.constant 1 : index
  %r = scf.if %b -> index {
    %v = array.read %a[%c1] : !Row, index
    scf.yield %v : index
  } else {
    scf.yield %c1 : index
  }
  function.return %r : index
}

// CHECK-LABEL: @write_through_alias
// CHECK: scf.if
// CHECK-NEXT: array.read
function.def @write_through_alias(%a: !Row, %other: !Row, %b: i1) -> index {
  %c1 = arith.constant 1 : index
  %alias = arith.select %b, %a, %other : !Row
  array.write %alias[%c1] = %c1 : !Row, index
  %r = scf.if %b -> index {
    %v = array.read %a[%c1] : !Row, index
    scf.yield %v : index
  } else {
    scf.yield %c1 : index
  }
  function.return %r : index
}

// CHECK-LABEL: @write_later_in_loop
// CHECK: scf.for
// CHECK: array.read
function.def @write_later_in_loop(%a: !Row, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%last = %n) -> index {
    %v = array.read %a[%c1] : !Row, index
    array.write %a[%c1] = %i : !Row, index
    scf.yield %v : index
  }
  function.return %r : index
}
