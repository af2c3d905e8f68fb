// Runs a case's passes and judges the result. Every command goes through here.
// A pass may end the process, so use a Judge in a worker; IsolatedJudge does.

#ifndef ASSAY_ORACLES_JUDGE_JUDGE_H
#define ASSAY_ORACLES_JUDGE_JUDGE_H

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
  /// A pipeline that lowers both sides before they are compared.
  std::string lowerWith;
  /// Also ask the oracles of oracles/structure.
  bool checksStructure = false;
  Stepping stepping = Stepping::ByEffort;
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
  Judge(const Toolchain &toolchain, JudgeOptions options);
  ~Judge();

  /// Runs and judges `testCase`, which must belong to context().
  Outcome judge(const Case &testCase);

  /// The same for Runner::batchSize() cases or so, which is faster in a tool.
  /// `prepare` gets the index of each case just before it is judged.
  std::vector<Outcome> judge(llvm::ArrayRef<Case> cases,
                             llvm::function_ref<void(size_t)> prepare = {});

  /// Judges a given pair. Never empty.
  std::vector<Judgement> compare(mlir::ModuleOp source, mlir::ModuleOp target);

  /// The same for the input and the output of passes that take `liberties`,
  /// under other options.
  std::vector<Judgement> compare(mlir::ModuleOp source, mlir::ModuleOp target,
                                 const Liberties &liberties,
                                 RefinementOptions refinement);

  /// The options, with what `testCase` asks for where they leave it open.
  RefinementOptions optionsFor(const Case &testCase) const;

  const Toolchain &toolchain() const { return compiler; }
  mlir::MLIRContext &context() { return *ownContext; }
  Runner &runner() { return *ownRunner; }
  RefinementChecker &checker() { return *ownChecker; }
  /// For the stacks of its workers. There is one, as it is slow to start.
  Symbolizer &symbolizer() { return *ownSymbolizer; }

  /// May be changed between cases.
  JudgeOptions options;
  /// Where a worker that judges a single case notes its progress, or null.
  StepLog *log = nullptr;

private:
  bool startsInOneRun(const Case &testCase) const;
  bool needsSteps(const Case &testCase, const Outcome &ofOneRun) const;
  Outcome conclude(const Case &testCase, PassRun run);
  std::vector<Judgement> refine(mlir::ModuleOp source, mlir::ModuleOp target,
                                const RefinementOptions &refinement);

  const Toolchain &compiler;
  std::unique_ptr<mlir::MLIRContext> ownContext;
  std::unique_ptr<Runner> ownRunner;
  std::unique_ptr<SemanticsTable> semantics;
  std::unique_ptr<RefinementChecker> ownChecker;
  std::unique_ptr<Symbolizer> ownSymbolizer;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_JUDGE_H
