// Compares the programs of one case with each other: each pair once, when it is
// needed, under the liberties of the steps between. Private to this folder.

#ifndef ASSAY_ORACLES_JUDGE_COMPARISONS_H
#define ASSAY_ORACLES_JUDGE_COMPARISONS_H

#include "oracles/judge/Stages.h"

#include <map>

namespace assay {

inline bool isUndecided(Verdict verdict) {
  return verdict >= Verdict::Undefined && verdict <= Verdict::Inconclusive;
}

/// Two programs of a case: 0 is the source, N the output of the Nth change, and
/// one more is `Stages::otherOutput`.
struct Span {
  size_t from, to;
  /// With a campaign's effort, which is only good for a finding.
  bool isQuick = false;

  auto operator<=>(const Span &) const = default;
};

struct Comparison {
  /// Null if `function` is none of those that the first program offers.
  const Judgement *find(llvm::StringRef function) const;
  bool isOfWholeModule() const {
    return judgements.size() == 1 && judgements.front().function.empty();
  }

  /// A finding, and a verdict that decides nothing, has its step.
  std::vector<Judgement> judgements;
  llvm::StringMap<size_t> numbers;
};

class Comparisons {
public:
  Comparisons(Judge &judge, const Case &testCase, const Stages &stages,
              const JudgeOptions &options)
      : judge(judge), testCase(testCase), stages(stages),
        given(options.forCase(testCase)) {}

  const Comparison &of(Span span);
  const std::map<Span, Comparison> &madeSoFar() const { return made; }

  size_t numChanges() const { return stages.changes.size(); }
  /// The number of the program that the pipeline gives.
  size_t output() const { return numChanges() + (stages.otherOutput ? 1 : 0); }
  mlir::ModuleOp program(size_t number) const;
  /// Of the step that follows a program.
  const Liberties &libertiesAfter(size_t number) const {
    return stages.changes[number].liberties;
  }
  const RefinementOptions &options() const { return given.refinement; }

private:
  std::vector<Judgement> compare(Span span);
  std::optional<Step> stepOf(Span span) const;

  Judge &judge;
  const Case &testCase;
  const Stages &stages;
  JudgeOptions given;
  std::map<Span, Comparison> made;
  bool hasMetFinding = false;
  /// A comparison has ended a worker, and the later ones would fare no better.
  bool hasGivenUp = false;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_COMPARISONS_H
