// Laws of refinement, on the programs of every generator.

#include "generators/builder/Generator.h"
#include "oracles/refinement/Refinement.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/runners/Toolchain.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {
class RefinementLaws : public testing::Test {
protected:
  void forEachCase(uint64_t seeds,
                   function_ref<void(ModuleOp, uint64_t)> visit) {
    // Many generators share their kinds of program, so they share the seeds.
    constexpr uint64_t sharers = 6;
    for (auto [number, generator] : llvm::enumerate(registry.generators()))
      for (uint64_t seed = number % sharers; seed < seeds; seed += sharers) {
        SCOPED_TRACE(generator.name + " seed " + std::to_string(seed));
        Choices choices(seed);
        visit(*generator.generate(choices, *context).program, seed);
      }
  }

  Judgement judge(ModuleOp source, ModuleOp target, bool useSolver,
                  std::vector<std::string> arguments = {}) {
    RefinementOptions options;
    options.effort = Effort::Campaign;
    options.useSolver = useSolver;
    options.judgesUnchanged = true;
    options.entry = "f";
    options.arguments = std::move(arguments);
    return checker.check(source, target, options).front();
  }

  static const Toolchain &toolchain() {
    static const std::unique_ptr<Toolchain> loaded =
        llvm::cantFail(Toolchain::load({}));
    return *loaded;
  }

  std::unique_ptr<MLIRContext> context = toolchain().makeContext();
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  SemanticsTable semantics = registered<SemanticsTable>();
  RefinementChecker checker{semantics};
};
} // namespace

TEST_F(RefinementLaws, AProgramRefinesItself) {
  unsigned cases = 0, judged = 0;
  forEachCase(24, [&](ModuleOp program, uint64_t seed) {
    Judgement judgement = judge(program, program, /*useSolver=*/seed < 2);
    EXPECT_FALSE(isFinding(judgement.verdict)) << judgement.reason;
    EXPECT_NE(judgement.verdict, Verdict::Error) << judgement.reason;
    ++cases;
    judged += isJudged(judgement.verdict);
  });
  EXPECT_GT(judged, cases * 8 / 10);
}

TEST_F(RefinementLaws, AWitnessReadsBackAsArguments) {
  unsigned witnesses = 0;
  forEachCase(12, [&](ModuleOp program, uint64_t) {
    OwningOpRef<ModuleOp> mutant = program.clone();
    mutant->walk([](arith::SubIOp difference) {
      difference->setOperands({difference.getRhs(), difference.getLhs()});
    });
    Judgement first = judge(program, *mutant, false);
    // Such a witness needs more than its arguments.
    if (!first.witness || first.witness->arguments.empty() ||
        StringRef(first.reason).contains(", given "))
      return;
    ++witnesses;
    Judgement again = judge(program, *mutant, false, first.witness->arguments);
    ASSERT_TRUE(again.witness) << again.reason;
    EXPECT_EQ(again.witness->arguments, first.witness->arguments);
  });
  EXPECT_GT(witnesses, 10U);
}
