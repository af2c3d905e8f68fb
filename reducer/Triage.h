// Turns a failure into a finding: blames it, reduces it and gives it a
// signature. It remembers what it has met, and spends little on a repeat.

#ifndef ASSAY_REDUCER_TRIAGE_H
#define ASSAY_REDUCER_TRIAGE_H

#include "reducer/FailingCase.h"
#include "reducer/Search.h"
#include "reports/Finding.h"

#include <set>

namespace assay {

struct Diagnosis {
  /// Without hits and origin. Of a repeat, only the signature is set.
  Finding finding;
  /// An earlier call gave a finding of this signature.
  bool isRepeat = false;
  /// How many candidates were judged, and whether the search ran to its end.
  uint64_t tests = 0;
  bool isComplete = false;
};

/// Either may be empty.
struct Culprit {
  std::string pass, pattern;
};

class Triage {
public:
  explicit Triage(Judge &judge) : workshop(judge) {}

  /// Fails only if the case cannot be read. If `options` stop the search, the
  /// finding holds the best case so far.
  llvm::Expected<Diagnosis> diagnose(const FailingCase &failure,
                                     SearchOptions options = {});

  /// The pass and the pattern at fault, without a reduction.
  Culprit blame(const FailingCase &failure);

  Workshop workshop;

private:
  Finding describe(const FailingCase &original, const FailingCase &reduced,
                   const Candidate &measures);

  /// The signatures of the findings so far; and the same without the pattern,
  /// which is cheaper to compute.
  std::set<std::string> signatures, outlines;
};

/// `text` with the RUN line that makes it a file for `check`.
std::string caseFile(const CaseText &text, const Toolchain &toolchain);

} // namespace assay

#endif // ASSAY_REDUCER_TRIAGE_H
