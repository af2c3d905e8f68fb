#include "generators/mutation/SeedExamination.h"

#include "generators/mutation/SeedProgram.h"
#include "oracles/judge/Judge.h"
#include "passes/ir/AnyFunction.h"
#include "passes/ir/Surgery.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

static uint32_t bitOfFunction(llvm::StringRef name) {
  return 1U << llvm::xxh3_64bits(name) % 28;
}

llvm::SmallVector<mlir::Operation *>
assay::soundEntriesOf(mlir::ModuleOp program, Examination examination) {
  llvm::SmallVector<mlir::Operation *> entries = entriesOf(program);
  llvm::erase_if(entries, [&](mlir::Operation *entry) {
    return examination.failingFunctions & bitOfFunction(symbolName(entry));
  });
  return entries;
}

Fitness assay::examineProgram(mlir::ModuleOp program, Judge &judge) {
  if (!program)
    return Fitness::Unparsed;
  bool hasFunction = false, lacksDialect = false;
  program.walk([&](mlir::Operation *op) {
    hasFunction |= static_cast<bool>(AnyFunction::from(op));
    lacksDialect |=
        op->getName().getDialectNamespace() == "test" && !op->isRegistered();
  });
  if (!hasFunction)
    return Fitness::NoFunction;
  // Passes that count on those ops' traits would fail for no fault of theirs.
  if (lacksDialect && judge.runner().lacksDialect("test"))
    return Fitness::NeedsTestDialect;
  return Fitness::Sound;
}

Examination assay::examinePasses(mlir::ModuleOp program, const Case &passes,
                                 Judge &judge) {
  if (passes.pipeline.empty() ||
      llvm::errorToBool(judge.runner().anchor(passes.pipeline).takeError()))
    return {Fitness::NeedsPass};
  JudgeOptions options = judge.defaults;
  options.refinement.effort = Effort::Campaign;
  options.refinement.useSolver = false;
  options.refinement.seed = 0;
  options.refinement.native = NativeUse::Off;
  options.stepping = Stepping::ByEffort;
  Examination result{Fitness::Sound};
  for (const Judgement &judgement :
       judge
           .judge({program.clone(), passes.pipeline, passes.allowReassociation},
                  options)
           .judgements) {
    if (judgement.verdict == Verdict::Error)
      return {Fitness::NeedsPass};
    if (!isFinding(judgement.verdict))
      continue;
    if (judgement.function.empty())
      return {Fitness::Failing};
    result.failingFunctions |= bitOfFunction(judgement.function);
    result.fitness = Fitness::PartlyFailing;
  }
  if (result.fails() && soundEntriesOf(program, result).empty())
    return {Fitness::Failing};
  return result;
}

llvm::StringRef assay::reasonToSkip(Fitness fitness) {
  static constexpr std::array<llvm::StringLiteral, 6> reasons = {
      "",
      "does not parse",
      "defines no function",
      "needs MLIR's test dialect (--opt mlir-opt)",
      "needs passes or options that are not here",
      "too costly to judge"};
  return reasons[static_cast<size_t>(fitness)];
}
