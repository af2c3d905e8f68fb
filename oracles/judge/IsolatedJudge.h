// A Judge in a worker: text goes in, verdicts come out, and nothing that a
// file or a pass does can end the caller.

#ifndef ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H
#define ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H

#include "isolation/SharedMemory.h"
#include "isolation/Worker.h"
#include "oracles/judge/Questions.h"
#include "oracles/judge/StepLog.h"

#include "llvm/ADT/StringMap.h"

namespace assay {

enum class Patience {
  /// The user's limits.
  Full,
  /// Tight limits. An edit can make a pass loop or hoard memory, and waiting
  /// for that would cost more than all the rest of a reduction.
  Short,
  /// Those, and one process for all invalid IR. A failure may then be an
  /// illusion: a pass that is only slow, or an earlier stray write.
  Hasty,
};

/// A dialect registers how the types begin that a context keeps by name. A
/// later case could not define its own type of that name.
struct NamedTypes {
  std::vector<llvm::StringRef> prefixes;
};

class IsolatedJudge {
public:
  /// The worker has a copy of `judge`.
  explicit IsolatedJudge(Judge &judge) : inner(judge) {}

  /// A death in the passes is a `crash` or a `hang`. Any other death is an
  /// `error` (reading) or `inconclusive`.
  CaseReport judge(const CaseText &text, const JudgeOptions &options,
                   Patience patience = Patience::Full);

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

  /// Fails if the lowering or a library of the judge cannot be used.
  llvm::Error checkLowering();

  CaseReport explain(const Death &death);

  /// As Worker::onWait.
  void watch(std::function<void(const std::string &)> onWait) {
    worker.onWait = std::move(onWait);
  }

private:
  template <typename Question, typename... Arguments>
  auto ask(Patience patience, Question question, const Arguments &...arguments);
  Reply<std::vector<CaseReport>> askToJudge(llvm::ArrayRef<CaseText> texts,
                                            const JudgeOptions &options,
                                            Patience patience);
  void complete(const CaseText &text, CaseReport &report);

  Judge &inner;
  SharedMemory<StepLog> log;
  Worker worker;
  bool wasHasty = false;
  llvm::StringMap<ResolvedPipeline> resolved;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_ISOLATEDJUDGE_H
