// What reads back under another identity, name or spelling is the same module.

// RUN: mlir-assay check %s -p canonicalize --structure --smt off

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

{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}
