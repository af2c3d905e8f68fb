// Cuts a transform schedule into steps. The program after a step is what the
// schedule gives if it ends there, so any tool can be asked for it.

#ifndef ASSAY_PASSES_PIPELINE_SCHEDULESTEPS_H
#define ASSAY_PASSES_PIPELINE_SCHEDULESTEPS_H

#include "passes/ir/Case.h"
#include "passes/pipeline/Pipeline.h"

#include <optional>

namespace assay {

constexpr llvm::StringLiteral interpreterPass = "transform-interpreter";
constexpr llvm::StringLiteral preloadPass = "transform-preload-library";
constexpr llvm::StringLiteral scheduleEntry = "__transform_main";

/// Makes `schedule` the script that the interpreter finds in `program`. One
/// that works on the whole module may not lie in it, so the two then become
/// neighbours in a new module.
void embedSchedule(mlir::OwningOpRef<mlir::ModuleOp> &program,
                   mlir::OwningOpRef<mlir::ModuleOp> schedule);

/// Erases the scripts that lie at the top of `program`.
void dropSchedule(mlir::ModuleOp program);

/// The module that has been put beside its schedule, or else `program`.
mlir::ModuleOp payloadOf(mlir::ModuleOp program);

/// The option that makes the interpreter work on such a module.
constexpr llvm::StringLiteral payloadOption =
    "debug-payload-root-tag=assay.payload";

/// The files and folders that the options of a `preloadPass` name.
std::vector<std::string> libraryPaths(llvm::StringRef options);

/// The passes from number `begin` up to `end`, after those that load the
/// scripts which they may need.
Pipeline standaloneSlice(const Pipeline &pipeline, size_t begin, size_t end);

/// Whether `pipeline` has several passes, or applies several transform ops.
bool hasSeveralSteps(mlir::ModuleOp program, const Pipeline &pipeline);

class ScheduleSteps {
public:
  struct Entry {
    /// A transform op that may change the payload.
    mlir::Operation *op;
    /// How many ops of its name come before it in the program.
    unsigned occurrence;
  };

  /// The schedule that the last pass of `pipeline` applies to `program`, if
  /// there is one that has a step.
  static std::optional<ScheduleSteps> find(mlir::ModuleOp program,
                                           Pipeline pipeline);

  /// In order, with those of included sequences and of loops. A choice, such as
  /// `foreach_match`, is one step.
  llvm::ArrayRef<Entry> steps() const { return entries; }

  /// The case whose schedule ends after step `number`.
  Case endingAt(size_t number) const;

  /// The schedule was read from a preloaded file.
  bool isInLibrary = false;

private:
  bool adoptLibrary();
  void collect(mlir::Block &block, bool propagatesFailure,
               unsigned &opsToInline);

  mlir::OwningOpRef<mlir::ModuleOp> program;
  Pipeline pipeline;
  std::vector<Entry> entries;
};

} // namespace assay

#endif // ASSAY_PASSES_PIPELINE_SCHEDULESTEPS_H
