// Each planted fault passes the ordinary oracles, and one structure oracle finds it.

// DEFINE: %{load} = --load-pass-plugin %test_plugins/faulty-structure.so --load-dialect-plugin %test_plugins/faulty-structure.so
// DEFINE: %{fault} =
// DEFINE: %{check} = mlir-assay check %s %{load} --smt off -p 'plant{fault=%{fault}}' --json
// DEFINE: %{both} = sh -c '"$@"; test $? = 0 -o $? = 3' - %{check} && \
// DEFINE:   %exits 1 %{check} --structure | FileCheck %s --check-prefix

// REDEFINE: %{fault} = leak
// RUN: %{both} LEAK
// LEAK: "pass":"plant"{{.*}}"reason":"use lists: a use by arith.subi is on a list, but that op is outside the module"{{.*}}"broken-invariant"

// REDEFINE: %{fault} = unlink
// RUN: %{both} UNLINK
// UNLINK: "reason":"use lists: a use by arith.subi is on no list in the module"

// REDEFINE: %{fault} = order
// RUN: %{both} ORDER
// ORDER: use lists of the input reversed{{.*}}"pass":"plant"{{.*}}"verdict":"miscompile"

// REDEFINE: %{fault} = count
// RUN: %{both} REPEAT
// REPEAT: "pass":"plant"{{.*}}"reason":"two runs differ: at arith.subi, its attribute 'run' changes"

// REDEFINE: %{fault} = terse
// RUN: %{both} TERSE --implicit-check-not='"pass":'
// TERSE: "reason":"round trip of planted.terse: through custom text, its attribute 'weight' changes"

// REDEFINE: %{fault} = wordy
// RUN: %{both} WORDY --implicit-check-not='"pass":'
// WORDY: "reason":"round trip of planted.wordy: its custom text does not read back: {{.*}}expected 'softly'

// REDEFINE: %{fault} = clipped
// RUN: %{both} CLIPPED
// CLIPPED: "reason":"round trip of planted.clipped: through bytecode, its attribute 'weight' changes"

// REDEFINE: %{fault} = fleeting
// RUN: %{both} CLONE
// CLONE: "reason":"clone of planted.fleeting: its attribute 'weight' changes"

// A count in the pass object shows to no user of a tool.
// REDEFINE: %{fault} = own-count
// RUN: %{check} --structure

// A tool gets the order of uses as bytecode.
// REDEFINE: %{fault} = order
// RUN: %{check} --opt mlir-opt
// RUN: %exits 1 %{check} --opt mlir-opt --structure | FileCheck %s --check-prefix ORDER

func.func @f(%a: i32, %b: i32) -> i32 {
  %difference = arith.subi %a, %b : i32
  %product = arith.muli %difference, %a : i32
  return %product : i32
}
