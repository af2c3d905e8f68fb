// What reads back under another identity, name or spelling is the same module.

// RUN: mlir-assay check %s -p canonicalize --structure --smt off
// RUN: mlir-assay check %s -p symbol-dce --structure --smt off

func.func @identities(%a: i32) -> (i32, tensor<2xi32>) attributes {note.id = distinct[0]<>} {
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %data = arith.constant dense_resource<blob> : tensor<2xi32>
  return %same, %data : i32, tensor<2xi32>
}

func.func @order_of_uses(%a: i32, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^late
^early:
  %sum = arith.addi %twice, %zero : i32
  return %sum : i32
^late:
  %twice = arith.addi %a, %a : i32
  cf.cond_br %c, ^early, ^early
}

// The parser of its custom text fills in `unnamed_addr`.
"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "filled_in"}> ({
  llvm.return
}) : () -> ()

// The printer leaves out a default.
func.func @left_out(%m: memref<i32>) -> i32 {
  %x = "memref.load"(%m) <{nontemporal = false}> : (memref<i32>) -> i32
  return %x : i32
}

// The parser numbers the inputs of an inline map anew.
func.func @renumbered(%m: memref<4x4x4xi32>, %i: index, %j: index) -> i32 {
  %x = "affine.load"(%m, %i, %j, %i)
      <{map = affine_map<()[s0, s1, s2] -> (s1, s0, s2)>}>
      : (memref<4x4x4xi32>, index, index, index) -> i32
  return %x : i32
}

{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}
