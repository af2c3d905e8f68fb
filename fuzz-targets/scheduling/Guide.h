// What accompanies the cases of a stream: to measure their coverage, to put
// mutants among them, and to take their choices from a fuzzing engine.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H

#include "passes/input/CaseText.h"
#include "passes/ir/Case.h"

#include <optional>

namespace assay {

class Judge;
class Runner;
struct CaseRecord;

struct BredCase {
  Case testCase;
  /// That of its ancestor.
  unsigned generator;
};

class Guide {
public:
  virtual ~Guide() = default;

  /// The case loop calls these in this order, for one case at a time. It drops
  /// a case that isRepeat(), and begins the same index again.
  /// beginCase() gives a mutant if that is to take the place of the stream's
  /// case.
  virtual std::optional<BredCase> beginCase(uint64_t index, bool isRerun,
                                            Judge &judge) = 0;
  virtual bool isRepeat() { return false; }
  virtual void endPasses(Runner &runner) = 0;
  virtual void endCase(const CaseRecord &record, const Case &testCase,
                       Judge &judge) {}
  /// After that: the blocks of pass logic that it has reached, and no earlier
  /// case that passed.
  virtual std::vector<uint64_t> newCode() const { return {}; }

  /// Whether it needs the coverage of each case before it can give the next.
  virtual bool steers() const { return false; }
  /// Case `index`, if that is a mutant and the last case of its job.
  virtual std::optional<CaseText> mutantText(uint64_t index) const {
    return std::nullopt;
  }

  /// The engine that makes the choices, or "" if the stream's seed does.
  virtual llvm::StringRef engine() const = 0;

  /// Where an engine does, these stand in for CaseStream's. They know the case
  /// that is under way, and those that have failed of late.
  virtual unsigned pick(uint64_t index) = 0;
  virtual Case generate(uint64_t index, mlir::MLIRContext &context) = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_GUIDE_H
