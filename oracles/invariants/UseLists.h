// Checks the lists in which values and blocks keep their uses, and reorders
// them.

#ifndef ASSAY_ORACLES_INVARIANTS_USELISTS_H
#define ASSAY_ORACLES_INVARIANTS_USELISTS_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace assay {

/// What is wrong, unless each operand and each successor in `module` is once on
/// the list of what it names, and the lists hold nothing else.
std::optional<std::string> findUseListFault(mlir::ModuleOp module);

/// Reverses the uses of each value if `seed` is zero, and else shuffles them.
/// The uses of a block stay, as bytecode cannot give them another order.
void reorderUseLists(mlir::ModuleOp module, uint64_t seed);

} // namespace assay

#endif // ASSAY_ORACLES_INVARIANTS_USELISTS_H
