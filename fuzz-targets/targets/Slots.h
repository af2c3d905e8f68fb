// The family of programs that keep their variables in stack slots, for the
// targets `mem2reg` and `sroa`.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_SLOTS_H
#define ASSAY_FUZZ_TARGETS_TARGETS_SLOTS_H

#include "generators/builder/Generator.h"

namespace assay {

/// What most slots of a program are fit for. Either pass gives up on a slot at
/// its first awkward use, so only some slots, the wild ones, get such uses.
enum class SlotFocus {
  /// Slots are accessed whole.
  Promotion,
  /// Slots are aggregates, and are accessed by member.
  Splitting,
};

mlir::OwningOpRef<mlir::ModuleOp>
buildMemRefSlots(Choices &choices, mlir::MLIRContext &context, SlotFocus focus);

/// `outsidePercent` of the programs have the pieces of Outside.h too.
mlir::OwningOpRef<mlir::ModuleOp> buildLLVMSlots(Choices &choices,
                                                 mlir::MLIRContext &context,
                                                 SlotFocus focus,
                                                 unsigned outsidePercent);

void addSlotGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_SLOTS_H
