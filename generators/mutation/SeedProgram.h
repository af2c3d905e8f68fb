// Prepares the parsed program of a seed for mutation, and finds passes for it.

#ifndef ASSAY_GENERATORS_MUTATION_SEEDPROGRAM_H
#define ASSAY_GENERATORS_MUTATION_SEEDPROGRAM_H

#include "generators/builder/Generator.h"

namespace assay {

/// Makes a dense constant of each resource: a context renames the resources
/// that it has met before, so a case would depend on those before it. One whose
/// data is elided becomes all ones.
void inlineResources(mlir::ModuleOp program);

/// The functions at the top of `program` that are not private.
llvm::SmallVector<mlir::Operation *> entriesOf(mlir::ModuleOp program);

/// A copy of `program` without the functions, and the symbols of a user's
/// dialects, that `entry` does not need.
mlir::OwningOpRef<mlir::ModuleOp> focusOn(mlir::ModuleOp program,
                                          mlir::Operation *entry);

/// Whether a pass of `pipeline` is right only for some programs.
bool hasPrecondition(llvm::StringRef pipeline);

/// Of a few cases of `models`, the one whose ops are most like those of
/// `program`. Its pipeline is empty if none has passes for foreign programs.
Case findModel(mlir::ModuleOp program, const GeneratorSelection &models,
               Choices &choices);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_SEEDPROGRAM_H
