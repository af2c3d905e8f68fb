// Judges stored findings and regression cases again, and tells what changed.

#ifndef ASSAY_REDUCER_REPLAY_REPLAY_H
#define ASSAY_REDUCER_REPLAY_REPLAY_H

#include "reducer/search/Sandbox.h"
#include "reports/reproducers/Regression.h"

namespace assay {

/// A finding, or an entry of a corpus.
struct StoredCase {
  /// The finding's folder, or the entry's file.
  std::string path;
  Regression regression;
  /// Set for a finding.
  std::optional<Finding> finding;

  /// What its RUN line asks for.
  llvm::Expected<CaseText> toCase() const;
  /// `options`, set to try its input first.
  RefinementOptions withInput(RefinementOptions options) const;
};

struct StoredCases {
  std::vector<StoredCase> cases;
  /// For each entry that was skipped: its path, and what is wrong with it.
  std::vector<std::string> damaged;

  /// Adds a finding, a campaign, an entry, or all of those below a folder.
  llvm::Error read(llvm::StringRef path);
};

enum class ReplayStatus {
  StillFailing,
  /// With another verdict than the recorded one.
  FailsDifferently,
  Fixed,
  StillPassing,
  Regressed,
  /// No verdict is required of it.
  Disputed,
  /// The oracles could not say, or the passes are not at hand.
  NotJudged,
};
constexpr unsigned numReplayStatuses =
    static_cast<unsigned>(ReplayStatus::NotJudged) + 1;

/// Such as "still failing".
llvm::StringRef replayStatusName(ReplayStatus status);

struct Replayed {
  ReplayStatus status = ReplayStatus::NotJudged;
  /// The outcome contradicts what is recorded for this tool and version, or a
  /// case fails that an earlier version got right.
  bool isSurprise = false;
  bool isInBaseline = false;
  /// The recorded output was judged, as its tool is not the one under test.
  bool usedRecordedOutput = false;
  Expectation expected;
  Judgement judgement;
  std::vector<std::string> stack;
};

Replayed replay(Sandbox &sandbox, const StoredCase &stored);

/// What to record of `verdict`, or "" if it says nothing of the passes.
llvm::StringRef outcomeOf(Verdict verdict);

} // namespace assay

#endif // ASSAY_REDUCER_REPLAY_REPLAY_H
