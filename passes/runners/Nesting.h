// Nests bare passes where they can run, as mlir-opt does with its flags.

#ifndef ASSAY_PASSES_RUNNERS_NESTING_H
#define ASSAY_PASSES_RUNNERS_NESTING_H

#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/StringMap.h"

#include <functional>

namespace assay {

class Toolchain;

/// Whether `diagnostic` complains of a pipeline, and not of a program.
bool isPipelineError(llvm::StringRef diagnostic);

/// A tool tells where a pass belongs only by its complaints, so the linked MLIR
/// is asked in the same way. Each pass is asked about once.
class PassNester {
public:
  /// Sets a pipeline up for an empty module; gives the complaint, or "".
  using Trial = std::function<std::string(const std::string &pipeline)>;

  PassNester(const Toolchain &toolchain, Trial trial)
      : toolchain(toolchain), trial(std::move(trial)) {}

  /// Fails on bad syntax and unknown passes, but does not look at options.
  llvm::Expected<std::string> nest(llvm::StringRef pipeline);

  /// Also fails on whatever else keeps the pipeline from being set up.
  llvm::Expected<std::string> nestAndTry(llvm::StringRef pipeline);

private:
  struct Place {
    /// The op to nest the pass on; empty if it runs on a module.
    std::string anchor;
    /// Set if there is no such pass.
    std::string error;
  };

  const Place &placeOf(const PipelineElement &pass);

  const Toolchain &toolchain;
  Trial trial;
  llvm::StringMap<Place> places;
};

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_NESTING_H
