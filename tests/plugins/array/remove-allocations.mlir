// RUN: %array_opt %s -p 'builtin.module(llzk-remove-unused-discardable-allocations{allocator-op=array.new})' \
// RUN:   | FileCheck %s
// RUN: not %array_opt %s -p 'builtin.module(llzk-remove-unused-discardable-allocations{allocator-op=felt.add})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WRONG
// WRONG: allocator-op must be array.new, array.extract or llzk.nondet, not 'felt.add'

// The second array is dead only once the first has gone.
// CHECK-LABEL: @chain
// CHECK-NEXT: function.return
function.def @chain(%i: index, %b: i1) {
  %first = array.new : <2 x index>
  %second = array.new : <2 x index>
  array.write %second[%i] = %i : <2 x index>, index
  %r = scf.if %b -> index {
    %v = array.read %second[%i] : <2 x index>, index
    array.write %first[%v] = %v : <2 x index>, index
    scf.yield %v : index
  } else {
    scf.yield %i : index
  }
  array.write %first[%i] = %r : <2 x index>, index
  function.return
}

// CHECK-LABEL: @read_at_any_index
// CHECK: array.write
function.def @read_at_any_index(%i: index) -> index {
  %c0 = arith.constant 0 : index
  %a = array.new : <2 x index>
  array.write %a[%c0] = %i : <2 x index>, index
  %v = array.read %a[%i] : <2 x index>, index
  function.return %v : index
}
