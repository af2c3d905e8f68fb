// What accompanies the cases of a stream: to measure their coverage, and to
// take their choices from a fuzzing engine.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H

#include "passes/ir/Case.h"

#include <optional>

namespace assay {

class Runner;
struct CaseRecord;

class Guide {
public:
  virtual ~Guide() = default;

  /// The case loop calls these in this order, for one case at a time. It drops
  /// a case that isRepeat(), and begins the same index again.
  virtual void beginCase(uint64_t index, Runner &runner) = 0;
  virtual bool isRepeat() { return false; }
  virtual void endPasses(Runner &runner) = 0;
  virtual void endCase(const CaseRecord &record) {}

  /// The engine that makes the choices, or "" if the stream's seed does.
  virtual llvm::StringRef engine() const = 0;

  /// Where an engine does, these stand in for CaseStream's. They know the case
  /// that is under way, and those that have failed of late.
  virtual unsigned pick(uint64_t index) = 0;
  virtual Case generate(uint64_t index, mlir::MLIRContext &context) = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H
