// Proposes inputs for a pair of programs, and repairs those on which the source
// is not defined.

#ifndef ASSAY_ORACLES_REFINEMENT_INPUTS_INPUTSEARCH_H
#define ASSAY_ORACLES_REFINEMENT_INPUTS_INPUTSEARCH_H

#include "oracles/interpreter/Interpreter.h"

namespace assay {

class InputSearch {
public:
  /// Proposed sizes are at most `maxSize`; a repair may make them larger.
  InputSearch(const core::Program &source, const core::Program &target,
              llvm::ArrayRef<core::InputSlot> slots, uint64_t seed,
              int64_t maxSize);

  /// The first inputs are the easiest to read.
  core::Input propose();

  /// Changes `input` to avoid `failure`. False if it has no idea how.
  bool repair(core::Input &input, const core::Outcome &failure);

  /// A size or an integer argument, and the large values to try for it. Each is
  /// of greater magnitude than the one before.
  struct Stretch {
    unsigned slot;
    llvm::SmallVector<int64_t, 0> values;
  };
  std::vector<Stretch> stretches() const;
  /// A small defined input, but with `value` in `slot`.
  core::Input stretched(unsigned slot, int64_t value);
  /// The same with all sizes and integers at `value`.
  std::optional<core::Input> stretchedTogether(int64_t value);
  /// A repair that keeps `slot` large: it grows the sizes that are too small.
  bool makeRoom(core::Input &input, const core::Outcome &failure,
                unsigned slot);

  /// Visits a defined input with each pair of boundary values in each pair of
  /// scalars or buffers, for as long as `visit` returns true.
  void forEachBoundaryPair(
      llvm::function_ref<bool(const core::Input &)> visit) const;

  /// Whether each integer of `input` could be meant as a size or an index.
  bool isModest(const core::Input &input) const;

  /// Later proposals vary these.
  std::vector<core::Input> defined;

private:
  uint64_t below(uint64_t count);
  int64_t drawSize();
  llvm::APInt drawScalar(const core::Input &input, unsigned slot);
  core::Input uniform(int64_t value, core::Filling filling);
  core::Input vary(core::Input input);
  llvm::SmallVector<unsigned> stretchableSlots() const;

  int64_t get(const core::Input &input, unsigned slot) const;
  void put(core::Input &input, unsigned slot, int64_t value) const;
  /// Changes `slot`; for a size, all the sizes that are equal to it.
  bool putGroup(core::Input &input, unsigned slot, int64_t value) const;
  bool shrink(core::Input &input);
  bool matchOperands(core::Input &input, int64_t left, int64_t right,
                     core::Op comparison);
  bool followSlope(core::Input &input, const core::Outcome &failure,
                   core::Op comparison);

  llvm::ArrayRef<core::InputSlot> slots;
  /// The slots of sizes, of scalars, and of those two that are integers.
  llvm::SmallVector<unsigned> sizes, scalars, integers;
  llvm::SmallVector<const llvm::APInt *, 32> constants;
  uint64_t state;
  int64_t maxSize;
  unsigned round = 0;

  /// A slot that was raised by one, to see how a failed comparison responds.
  struct Probe {
    const core::Instruction *check;
    unsigned slot;
    int64_t gap;
  };
  std::optional<Probe> probe;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_INPUTS_INPUTSEARCH_H
