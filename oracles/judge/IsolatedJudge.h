// A Judge in a worker: text goes in, verdicts come out, and nothing that a
// file or a pass does can end the caller.

#ifndef ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H
#define ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H

#include "isolation/SharedMemory.h"
#include "isolation/Worker.h"
#include "oracles/judge/CaseReport.h"
#include "oracles/judge/StepLog.h"

#include "llvm/ADT/StringSet.h"

namespace assay {

struct ResolvedPipeline {
  /// As Runner::anchor() gives it.
  std::string text;
  /// As Toolchain::describe() gives it.
  std::string origin;
};

class IsolatedJudge {
public:
  /// The worker has a copy of `judge`.
  explicit IsolatedJudge(Judge &judge)
      : IsolatedJudge(judge, judge.toolchain().options().limits) {}
  IsolatedJudge(Judge &judge, Limits limits);

  /// A death in the passes is a `crash` or a `hang` if it repeats in a fresh
  /// worker. Any other death is an `error` (reading) or `inconclusive`.
  CaseReport judge(const CaseText &text, const JudgeOptions &options);

  /// The same, but invalid IR costs no fresh worker. Its pass may have written
  /// to stray memory, so a result that matters must be confirmed by judge().
  CaseReport judgeHastily(const CaseText &text, const JudgeOptions &options);

  /// The same for many cases, which is faster in a tool.
  std::vector<CaseReport> judge(llvm::ArrayRef<CaseText> texts,
                                const JudgeOptions &options);

  /// The target gets the liberties of the passes of `source`, if it has any.
  CaseReport compare(const CaseText &source, const Source &target,
                     const JudgeOptions &options);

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

  struct Answer {
    std::vector<CaseReport> reports;
    std::optional<Death> death;
  };

  std::string serve(llvm::StringRef request);
  void replaceWorker();
  Answer callOnce(llvm::StringRef request, size_t cases);
  Answer callUntilSure(llvm::StringRef request, size_t cases, bool isHasty);
  CaseReport resumeAfter(Death death, llvm::StringRef request, bool isHasty);
  std::vector<CaseReport> ask(Question question, llvm::ArrayRef<CaseText> texts,
                              const JudgeOptions &options,
                              bool isHasty = false);

  Judge &inner;
  SharedMemory<StepLog> log;
  Worker worker;
  llvm::StringMap<ResolvedPipeline> resolved;
  /// The keys of the deaths that a fresh worker has repeated.
  llvm::StringSet<> repeatedDeaths;
  /// Cases since the worker was forked.
  unsigned served = 0;
  /// The worker has given invalid IR, which may be all that shows of a stray
  /// write.
  bool mayBeDamaged = false;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H
