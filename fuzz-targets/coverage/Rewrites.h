// Features that need no machine code: the patterns that a pass applies, and the
// ops that it produces.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_REWRITES_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_REWRITES_H

#include "mlir/IR/Action.h"
#include "mlir/IR/Operation.h"

#include <functional>

namespace assay {

class RewriteWatch {
public:
  /// Takes a hash, and may get the same one again.
  using Report = std::function<void(uint64_t feature)>;

  explicit RewriteWatch(Report report) : report(std::move(report)) {}

  /// `pass` is a hash of its name, and `root` is the op that it runs on.
  void beginPass(uint64_t pass, mlir::Operation *root);

  /// Reports each kind of op that has become more frequent, and by about how
  /// many.
  void endPass();

  /// Performs the attempt of a pattern, and reports it if it changes the IR.
  void tryPattern(llvm::function_ref<void()> perform,
                  const mlir::tracing::Action &action);

private:
  Report report;
  uint64_t pass = 0;
  mlir::Operation *root = nullptr;
  llvm::SmallDenseMap<mlir::OperationName, int, 32> growth;

  struct Attempts {
    unsigned count = 0;
    bool hasApplied = false;
  };
  llvm::DenseMap<uint64_t, Attempts> attempts;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_REWRITES_H
