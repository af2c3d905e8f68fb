// Turns a failure into a finding: blames it, reduces it and locates its cause.

#ifndef ASSAY_REDUCER_CAUSES_TRIAGE_H
#define ASSAY_REDUCER_CAUSES_TRIAGE_H

#include "reducer/causes/Blame.h"
#include "reducer/causes/Locator.h"
#include "reducer/search/Search.h"
#include "reports/records/Finding.h"

namespace assay {

struct Diagnosis {
  /// The case as it was given, in normal form; and as small as it gets.
  Failure original, reduced;
  unsigned ops = 0;
  /// It shows only to the structure oracles.
  bool needsStructure = false;
  std::optional<Culprit> culprit;
  /// Without an ID.
  Footprint footprint;
  std::string signature;
  /// How many candidates were judged, and whether the search ran to its end.
  uint64_t tests = 0;
  bool isComplete = false;
  bool hasChangedRequest = false;
};

/// Any of these may be empty.
struct Blame {
  std::string pass, pattern;
  std::optional<Step> step;
};

class Triage {
public:
  explicit Triage(Judge &judge);
  ~Triage();

  /// Fails only if the case cannot be read. If `options` stop the search, the
  /// result holds the best case so far.
  llvm::Expected<Diagnosis> diagnose(const Failure &failure,
                                     const SearchOptions &options = {});

  /// Its finding, without hits and origin.
  Finding describe(const Diagnosis &diagnosis);

  /// The pass and the pattern at fault, without a reduction.
  Blame blame(const Failure &failure);

  /// Which of `blocks` the passes reach on `text`. Both lists are ascending.
  std::vector<CodeAddress> reached(const CaseText &text,
                                   const std::vector<CodeAddress> &blocks);

  /// Whether `diagnosis` has the cause that `known` is a footprint of.
  bool hasCauseOf(const Diagnosis &diagnosis, const Footprint &known);

  Sandbox sandbox;
  Locator locator{sandbox};

private:
  struct Twin;
  using KeepsCause = std::function<bool(const CaseText &)>;

  /// The same passes in this process, if a tool's are those of this MLIR.
  Triage *twin();
  std::optional<Diagnosis> diagnoseInTwin(const Diagnosis &start,
                                          SearchOptions options);
  /// False if it has hurried, and the result does not fail.
  bool reduce(Diagnosis &diagnosis, const Failure &guilty,
              const SearchOptions &options, bool mayHurry,
              const KeepsCause &keepsCause);
  std::string signatureOf(const Diagnosis &diagnosis);

  std::optional<std::unique_ptr<Twin>> ownTwin;
};

/// `text`, asking itself for what the flags behind `options` allow or forbid.
CaseText withLibertiesOf(const RefinementOptions &options, CaseText text);

/// `text` with the RUN line that makes it a file for `check`.
std::string caseFile(const CaseText &text, const Toolchain &toolchain);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_TRIAGE_H
