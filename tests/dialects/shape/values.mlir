// The ops that ops.table cannot run natively.
// RUN: mlir-assay run %s --entry sizes | FileCheck %s
// RUN: mlir-assay run %s --entry guarded --arg 'dense<0> : tensor<2xi8>' | FileCheck %s --check-prefix HOLDS
// RUN: %exits 3 mlir-assay run %s --entry guarded --arg 'dense<0> : tensor<3xi8>' 2>&1 | FileCheck %s --check-prefix FAILS

// CHECK: dense<[3, 7, 2, 5, 7]>
func.func @sizes() -> tensor<?xindex> {
  %a = shape.const_shape [2, 7] : !shape.shape
  %seven = shape.const_size 7
  %c2 = arith.constant 2 : index
  %two = shape.index_to_size %c2
  %three = shape.div %seven, %two : !shape.size, !shape.size -> !shape.size
  %five = shape.add %three, %two : !shape.size, !shape.size -> !shape.size
  %b = shape.from_extents %three, %five : !shape.size, !shape.size
  %most = shape.max %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %least = shape.min %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %same = shape.meet %seven, %seven : !shape.size, !shape.size -> !shape.size
  %last = shape.from_extents %same : !shape.size
  %both = shape.concat %most, %least : !shape.shape, !shape.shape -> !shape.shape
  %all = shape.concat %both, %last : !shape.shape, !shape.shape -> !shape.shape
  %r = shape.to_extent_tensor %all : !shape.shape -> tensor<?xindex>
  return %r : tensor<?xindex>
}

// HOLDS: 2 : index
// FAILS: crash
func.func @guarded(%t: tensor<?xi8>) -> index {
  %s = shape.shape_of %t : tensor<?xi8> -> tensor<1xindex>
  %k = shape.const_shape [4, 2] : tensor<2xindex>
  %fits = shape.cstr_broadcastable %s, %k : tensor<1xindex>, tensor<2xindex>
  %true = shape.const_witness true
  %all = shape.assuming_all %fits, %true
  %r = shape.assuming %all -> index {
    %n = shape.num_elements %s : tensor<1xindex> -> index
    shape.assuming_yield %n : index
  }
  return %r : index
}
