// Follows and resolves the references between the symbols of a module, whether
// or not its ops are registered.

#ifndef ASSAY_PASSES_IR_LINK_H
#define ASSAY_PASSES_IR_LINK_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Whether `op` is a function without a body.
bool isDeclaredFunction(mlir::Operation *op);

/// The symbol `name` at the top of `module`, and then all those that it needs.
/// Empty if there is none.
llvm::SetVector<mlir::Operation *> symbolsNeededBy(mlir::ModuleOp module,
                                                   llvm::StringRef name);

/// Gives each function that `module` declares the first body of its name, kind
/// and type in `libraries`, as a private function, with all that it needs.
/// Fails if there are bodies of that name and none fits, or if names clash.
llvm::Error linkLibraries(mlir::ModuleOp module,
                          llvm::ArrayRef<mlir::ModuleOp> libraries);

} // namespace assay

#endif // ASSAY_PASSES_IR_LINK_H
