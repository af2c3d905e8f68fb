// Core programs for the tests of the solver: written by hand, or drawn at
// random.

#ifndef ASSAY_TESTS_UNIT_ORACLES_SMT_PROGRAMS_H
#define ASSAY_TESTS_UNIT_ORACLES_SMT_PROGRAMS_H

#include "oracles/ir/Emitter.h"
#include "oracles/smt/Prover.h"

namespace assay::smt::test {

using Slots = std::vector<core::InputSlot>;
using Body = llvm::function_ref<void(core::Emitter &)>;

/// A program whose entry is `body`. Label 0 is for its results. `callee`, if
/// given, writes function 2, up to its last return.
core::Program programOf(Body body, Body callee = nullptr);

/// Whether the interpreter finds that `target` does not refine `source`.
bool differsOn(const core::Program &source, const core::Program &target,
               const Slots &slots, const core::Input &input);

struct Result : Answer {
  unsigned solverCalls = 0;
  /// The input that replayed.
  core::Input witness;
};
Result prove(const core::Program &source, const core::Program &target,
             const Slots &slots, bool thorough = true);

struct Variant {
  /// Its variables lie in a block, and not in registers.
  bool usesMemory = false;
  /// If not zero, chooses the one decision that is taken otherwise.
  unsigned mutation = 0;
};
/// Branches, loops of at most three iterations, calls, events, poison,
/// unspecified values, floats, and accesses of all sizes at unknown places.
core::Program randomProgram(uint64_t seed, Variant variant = {});
Slots slotsOfRandomPrograms();

/// Input number `index`, in one of the manners of filling.
core::Input someInput(uint64_t index);

} // namespace assay::smt::test

#endif // ASSAY_TESTS_UNIT_ORACLES_SMT_PROGRAMS_H
