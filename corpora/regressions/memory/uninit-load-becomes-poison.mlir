// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: correct with mlir-opt 22.1.8
//
// The never-written slot becomes ub.poison, and the select does not pick it on
// that path.

func.func @f(%c: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %c, ^set, ^join
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^join:
  %v = memref.load %slot[] : memref<i32>
  %r = arith.select %c, %v, %x : i32
  return %r : i32
}
