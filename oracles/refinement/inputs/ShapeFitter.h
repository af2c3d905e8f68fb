// Looks for sizes and indices that pass many checks at once, as those of a
// strided convolution or of a chain of reshapes must. It is a local search over
// dry runs: each move mends the first failed check, and breaks the fewest
// others.

#ifndef ASSAY_ORACLES_REFINEMENT_INPUTS_SHAPEFITTER_H
#define ASSAY_ORACLES_REFINEMENT_INPUTS_SHAPEFITTER_H

#include "oracles/refinement/inputs/DryRun.h"

namespace assay {

class ShapeFitter {
public:
  /// All searches together follow at most `steps` instructions.
  ShapeFitter(const core::Program &program,
              llvm::ArrayRef<core::InputSlot> slots, uint64_t seed,
              int64_t steps)
      : program(program), slots(slots), state(seed), stepsLeft(steps) {}

  /// Changes `input` so that a dry run fails no check, or gives up. No answer
  /// means that it cannot help: it sees no failure that a size or an index
  /// causes, or has no steps left.
  std::optional<bool> fit(core::Input &input);

private:
  /// For each slot, the check that it was last changed for.
  using Owners = llvm::SmallVector<const core::Instruction *>;

  bool isMovable(unsigned slot) const;
  int64_t get(const core::Input &input, unsigned slot) const;
  void put(core::Input &input, unsigned slot, int64_t value) const;
  bool mend(core::Input &input, const FailedCheck &check, Owners &owners);

  const core::Program &program;
  llvm::ArrayRef<core::InputSlot> slots;
  uint64_t state;
  int64_t stepsLeft;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_INPUTS_SHAPEFITTER_H
