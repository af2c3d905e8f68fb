// RUN: mlir-assay run %s --entry subarrays_are_copies | FileCheck %s --check-prefix=COPIES
// RUN: mlir-assay run %s --entry calls_copy | FileCheck %s --check-prefix=CALLS
// RUN: mlir-assay run %s --entry select_shares | FileCheck %s --check-prefix=SHARES
// RUN: not mlir-assay run %s --entry beyond_a_row 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not mlir-assay run %s --entry beyond_the_rank 2>&1 | FileCheck %s --check-prefix=BOUNDS

!Row = !array.type<2 x index>
!Grid = !array.type<3,2 x index>

// COPIES: {{.}}[0 : ui64, 1 : ui64], [2 : ui64, 2 : ui64], [2 : ui64, 0 : ui64]]
// COPIES-NEXT: [1 : ui64, 0 : ui64]
// COPIES-NEXT: 3 : index
function.def @subarrays_are_copies() -> (!Grid, !Row, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = array.new %c0, %c1, %c2, %c2, %c1, %c1 : !Grid
  %row = array.extract %grid[%c1] : !Grid
  array.write %row[%c1] = %c0 : !Row, index
  array.insert %grid[%c2] = %row : !Grid, !Row
  array.write %row[%c0] = %c1 : !Row, index
  %rows = array.len %grid, %c0 : !Grid
  function.return %grid, %row, %rows : !Grid, !Row, index
}

function.def private @change(%a: !Row) -> (!Row, !Row) {
  %c1 = arith.constant 1 : index
  array.write %a[%c1] = %c1 : !Row, index
  function.return %a, %a : !Row, !Row
}

// CALLS: [0 : ui64, 7 : ui64]
// CALLS-NEXT: [7 : ui64, 1 : ui64]
// CALLS-NEXT: [0 : ui64, 1 : ui64]
function.def @calls_copy() -> (!Row, !Row, !Row) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %a = array.new %c0, %c7 : !Row
  %b, %c = function.call @change(%a) : (!Row) -> (!Row, !Row)
  array.write %b[%c0] = %c7 : !Row, index
  function.return %a, %b, %c : !Row, !Row, !Row
}

// SHARES: [7 : ui64, 0 : ui64]
function.def @select_shares() -> !Row {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %a = array.new %c0, %c0 : !Row
  %b = llzk.nondet : !Row
  %alias = arith.select %true, %a, %b : !Row
  array.write %alias[%c0] = %c7 : !Row, index
  function.return %a : !Row
}

// BOUNDS: out of bounds
function.def @beyond_a_row() -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %grid = array.new : !Grid
  %0 = array.read %grid[%c0, %c2] : !Grid, index
  function.return %0 : index
}

function.def @beyond_the_rank() -> index {
  %c2 = arith.constant 2 : index
  %grid = array.new : !Grid
  %0 = array.len %grid, %c2 : !Grid
  function.return %0 : index
}
