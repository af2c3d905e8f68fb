// Prints the judgements of `check` and `compare`, and works out exit statuses.

#ifndef ASSAY_DRIVER_SCOREBOARD_H
#define ASSAY_DRIVER_SCOREBOARD_H

#include "driver/Commands.h"
#include "oracles/IsolatedJudge.h"
#include "reports/RunRecord.h"

namespace assay {

/// The status for `counts`. `checked` of them count as checked. Says why on
/// standard error, where the counts alone do not.
ExitStatus exitStatusOf(const VerdictCounts &counts, uint64_t checked,
                        const Arguments &arguments);

class Scoreboard {
public:
  explicit Scoreboard(const Arguments &arguments)
      : arguments(arguments), json(arguments.has(OPT_Json)) {}

  /// Says which passes the following reports are about.
  void announce(const ResolvedPipeline &next);

  void add(llvm::StringRef file, const CaseReport &report);

  /// Counts an `error` that concerns a whole file.
  void add(llvm::StringRef file, llvm::Error error);

  /// Prints the counts.
  ExitStatus finish() const;

private:
  const Arguments &arguments;
  bool json;
  ResolvedPipeline pipeline;
  VerdictCounts counts;
  bool anyChanged = false;
};

} // namespace assay

#endif // ASSAY_DRIVER_SCOREBOARD_H
