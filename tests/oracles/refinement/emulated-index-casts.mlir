// A target whose widest integer has N bits has no wider index, so the emulation
// of wide integers may drop the upper half in a cast.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/casts.mlir -p arith-emulate-wide-int --json | FileCheck %s --check-prefix=CASTS
// CASTS-COUNT-4: wide casts fit in 32 bits{{.*}}"verdict":"proved"

// RUN: mlir-assay check %t/short.mlir -p 'arith-emulate-wide-int{widest-int-supported=16}' --json | FileCheck %s --check-prefix=SHORT
// SHORT: wide casts fit in 16 bits{{.*}}"verdict":"proved"

// A fault that shows with a narrow index is still found.
// RUN: env FAULT_IN=arith-emulate-wide-int FAULT=s/arith.addi/arith.muli/ %exits 1 mlir-assay check %t/sum.mlir \
// RUN:   -p arith-emulate-wide-int --opt %faulty_opt --native off | FileCheck %s --check-prefix=SUM
// SUM: miscompile

//--- casts.mlir
func.func @signed(%x: i32) -> index {
  %wide = arith.extui %x : i32 to i64
  %r = arith.index_cast %wide : i64 to index
  return %r : index
}
func.func @unsigned(%x: i32) -> index {
  %wide = arith.extsi %x : i32 to i64
  %r = arith.index_castui %wide : i64 to index
  return %r : index
}
func.func @from_index(%i: index) -> i1 {
  %zero = arith.constant 0 : i64
  %wide = arith.index_cast %i : index to i64
  %r = arith.cmpi eq, %wide, %zero : i64
  return %r : i1
}
func.func @lanes(%x: vector<2x2xi32>) -> vector<2x2xindex> {
  %wide = arith.extui %x : vector<2x2xi32> to vector<2x2xi64>
  %r = arith.index_cast %wide : vector<2x2xi64> to vector<2x2xindex>
  return %r : vector<2x2xindex>
}

//--- short.mlir
func.func @short(%x: i16) -> index {
  %wide = arith.extui %x : i16 to i32
  %r = arith.index_cast %wide : i32 to index
  return %r : index
}

//--- sum.mlir
func.func @sum(%i: index) -> i32 {
  %wide = arith.index_cast %i : index to i64
  %sum = arith.addi %wide, %wide : i64
  %r = arith.trunci %sum : i64 to i32
  return %r : i32
}
