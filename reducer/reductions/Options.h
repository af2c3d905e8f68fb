// Reads and edits the options of the passes in a pipeline.

#ifndef ASSAY_REDUCER_REDUCTIONS_OPTIONS_H
#define ASSAY_REDUCER_REDUCTIONS_OPTIONS_H

#include "passes/pipeline/Pipeline.h"

#include <optional>

namespace assay::reductions {

/// Lets `edit` change each option, such as "tile-size=4", or clear it.
void editOptions(Pipeline &pipeline,
                 llvm::function_ref<void(std::string &)> edit);

/// An option whose value is a number, or a list of numbers.
struct NumberOption {
  std::string key;
  llvm::SmallVector<int64_t> numbers;

  static std::optional<NumberOption> parse(llvm::StringRef option);
  /// Empty if there are no numbers.
  std::string str() const;
};

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_OPTIONS_H
