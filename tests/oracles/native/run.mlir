// `run --native` prints what the interpreter prints.

// RUN: split-file %s %t
// DEFINE: %{call} =
// DEFINE: %{both} = mlir-assay run %{call} > %t/interpreted && \
// DEFINE:   mlir-assay run --native %{call} | tee %t/native | FileCheck %s --check-prefix
// DEFINE: %{same} = diff %t/interpreted %t/native

// REDEFINE: %{call} = %t/values.mlir --arg -3 --arg '[1.5, 2.0, 0.1]' --arg 7 --arg '[[1, 2], [3, 4]]'
// RUN: %{both}=VALUES && %{same}
// VALUES: 9 : i100
// VALUES-NEXT: dense<[3.0, 4.0, 0.2001953125]> : vector<3xbf16>
// VALUES-NEXT: dense<{{\[}}[8, 9], [10, 11]]> : tensor<2x2xi8>

// REDEFINE: %{call} = %t/effects.mlir --arg '[[1, 2, 3], [4, 5, 6]]'
// RUN: %{both}=EFFECTS && %{same}
// EFFECTS: ( 5, 6 )
// EFFECTS-NEXT: 47 : i32

// No function but those of libm is really called.
// RUN: %exits 3 mlir-assay run --native %t/outside.mlir --entry calls | FileCheck %s --check-prefix=CALLS
// CALLS: unsupported: an external function: results of call @getpid
// RUN: %exits 3 mlir-assay run --native %t/outside.mlir --entry points | FileCheck %s --check-prefix=POINTS
// POINTS: unsupported: the program has a use of the external function @getpid
// RUN: %exits 3 mlir-assay run --native %t/outside.mlir --entry jumps --arg 0 | FileCheck %s --check-prefix=JUMPS
// JUMPS: unsupported: the program has an indirect call
// RUN: mlir-assay run --native %t/outside.mlir --entry computes --arg 0 | FileCheck %s --check-prefix=LIBM
// LIBM: 1.0 : f64

// A crash and a hang are survived.
// RUN: %exits 3 mlir-assay run --native %t/ends.mlir --entry crashes | FileCheck %s --check-prefix=CRASH
// CRASH: undefined: the native run ends: segmentation fault
// RUN: %exits 3 mlir-assay run --native %t/ends.mlir --entry hangs --timeout 0.1 | FileCheck %s --check-prefix=HANG
// HANG: inconclusive: the native run ends:
// RUN: %exits 3 mlir-assay run --native %t/ends.mlir --entry frees | FileCheck %s --check-prefix=FREE
// FREE: undefined: the native run ends: free of

//--- values.mlir
func.func @f(%a: i100, %v: vector<3xbf16>, %s: i8, %t: tensor<?x2xi8>) -> (i100, vector<3xbf16>, tensor<?x2xi8>) {
  %0 = arith.muli %a, %a : i100
  %1 = arith.addf %v, %v : vector<3xbf16>
  %2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<?x2xi8>) {
  ^bb0(%x: i8):
    %y = arith.addi %x, %s : i8
    linalg.yield %y : i8
  } -> tensor<?x2xi8>
  return %0, %1, %2 : i100, vector<3xbf16>, tensor<?x2xi8>
}

//--- effects.mlir
memref.global @g : memref<i32> = dense<41>
func.func @f(%m: memref<2x3xi32, strided<[7, 1], offset: 2>>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = vector.load %m[%c1, %c1] : memref<2x3xi32, strided<[7, 1], offset: 2>>, vector<2xi32>
  vector.print %v : vector<2xi32>
  %copy = memref.alloc() : memref<2x3xi32>
  memref.copy %m, %copy : memref<2x3xi32, strided<[7, 1], offset: 2>> to memref<2x3xi32>
  %x = memref.load %copy[%c1, %c2] : memref<2x3xi32>
  memref.dealloc %copy : memref<2x3xi32>
  %g = memref.get_global @g : memref<i32>
  %y = memref.load %g[] : memref<i32>
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}

//--- outside.mlir
llvm.func @getpid() -> i32
llvm.func @cos(f64) -> f64
llvm.func @calls() -> i32 {
  %0 = llvm.call @getpid() : () -> i32
  llvm.return %0 : i32
}
llvm.func @points() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @getpid : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @jumps(%bits: i64) {
  %0 = llvm.inttoptr %bits : i64 to !llvm.ptr
  llvm.call %0() : !llvm.ptr, () -> ()
  llvm.return
}
llvm.func @computes(%x: f64) -> f64 {
  %0 = llvm.call @cos(%x) : (f64) -> f64
  llvm.return %0 : f64
}

//--- ends.mlir
llvm.func @crashes() -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.load volatile %null : !llvm.ptr -> i32
  llvm.return %0 : i32
}
func.func @hangs() {
  cf.br ^loop
^loop:
  cf.br ^loop
}
func.func @frees() {
  %0 = memref.alloc() : memref<4xi8>
  memref.dealloc %0 : memref<4xi8>
  memref.dealloc %0 : memref<4xi8>
  return
}
