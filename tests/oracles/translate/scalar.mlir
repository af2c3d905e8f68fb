// arith, index, cf, scf and func, against native execution.

// RUN: mlir-assay run %s > %t.ours
// RUN: %root/tests/native %runner_libs %s > %t.native
// RUN: diff %t.native %t.ours

func.func private @integers(%a: vector<4xi8>, %b: vector<4xi8>) {
  %0 = arith.floordivsi %a, %b : vector<4xi8>
  %1 = arith.remsi %a, %b : vector<4xi8>
  %2 = arith.divui %a, %b : vector<4xi8>
  %3 = arith.minui %a, %b : vector<4xi8>
  %4 = arith.cmpi sge, %a, %b : vector<4xi8>
  %5 = arith.select %4, %a, %b : vector<4xi1>, vector<4xi8>
  %low, %high = arith.mulsi_extended %a, %b : vector<4xi8>
  %sum, %carry = arith.addui_extended %a, %b : vector<4xi8>, vector<4xi1>
  vector.print %0 : vector<4xi8>
  vector.print %1 : vector<4xi8>
  vector.print %2 : vector<4xi8>
  vector.print %3 : vector<4xi8>
  vector.print %5 : vector<4xi8>
  vector.print %high : vector<4xi8>
  vector.print %carry : vector<4xi1>
  return
}

func.func private @floats(%a: f32, %b: f32) {
  %0 = arith.maximumf %a, %b : f32
  %1 = arith.minnumf %a, %b : f32
  %2 = arith.cmpf ugt, %a, %b : f32
  %3 = arith.cmpf one, %a, %b : f32
  %4 = arith.fptosi %a : f32 to i16
  %5 = arith.extf %a : f32 to f64
  %6 = arith.cmpf uno, %0, %0 : f32
  vector.print %1 : f32
  vector.print %2 : i1
  vector.print %3 : i1
  vector.print %4 : i16
  vector.print %5 : f64
  vector.print %6 : i1
  return
}

// Two block arguments change places on each turn.
func.func private @swap(%n: index) -> index {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c7 = index.constant 7
  cf.br ^head(%n, %c1, %c7 : index, index, index)
^head(%left: index, %x: index, %y: index):
  %next = index.sub %left, %c1
  %narrow = index.casts %left : index to i8
  cf.switch %narrow : i8, [default: ^head(%next, %y, %x : index, index, index), 0: ^end]
^end:
  %r = index.ceildivs %x, %y
  return %r : index
}

func.func private @loops(%from: i8, %to: i8, %step: i8) -> i8 {
  %one = arith.constant 1 : i8
  %sum = scf.for unsigned %i = %from to %to step %step iter_args(%s = %one) -> i8 : i8 {
    %t = arith.addi %s, %i : i8
    scf.yield %t : i8
  }
  %halved = scf.while (%x = %sum) : (i8) -> i8 {
    %more = arith.cmpi ugt, %x, %step : i8
    scf.condition(%more) %x : i8
  } do {
  ^bb0(%x: i8):
    %half = arith.shrui %x, %one : i8
    scf.yield %half : i8
  }
  %selector = arith.index_castui %halved : i8 to index
  %r = scf.index_switch %selector -> i8
  case 0 { scf.yield %from : i8 }
  default {
    %both = arith.xori %sum, %halved : i8
    scf.yield %both : i8
  }
  return %r : i8
}

func.func @main() {
  %a = arith.constant dense<[-128, 127, -7, 7]> : vector<4xi8>
  %b = arith.constant dense<[3, -1, 2, -2]> : vector<4xi8>
  call @integers(%a, %b) : (vector<4xi8>, vector<4xi8>) -> ()
  %x = arith.constant -2.75 : f32
  %y = arith.constant 0.1 : f32
  %nan = arith.constant 0x7FC00000 : f32
  call @floats(%x, %y) : (f32, f32) -> ()
  call @floats(%y, %nan) : (f32, f32) -> ()
  %three = index.constant 3
  %swap = func.constant @swap : (index) -> index
  %swapped = func.call_indirect %swap(%three) : (index) -> index
  vector.print %swapped : index
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %step = arith.constant 9 : i8
  %looped = call @loops(%from, %to, %step) : (i8, i8, i8) -> i8
  vector.print %looped : i8
  return
}
