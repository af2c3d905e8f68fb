// What is known of each pass: the table of passes, joined with the registry.

#ifndef ASSAY_PASSES_CATALOGUE_CATALOGUE_H
#define ASSAY_PASSES_CATALOGUE_CATALOGUE_H

#include "passes/catalogue/PassTable.h"
#include "passes/ir/Case.h"
#include "passes/runners/PassRegistry.h"
#include "registry/Registry.h"

namespace assay {

/// The passes whose input and output have a meaning, and the transform ops that
/// have liberties.
inline auto judgedRows() {
  return llvm::make_filter_range(
      registered<PassTable>().rows(),
      [](const PassRow &row) { return row.limit.empty(); });
}

/// The row of a pass or a transform op, or null.
const PassRow *findPassRow(llvm::StringRef name);

/// The row of a pass. One that the table does not know is fed every kind of
/// program, in the target `unlisted`.
const PassRow &passRow(llvm::StringRef name);

/// An option, and the values to draw it from. An empty one leaves it out.
struct OptionAxis {
  std::string name;
  std::vector<std::string> values;
};

/// The options that are drawn for a pass. Without its entry in the registry,
/// those are only the ones that its row names.
std::vector<OptionAxis> optionAxes(const PassRow &row,
                                   const RegisteredPass *registered);

/// What `pipeline`, and the schedule in `program` if it applies that, may do.
Liberties libertiesOf(mlir::ModuleOp program, llvm::StringRef pipeline);

/// The same, with what the case itself allows.
Liberties libertiesOf(const Case &testCase);

/// What the transform op `op`, with all that it holds or calls, may do. Its
/// `payload` is null if not known. `ofLibraries` is what preloaded scripts may.
Liberties libertiesOfTransform(mlir::Operation *op, mlir::ModuleOp payload,
                               const Liberties &ofLibraries);

/// Adds `more` to `liberties`.
void grant(Liberties &liberties, const Liberties &more);

/// Stands for the options of a pass where they are not known, as in a dump. It
/// may then do what any option allows, but its user has promised nothing.
constexpr llvm::StringLiteral unknownOptions = "?";

/// Whether the steps of `pipeline` are each worth a campaign's time. Passes
/// that only their own targets feed, such as `sroa,mem2reg`, are one unit of
/// work, and nothing is known of those that the table lacks.
bool hasIndependentSteps(llvm::StringRef pipeline);

/// Whether `edited` breaks a precondition of some pass that `original` keeps.
/// Outside its preconditions, a pass fails for reasons of its own.
bool breaksPrecondition(mlir::ModuleOp edited, mlir::ModuleOp original);

/// Whether `pipeline` names files, beside the program, that it needs.
bool readsOtherFiles(llvm::StringRef pipeline);

} // namespace assay

#endif // ASSAY_PASSES_CATALOGUE_CATALOGUE_H
