// Runs a case's passes and judges the result. Every command goes through here.
// A pass may end the process, so use a Judge in a worker; IsolatedJudge does.

#ifndef ASSAY_ORACLES_JUDGE_JUDGE_H
#define ASSAY_ORACLES_JUDGE_JUDGE_H

#include "oracles/judge/UserLowering.h"
#include "oracles/refinement/Refinement.h"
#include "oracles/verdict/Verdict.h"
#include "passes/input/CaseText.h"
#include "passes/runners/Toolchain.h"

namespace assay {

class StepLog;
class Symbolizer;
struct Liberties;

/// When the steps of a case are judged one by one.
enum class Stepping : uint8_t {
  /// Always for a user's file. A campaign first judges the whole, where no step
  /// has a liberty that could excuse another, and that mostly settles it.
  ByEffort,
  Always,
  Never,
};

struct JudgeOptions {
  RefinementOptions refinement;
  /// How both sides get their meaning. Only that of a judge's defaults counts.
  LoweringOptions lowering;
  /// Also ask the oracles of Structure.h.
  bool checksStructure = false;
  /// Those also report the ops of MLIR's own dialects that do not survive a
  /// copy.
  bool checksOpsOfMLIR = true;
  Stepping stepping = Stepping::ByEffort;
  /// See Runner::forgetPasses().
  bool startsAfresh = false;
  /// The table of passes lacks one of the case.
  bool hasUnknownPass = false;

  /// These, with what `testCase` asks for where they leave it open.
  JudgeOptions forCase(const Case &testCase) const;
};

/// The judgement that speaks for a case: a finding if there is one, else an
/// error, else the weakest about a changed function. There must be one.
const Judgement &decisive(llvm::ArrayRef<Judgement> judgements);

/// The verdict on a run that is not Done.
Judgement judgementOfFailure(const PassRun &run);

struct Outcome {
  /// One a function, or one for the module. Never empty. Where a pass fails
  /// after a wrong step, the findings of functions, then that of the module.
  std::vector<Judgement> judgements;
  /// The passes gave valid output that differs from their input.
  bool changed = false;
  /// The output, or that of the first wrong step, and what else the runner has
  /// to say.
  PassRun run;
};

class Judge {
public:
  Judge(const Toolchain &toolchain, JudgeOptions defaults);
  ~Judge();

  /// Runs and judges `testCase`, which must belong to context().
  Outcome judge(const Case &testCase, const JudgeOptions &options);
  Outcome judge(const Case &testCase) { return judge(testCase, defaults); }

  /// Gets the index of a case whose passes have run, and options to adjust for
  /// its comparisons.
  using Prepare = llvm::function_ref<void(size_t, JudgeOptions &)>;

  /// The same for Runner::batchSize() cases or so, which is faster in a tool.
  std::vector<Outcome> judge(llvm::ArrayRef<Case> cases,
                             const JudgeOptions &options, Prepare prepare = {});

  /// Judges the input and the output of passes that take `liberties`. Never
  /// empty.
  std::vector<Judgement> compare(mlir::ModuleOp source, mlir::ModuleOp target,
                                 const Liberties &liberties,
                                 JudgeOptions options);

  const Toolchain &toolchain() const { return compiler; }
  mlir::MLIRContext &context() { return *ownContext; }
  Runner &runner() const { return *ownRunner; }
  UserLowering &lowering() { return *ownLowering; }
  RefinementChecker &checker() { return *ownChecker; }
  /// For the stacks of its workers. There is one, as it is slow to start.
  Symbolizer &symbolizer() { return *ownSymbolizer; }

  /// What the command asks for. A caller that wants others passes a copy.
  const JudgeOptions defaults;
  /// Where a worker that judges a single case notes its progress, or null.
  StepLog *log = nullptr;

private:
  Outcome conclude(const Case &testCase, PassRun run,
                   const JudgeOptions &options);
  std::vector<Judgement> refine(mlir::ModuleOp source, mlir::ModuleOp target,
                                const JudgeOptions &options);

  const Toolchain &compiler;
  std::unique_ptr<mlir::MLIRContext> ownContext;
  std::unique_ptr<Runner> ownRunner;
  std::unique_ptr<UserLowering> ownLowering;
  std::unique_ptr<SemanticsTable> semantics;
  std::unique_ptr<RefinementChecker> ownChecker;
  std::unique_ptr<Symbolizer> ownSymbolizer;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_JUDGE_H
