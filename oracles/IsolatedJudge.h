// A Judge in a worker: text goes in, verdicts come out, and nothing that a
// file or a pass does can end the caller.

#ifndef ASSAY_ORACLES_ISOLATEDJUDGE_H
#define ASSAY_ORACLES_ISOLATEDJUDGE_H

#include "isolation/Symbolizer.h"
#include "isolation/Worker.h"
#include "oracles/Judge.h"

#include "llvm/ADT/StringSet.h"

namespace assay {

struct CaseReport {
  /// One a function, or one for the module. Never empty.
  std::vector<Judgement> judgements;
  bool changed = false;
  /// What the passes gave, if there is a finding and they gave anything.
  std::string output;
  /// The functions on the stack at a crash or a hang, innermost first.
  std::vector<std::string> stack;
};

inline auto wireFields(Witness &witness) {
  auto &[arguments, expected, actual, difference] = witness;
  return std::tie(arguments, expected, actual, difference);
}

inline auto wireFields(NativeOpinion &opinion) {
  return std::tie(opinion.status, opinion.detail);
}

inline auto wireFields(Judgement &judgement) {
  auto &[verdict, function, line, pass, reason, bounds, assumptions, inputs,
         symptom, witness, native] = judgement;
  return std::tie(verdict, function, line, pass, reason, bounds, assumptions,
                  inputs, symptom, witness, native);
}

inline auto wireFields(CaseReport &report) {
  auto &[judgements, changed, output, stack] = report;
  return std::tie(judgements, changed, output, stack);
}

CaseReport reportOf(Outcome outcome);

struct ResolvedPipeline {
  /// As Runner::anchor() gives it.
  std::string text;
  /// As Toolchain::describe() gives it.
  std::string origin;
};

class IsolatedJudge {
public:
  /// The worker has a copy of `judge`. Each call uses the options that `judge`
  /// has at that time.
  explicit IsolatedJudge(Judge &judge)
      : IsolatedJudge(judge, judge.toolchain().options().limits) {}
  IsolatedJudge(Judge &judge, Limits limits);

  /// A death in the passes is a `crash` or a `hang` if it repeats in a fresh
  /// worker. Any other death is an `error` (reading) or `inconclusive`.
  CaseReport judge(const CaseText &text);

  /// The same for many cases, which is faster in a tool.
  std::vector<CaseReport> judge(llvm::ArrayRef<CaseText> texts);

  CaseReport compare(const Source &source, const Source &target);

  /// The program of `text`, with its schedule, in the context of the judge. A
  /// worker reads it first, so bad input is an error and never a crash.
  llvm::Expected<Case> load(const CaseText &text);

  /// Interprets the function, and takes the arguments, that the options name.
  /// Bad input gives the verdict Error.
  RunResult interpret(const Source &program);

  /// Fails on bad syntax, and on an unknown pass or option.
  llvm::Expected<ResolvedPipeline> resolve(llvm::StringRef pipeline);

  /// The report for a death that has been seen to repeat.
  CaseReport explain(const Death &death);

private:
  enum class Question : uint8_t;

  bool deservesSecondTry(const Death &death) const;
  std::string serve(llvm::StringRef request);
  std::vector<CaseReport> ask(Question question,
                              llvm::ArrayRef<CaseText> texts);

  Judge &inner;
  Worker worker;
  Symbolizer symbolizer;
  llvm::StringMap<ResolvedPipeline> resolved;
  /// The keys of the deaths that a fresh worker has repeated.
  llvm::StringSet<> repeatedDeaths;
  /// Cases since the worker was forked.
  unsigned served = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_ISOLATEDJUDGE_H
