// Lets a new worker get past the step at which an earlier one died, so that a
// crash does not hide the wrong steps before it. It lies in shared memory.

#ifndef ASSAY_ORACLES_JUDGE_STEPLOG_H
#define ASSAY_ORACLES_JUDGE_STEPLOG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <array>

namespace assay {

/// The runs and the comparisons of one case are numbered as they begin. In
/// place of one that is fatal, the judge gives a `crash` or an `inconclusive`
/// without a reason, for whoever saw the death to complete.
class StepLog {
public:
  enum class Work : uint8_t { Other, Run, Comparison };

  /// The worker calls this before the case.
  void rewind() {
    number = 0;
    work = Work::Other;
  }

  /// False if this piece of work must be left out. A death in `Other` work is
  /// not worth a second attempt.
  bool begin(Work next) {
    work = next;
    ++number;
    return !llvm::is_contained(llvm::ArrayRef(fatal).take_front(numFatal),
                               number);
  }
  void end() { work = Work::Other; }

  /// After a death: what was under way, which the next worker will leave out;
  /// or `Other` if there is no point in asking it.
  Work markFatal() {
    if (work == Work::Other || numFatal == fatal.size())
      return Work::Other;
    fatal[numFatal++] = number;
    return work;
  }

private:
  unsigned number = 0, numFatal = 0;
  Work work = Work::Other;
  /// Part of a schedule, the whole of it, and a comparison.
  std::array<unsigned, 3> fatal = {};
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_STEPLOG_H
