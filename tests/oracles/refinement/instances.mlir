// Scalable vectors and unranked arguments are judged for a few values of vscale
// and of the rank.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir | FileCheck %s
// RUN: mlir-assay check %t/source.mlir -p convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts --smt off | FileCheck %s --check-prefix=LOWERED
// LOWERED: total: 6 tested{{$}}

//--- source.mlir
// CHECK: @lanes: bounded{{.*}}vscale is 1 or 2
func.func @lanes() -> index {
  %ones = arith.constant dense<1> : vector<[4]xindex>
  %r = vector.reduction <add>, %ones : vector<[4]xindex> into index
  return %r : index
}
// CHECK: @mask: miscompile{{.*}}where vscale is 2
func.func @mask() -> vector<[2]xi1> {
  %r = vector.constant_mask [2] : vector<[2]xi1>
  return %r : vector<[2]xi1>
}
// CHECK: @piece: bounded
func.func @piece(%v: vector<[4]xi8>, %p: vector<[2]xi8>) -> vector<[2]xi8> {
  %w = vector.scalable.insert %p, %v[2] : vector<[2]xi8> into vector<[4]xi8>
  %r = vector.scalable.extract %w[0] : vector<[2]xi8> from vector<[4]xi8>
  return %r : vector<[2]xi8>
}
// CHECK: @splat: bounded
func.func @splat(%x: i8) -> vector<[2]xi8> {
  %r = vector.broadcast %x : i8 to vector<[2]xi8>
  return %r : vector<[2]xi8>
}
// CHECK: @matrix: bounded{{.*}}rank of unranked arguments is 2
func.func @matrix(%m: memref<*xi8>) -> index {
  %c1 = arith.constant 1 : index
  %ranked = memref.cast %m : memref<*xi8> to memref<?x?xi8>
  %r = memref.dim %ranked, %c1 : memref<?x?xi8>
  return %r : index
}
// CHECK: @rank: miscompile{{.*}}rank of unranked arguments is 1
func.func @rank(%m: memref<*xi8>) -> (index, memref<*xi8>) {
  %r = memref.rank %m : memref<*xi8>
  return %r, %m : index, memref<*xi8>
}

//--- target.mlir
func.func @lanes() -> index {
  %c4 = arith.constant 4 : index
  %scale = vector.vscale
  %r = arith.muli %scale, %c4 : index
  return %r : index
}
func.func @mask() -> vector<[2]xi1> {
  %c2 = arith.constant 2 : index
  %r = vector.create_mask %c2 : vector<[2]xi1>
  return %r : vector<[2]xi1>
}
func.func @piece(%v: vector<[4]xi8>, %p: vector<[2]xi8>) -> vector<[2]xi8> {
  %r = vector.scalable.extract %v[0] : vector<[2]xi8> from vector<[4]xi8>
  return %r : vector<[2]xi8>
}
func.func @splat(%x: i8) -> vector<[2]xi8> {
  %one = vector.broadcast %x : i8 to vector<1xi8>
  %r = vector.broadcast %one : vector<1xi8> to vector<[2]xi8>
  return %r : vector<[2]xi8>
}
func.func @matrix(%m: memref<*xi8>) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.dim %m, %c1 : memref<*xi8>
  return %r : index
}
func.func @rank(%m: memref<*xi8>) -> (index, memref<*xi8>) {
  %c0 = arith.constant 0 : index
  return %c0, %m : index, memref<*xi8>
}
