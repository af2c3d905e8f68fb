// Values as text: MLIR attributes, but for what is poison or unspecified.

#ifndef ASSAY_ORACLES_REFINEMENT_TEXT_VALUETEXT_H
#define ASSAY_ORACLES_REFINEMENT_TEXT_VALUETEXT_H

#include "oracles/interpreter/Trace.h"
#include "oracles/verdict/Verdict.h"

#include "mlir/IR/Types.h"

namespace assay {

struct ShownValue {
  /// May be null.
  mlir::Type type;
  /// Of a buffer.
  llvm::SmallVector<int64_t> shape;
  std::vector<std::pair<core::Value, core::Format>> numbers;
};

/// Beyond `limit` numbers it prints "...".
std::string printValue(const ShownValue &value, size_t limit = SIZE_MAX);

/// One attribute for each result of the run.
std::vector<std::string> printResults(const core::Observed &run);

/// Such as "result 0 = 22 : i8", for all that a run left behind.
std::string summarizeTrace(const core::Observed &run);

/// The text that mlir-runner prints for the same run.
std::string renderPrinted(const core::Program &program,
                          const core::Trace &trace);

/// Sets `expected`, `actual` and `difference`.
void describeMismatch(const core::Observed &source,
                      const core::Observed &target,
                      const core::Mismatch &mismatch, Witness &witness);

/// Of floats that differ: how many of a value's elements are wrong, where they
/// lie, and the largest error. Empty if there is no more to say than the
/// difference does.
std::string describeExtent(const core::Observed &source,
                           const core::Observed &target,
                           const core::Mismatch &mismatch);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_TEXT_VALUETEXT_H
