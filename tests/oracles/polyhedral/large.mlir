// Faults of programs that are too large to interpret.

// RUN: split-file %s %t && cd %t
// RUN: mlir-assay compare source.mlir target.mlir | FileCheck %s --check-prefix=RIGHT
// RIGHT: @f: proved

// Native code finds the element, and the meaning of the ops confirms it.
// RUN: sed 's/599, 600/598, 600/g; s/599x600/598x600/g' target.mlir > short.mlir
// RUN: %exits 1 mlir-assay compare source.mlir short.mlir | FileCheck %s --check-prefix=SHORT
// SHORT: miscompile: the target gives another value
// SHORT: native: confirmed: result 0 at [599,

// A native run need not show this one.
// RUN: sed 's/constant 1 : index/constant 2 : index/' target.mlir > beyond.mlir
// RUN: %exits 1 mlir-assay compare source.mlir beyond.mlir | FileCheck %s --check-prefix=BEYOND
// BEYOND: differs: slice out of bounds

// The smallest dynamic sizes that fail are too large to interpret.
// RUN: %exits 1 mlir-assay compare dynamic.mlir late.mlir | FileCheck %s --check-prefix=LATE
// LATE: miscompile: the target gives another value
// LATE: native: confirmed

//--- dynamic.mlir
!t = tensor<?x?xi32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}

//--- late.mlir
!t = tensor<?x?xi32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %limit = arith.constant 333 : index
  %m = tensor.dim %a, %c0 : !t
  %k = tensor.dim %a, %c1 : !t
  %n = tensor.dim %b, %c1 : !t
  %least = affine.min affine_map<()[m, n, k] -> (m, n, k)>()[%m, %n, %k]
  %isSmall = arith.cmpi slt, %least, %limit : index
  %r = scf.if %isSmall -> !t {
    %product = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
    scf.yield %product : !t
  } else {
    scf.yield %c : !t
  }
  return %r : !t
}

//--- source.mlir
!t = tensor<600x600xf32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}

//--- target.mlir
!t = tensor<600x600xf32>
!row = tensor<1x600xf32>
!rest = tensor<599x600xf32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %one = arith.constant 1 : index
  %a0 = tensor.extract_slice %a[0, 0] [1, 600] [1, 1] : !t to !row
  %c0 = tensor.extract_slice %c[0, 0] [1, 600] [1, 1] : !t to !row
  %r0 = linalg.matmul ins(%a0, %b : !row, !t) outs(%c0 : !row) -> !row
  %first = tensor.insert_slice %r0 into %c[0, 0] [1, 600] [1, 1] : !row into !t
  %a1 = tensor.extract_slice %a[%one, 0] [599, 600] [1, 1] : !t to !rest
  %c1 = tensor.extract_slice %first[%one, 0] [599, 600] [1, 1] : !t to !rest
  %r1 = linalg.matmul ins(%a1, %b : !rest, !t) outs(%c1 : !rest) -> !rest
  %r = tensor.insert_slice %r1 into %first[%one, 0] [599, 600] [1, 1] : !rest into !t
  return %r : !t
}
