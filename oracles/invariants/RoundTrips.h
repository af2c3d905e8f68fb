// Whether a module is the same after it has been copied: through its custom
// text, its generic text and its bytecode, and by cloning.

#ifndef ASSAY_ORACLES_INVARIANTS_ROUNDTRIPS_H
#define ASSAY_ORACLES_INVARIANTS_ROUNDTRIPS_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace assay {

/// What went wrong with a copy, and the name of the op to blame.
struct CopyFault {
  std::string op, what;
};

/// The first op that `copy` does not have as `original` has it. Locations do
/// not count, nor does the identity of distinct attributes and of resources.
std::optional<CopyFault> findDifference(mlir::ModuleOp original,
                                        mlir::ModuleOp copy);

/// The fault of the first form that does not read back. `module` must verify.
std::optional<CopyFault> findRoundTripFault(mlir::ModuleOp module);

/// Whether the custom text of `module`, which must verify, reads back.
bool survivesText(mlir::ModuleOp module);

/// Whether `copy`, which was cloned with `mapping`, has an image of its own for
/// each op, block and value of `original`, and is the same.
std::optional<CopyFault> findCloneFault(mlir::ModuleOp original,
                                        mlir::ModuleOp copy,
                                        const mlir::IRMapping &mapping);

} // namespace assay

#endif // ASSAY_ORACLES_INVARIANTS_ROUNDTRIPS_H
