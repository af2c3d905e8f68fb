// Writes a transform-dialect schedule, and embeds it in the program that it is
// for, so that a stock mlir-opt can run the case.

#ifndef ASSAY_DIALECTS_TRANSFORM_SCHEDULE_H
#define ASSAY_DIALECTS_TRANSFORM_SCHEDULE_H

#include "dialects/linalg/pieces/TiledOp.h"
#include "passes/ir/Case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace assay {

/// The name of a value of a schedule, such as "%h3#1".
using Handle = std::string;

class Schedule {
public:
  explicit Schedule(ProgramBuilder &b) : b(b) {}

  /// A handle to `op`, which gets an attribute to be found by.
  Handle match(mlir::Operation *op, llvm::StringRef role);

  /// A handle to the function, to apply patterns to.
  Handle function();

  /// Adds `transform.<text>`, whose operands and results are handles to ops.
  /// It ends with their functional type, or else with `types`.
  llvm::SmallVector<Handle> apply(const llvm::Twine &text, unsigned numResults,
                                  llvm::StringRef types = {});

  /// Ends the case. The program's function must be complete.
  Case finish();

  /// A step reorders a reduction.
  bool reassociates = false;

private:
  ProgramBuilder &b;
  std::string steps;
  unsigned numSteps = 0;
};

/// "1, 2, 3".
template <typename Range>
std::string commaSeparated(const Range &items,
                           llvm::StringRef separator = ", ") {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleave(items, stream, separator);
  return text;
}

/// "[1, 2, 3]".
template <typename Range>
std::string listed(const Range &items) {
  return "[" + commaSeparated(items) + "]";
}

/// A chain of ops, and a schedule for the last of them.
struct ScheduledChain : Chain {
  using Chain::Chain;

  /// Applies `structured.NAME` to the current op, and goes on with the first
  /// result. `options` may hold alternatives.
  llvm::SmallVector<Handle> step(llvm::StringRef name,
                                 const llvm::Twine &options = "",
                                 unsigned numResults = 1,
                                 llvm::StringRef types = {});
  Case finish() {
    if (!isKernel)
      program.finish();
    return schedule.finish();
  }

  Schedule schedule{b};
  Handle current = schedule.match(root.op, "root");
};

} // namespace assay

#endif // ASSAY_DIALECTS_TRANSFORM_SCHEDULE_H
