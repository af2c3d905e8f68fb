// Turns a failure into a finding: blames it, reduces it and gives it a
// signature. It remembers what it has met, and spends little on a repeat.

#ifndef ASSAY_REDUCER_CAUSES_TRIAGE_H
#define ASSAY_REDUCER_CAUSES_TRIAGE_H

#include "reducer/search/Failure.h"
#include "reducer/search/Search.h"
#include "reports/records/Finding.h"

#include <map>

namespace assay {

struct Diagnosis {
  /// Without hits and origin. Of a repeat, only the signature and the verdict
  /// are set.
  Finding finding;
  /// An earlier call gave a finding of this signature, or `lookUp` knows one.
  bool isRepeat = false;
  /// How many candidates were judged, and whether the search ran to its end.
  uint64_t tests = 0;
  bool isComplete = false;
  /// The case as it was when the search ended.
  CaseText smallest;
};

/// Any of these may be empty.
struct Culprit {
  std::string pass, pattern;
  std::optional<Step> step;
};

class Triage {
public:
  explicit Triage(Judge &judge) : sandbox(judge) {}

  /// Fails only if the case cannot be read. If `options` stop the search, the
  /// finding holds the best case so far.
  llvm::Expected<Diagnosis> diagnose(const Failure &failure,
                                     const SearchOptions &options = {});

  /// The pass and the pattern at fault, without a reduction.
  Culprit blame(const Failure &failure);

  Sandbox sandbox;

  /// The number of ops in the finding of a signature, if one is known that
  /// is as plain as `failure`. When it is set, it takes the place of what
  /// earlier calls have given.
  std::function<std::optional<unsigned>(const std::string &signature,
                                        const Judgement &failure)>
      lookUp;

  /// Whether to stop reducing a case that already looks like a known finding.
  /// That is faster, but what a case reduces to then depends on earlier ones.
  bool stopsAtRepeats = true;

private:
  /// Nothing if it has hurried, and the result does not fail.
  std::optional<Diagnosis> reduce(const Failure &original,
                                  const Failure &guilty,
                                  const SearchOptions &options, bool mayHurry);
  std::optional<unsigned> knownSize(const std::string &signature,
                                    const Judgement &failure) const;
  Finding describe(const Failure &original, const Failure &reduced);

  /// The number of ops in each finding so far, by its signature.
  std::map<std::string, unsigned> sizes;
};

/// `text`, asking itself for what the flags behind `options` allow or forbid.
CaseText withLibertiesOf(const RefinementOptions &options, CaseText text);

/// `text` with the RUN line that makes it a file for `check`.
std::string caseFile(const CaseText &text, const Toolchain &toolchain);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_TRIAGE_H
