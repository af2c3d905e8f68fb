// Prints the judgements of `check` and `compare`, and works out exit statuses.

#ifndef ASSAY_DRIVER_SCOREBOARD_H
#define ASSAY_DRIVER_SCOREBOARD_H

#include "driver/Commands.h"
#include "driver/StatusLine.h"
#include "oracles/judge/IsolatedJudge.h"
#include "passes/input/Skip.h"
#include "reports/records/RunRecord.h"

namespace assay {

/// The status for `counts`. `checked` of them count as checked. Says why on
/// standard error, where the counts alone do not. If `allAreKnown`, the
/// findings count as judged.
ExitStatus exitStatusOf(const VerdictCounts &counts, uint64_t checked,
                        bool allAreKnown, const Arguments &arguments);

/// What is known of a finding beyond its judgement. Either may be empty.
struct FindingNote {
  std::string pattern;
  /// The path of the stored case of the same bug, which then does not count.
  std::string knownAs;
  /// Nor does it count then.
  bool isInBaseline = false;
};

class Scoreboard {
public:
  /// While `judge` works, a terminal shows what it does. Ctrl-C then prints the
  /// counts so far, and ends the process.
  Scoreboard(const Arguments &arguments, IsolatedJudge &judge);

  /// The file that the judge gets next.
  std::string presentFile;

  /// Says which passes the following reports are about.
  void announce(const ResolvedPipeline &next);

  /// `notes` has one entry a judgement, or none.
  void add(llvm::StringRef file, const CaseReport &report,
           llvm::ArrayRef<FindingNote> notes = {});

  /// Counts an `error` that concerns a whole file.
  void add(llvm::StringRef file, llvm::Error error);

  /// Names and counts what gets no verdict.
  void add(llvm::StringRef file, const Skip &skip);

  /// Prints the counts.
  ExitStatus finish();

private:
  void wait(const std::string &activity);

  StatusLine status;
  std::chrono::steady_clock::time_point lastNews =
      std::chrono::steady_clock::now();
  const Arguments &arguments;
  bool json;
  ResolvedPipeline pipeline;
  VerdictCounts counts;
  std::map<Skip::Kind, uint64_t> skipped;
  /// The findings that are not among the known ones.
  uint64_t newFindings = 0;
  bool anyChanged = false;
};

} // namespace assay

#endif // ASSAY_DRIVER_SCOREBOARD_H
