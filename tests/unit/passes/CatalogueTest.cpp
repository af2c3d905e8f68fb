// Laws of the table of passes, and of judging a pipeline step by step.

#include "passes/catalogue/Catalogue.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "fuzz-targets/targets/Targets.h"
#include "generators/schedules/PassDrawer.h"
#include "oracles/ir/Random.h"
#include "oracles/judge/Judge.h"
#include "passes/pipeline/Pipeline.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

namespace {
using assay::Verdict;

/// Replaces each op named `from` by one named `to`.
struct RenamePass : mlir::PassWrapper<RenamePass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RenamePass)
  RenamePass() = default;
  RenamePass(const RenamePass &other) : PassWrapper(other) {}
  llvm::StringRef getArgument() const override { return "rename"; }

  void runOnOperation() override {
    getOperation()->walk([&](mlir::Operation *op) {
      if (op->getName().getStringRef() != from)
        return;
      mlir::OpBuilder builder(op);
      op->replaceAllUsesWith(
          builder.create(op->getLoc(), builder.getStringAttr(to),
                         op->getOperands(), op->getResultTypes()));
      op->erase();
    });
  }

  Option<std::string> from{*this, "from"}, to{*this, "to"};
};

class Catalogue : public testing::Test {
protected:
  static const assay::Toolchain &toolchain() {
    static const std::unique_ptr<assay::Toolchain> loaded = [] {
      mlir::PassRegistration<RenamePass>();
      return llvm::cantFail(assay::Toolchain::load({}));
    }();
    return *loaded;
  }

  assay::Case caseOf(llvm::StringRef op, std::string pipeline) {
    std::string text = "func.func @f(%a: i8, %b: i8) -> i8 { %0 = " + op.str() +
                       " %a, %b : i8  return %0 : i8 }";
    return {mlir::parseSourceString<mlir::ModuleOp>(text, &judge.context()),
            std::move(pipeline)};
  }

  assay::Judgement byStep(const assay::Case &testCase) {
    return decisive(judge.judge(testCase).judgements);
  }

  assay::Judge judge{toolchain(), {.refinement = {.useSolver = false}}};
  std::vector<assay::RegisteredPass> registered =
      assay::readPassRegistry(toolchain().options());
};

std::string renaming(const std::string &from, const std::string &to) {
  return "rename{from=" + from + " to=" + to + "}";
}

TEST(PassRegistry, OptionsAndTheirValuesAreRead) {
  auto passes = assay::parsePassRegistry(R"(  Passes:
      --second   -   Does more
        --size=<uint>   - A size
        --mode=<value>  - A mode
    =fast   -   Fast
    =slow   -   Slow
        --check   - Checks
      --first   -   Does little
  --other=<value>   - No pass
    =wrong   -   No value of ours
)");
  ASSERT_EQ(passes.size(), 2U);
  EXPECT_EQ(passes[0].description, "Does little");
  ASSERT_EQ(passes[1].options.size(), 3U);
  EXPECT_EQ(passes[1].options[0].type, "uint");
  using Values = std::vector<std::string>;
  EXPECT_EQ(passes[1].options[1].values, (Values{"fast", "slow"}));

  auto axes = optionAxes(
      assay::PassRow{"second"}.with("size=2|4 check= gone=1"), &passes[1]);
  ASSERT_EQ(axes.size(), 3U);
  EXPECT_EQ(axes[0].values, (Values{"2", "4"}));
  EXPECT_EQ(axes[1].values, (Values{"", "fast", "slow"}));
  EXPECT_EQ(axes[2].values, Values{""});
}

TEST_F(Catalogue, RowsNameWhatExists) {
  llvm::StringSet<> named;
  for (const assay::PassRow &row :
       assay::registered<assay::PassTable>().rows()) {
    SCOPED_TRACE(row.names.str());
    for (llvm::StringRef name : assay::wordsOf(row.names))
      EXPECT_TRUE(named.insert(name).second) << name.str();
    if (row.feeds().empty())
      continue;
    for (const assay::Feed &feed : row.feeds())
      EXPECT_EQ(assay::kindsNamed(feed.programs).size(),
                assay::wordsOf(feed.programs).size());
    llvm::StringSet<> options;
    size_t passes = 0;
    for (const assay::RegisteredPass &pass : registered)
      if (assay::findPassRow(pass.name) == &row) {
        ++passes;
        for (const assay::RegisteredOption &option : pass.options)
          options.insert(option.name);
      }
    EXPECT_EQ(passes, assay::wordsOf(row.names).size());
    for (const assay::OptionAxis &axis : optionAxes(row, nullptr))
      EXPECT_TRUE(options.contains(axis.name)) << axis.name;
  }
}

TEST_F(Catalogue, EveryDrawnPipelineCanBeSetUp) {
  assay::GeneratorRegistry registry = generatorsOf(toolchain());
  uint64_t seed = 0;
  for (const assay::Generator &generator : registry.generators())
    for (unsigned left = generator.target == "pipelines" ? 20 : 2; left > 0;
         --left) {
      assay::Choices choices(++seed);
      std::string passes =
          generator.generate(choices, judge.context()).pipeline;
      EXPECT_EQ(llvm::toString(judge.runner().anchor(passes).takeError()), "")
          << generator.name << ": " << passes;
    }
}

TEST_F(Catalogue, GivenOptionsStayAndOthersAreDrawn) {
  assay::PassDrawer drawer(registered);
  llvm::StringSet<> drawn;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    assay::Choices choices(seed);
    drawn.insert(
        drawer.draw(choices, "<|cse>,scf-for-loop-peeling{peel-front=true}"));
  }
  EXPECT_EQ(drawn.size(), 6U);
  EXPECT_TRUE(drawn.contains(
      "cse,scf-for-loop-peeling{peel-front=true skip-partial=false}"));
}

TEST_F(Catalogue, OnlyTheFirstPassOfASequenceHasAPrecondition) {
  assay::PassDrawer drawer;
  for (uint64_t seed = 0; seed < 50; ++seed) {
    assay::Choices choices(seed);
    std::string passes =
        drawer.drawSequence(choices, {"cse", "sccp", "lift-cf-to-scf"}, 5);
    EXPECT_EQ(passes.find(",lift"), std::string::npos) << passes;
  }
}

TEST_F(Catalogue, APassApproximatesOnlyTheOpsThatItsRowNames) {
  std::string ops =
      libertiesOf(caseOf("arith.addi", "math-expand-ops")).approximatedOps();
  EXPECT_TRUE(llvm::StringRef(ops).contains("math.exp2"));
  EXPECT_FALSE(llvm::StringRef(ops).contains("math.round"));
  EXPECT_EQ(libertiesOf(caseOf("arith.addi", "cse")).approximated, 0U);
}

TEST_F(Catalogue, EachLibertyHasItsOwnOptions) {
  assay::Liberties liberties = libertiesOf(caseOf(
      "arith.addi", "convert-vector-to-llvm{vector-contract-lowering=llvmintr "
                    "reassociate-fp-reductions=false}"));
  EXPECT_TRUE(liberties.trustsItsUser);
  EXPECT_FALSE(liberties.reassociates);
  EXPECT_FALSE(libertiesOf(caseOf("arith.addi", "convert-vector-to-llvm"))
                   .trustsItsUser);
}

TEST_F(Catalogue, APassHasTheLibertiesOfThoseThatItRuns) {
  auto approximates = [&](const char *pipeline) {
    return !libertiesOf(caseOf("arith.addi", pipeline))
                .approximatedOps()
                .empty();
  };
  EXPECT_TRUE(approximates("inline{default-pipeline=cse,math-expand-ops}"));
  EXPECT_TRUE(approximates(
      "composite-fixed-point-pass{pipeline='func.func(math-expand-ops)'}"));
  EXPECT_FALSE(approximates("inline{default-pipeline=cse}"));
}

TEST_F(Catalogue, AnOptionMayBeAPromiseOfTheUser) {
  auto trusts = [&](const char *pipeline) {
    return libertiesOf(caseOf("arith.addi", pipeline)).trustsItsUser;
  };
  EXPECT_TRUE(trusts("convert-index-to-llvm{index-bitwidth=16}"));
  EXPECT_FALSE(trusts("convert-index-to-llvm{index-bitwidth=64}"));
  EXPECT_FALSE(trusts("convert-index-to-llvm{index-bitwidth=0}"));
  EXPECT_TRUE(trusts("one-shot-bufferize{check-parallel-regions=false}"));
  EXPECT_FALSE(trusts("one-shot-bufferize{check-parallel-regions=true}"));
  EXPECT_FALSE(trusts("one-shot-bufferize"));
}

TEST_F(Catalogue, AFaultThatALaterStepUndoesIsSeen) {
  assay::Case undone =
      caseOf("arith.andi", "cse," + renaming("arith.andi", "arith.ori") + "," +
                               renaming("arith.ori", "arith.andi"));
  assay::Judgement found = byStep(undone);
  EXPECT_EQ(found.verdict, Verdict::Miscompile);
  EXPECT_EQ(found.pass, "rename");
}

TEST_F(Catalogue, StepsWithoutAMeaningAreSpanned) {
  std::string away =
      "convert-arith-to-llvm," + renaming("llvm.and", "unknown.op");
  EXPECT_EQ(byStep(caseOf("arith.andi", away)).verdict, Verdict::Unsupported);
  for (auto [back, verdict] : {std::pair{"llvm.and", Verdict::Tested},
                               {"llvm.xor", Verdict::Miscompile}})
    EXPECT_EQ(
        byStep(caseOf("arith.andi", away + "," + renaming("unknown.op", back)))
            .verdict,
        verdict);
}

TEST_F(Catalogue, AStepThatFailsLeavesNoChangedProgram) {
  assay::Case failing = caseOf(
      "arith.divsi", "convert-arith-to-llvm,affine-super-vectorize{"
                     "virtual-vector-size=2,2 vectorize-reductions=true}");
  assay::Outcome outcome = judge.judge(
      failing, {{.effort = assay::Effort::Campaign, .useSolver = false}});
  EXPECT_EQ(decisive(outcome.judgements).verdict, Verdict::Declined);
  EXPECT_FALSE(outcome.changed);
}

TEST_F(Catalogue, PipelinesAndTransformOpsHaveTheLibertiesOfTheirPasses) {
  auto of = [&](const char *pipeline) {
    return libertiesOf(caseOf("arith.addi", pipeline));
  };
  EXPECT_TRUE(of("buffer-deallocation-pipeline").copiesReturnedBuffers);
  EXPECT_TRUE(of("test-affine-data-copy").assumesDistinctArguments);
  EXPECT_TRUE(
      of("inline{default-pipeline=affine-scalrep}").assumesDistinctArguments);
  EXPECT_EQ(of("test-loop-unrolling,lower-affine"), assay::Liberties());
  // A pass that another runs has its options, and no others.
  EXPECT_FALSE(of("inline{default-pipeline=one-shot-bufferize}").trustsItsUser);

  auto ofStep = [&](const std::string &step) {
    std::string text = "module attributes {transform.with_named_sequence} { "
                       "transform.named_sequence @__transform_main(%r: "
                       "!transform.any_op) { %0 = transform." +
                       step +
                       " : (!transform.any_op) -> !transform.any_op "
                       "transform.yield } }";
    return libertiesOf(assay::Case{
        mlir::parseSourceString<mlir::ModuleOp>(text, &judge.context()),
        "transform-interpreter"});
  };
  EXPECT_TRUE(ofStep(R"(apply_registered_pass "affine-scalrep" to %r)")
                  .assumesDistinctArguments);
  EXPECT_FALSE(ofStep(R"(apply_registered_pass "one-shot-bufferize" to %r)")
                   .trustsItsUser);
  EXPECT_TRUE(ofStep(R"(apply_registered_pass "one-shot-bufferize" with
      options = {"check-parallel-regions" = false} to %r)")
                  .trustsItsUser);
  EXPECT_TRUE(ofStep("bufferization.one_shot_bufferize %r "
                     "{check_parallel_regions = false}")
                  .trustsItsUser);
  EXPECT_FALSE(ofStep("bufferization.one_shot_bufferize %r").trustsItsUser);
}

/// Wherever a fault stands among right steps, and whatever follows it.
TEST_F(Catalogue, TheFirstWrongStepIsNamed) {
  const std::string right[] = {"cse",
                               renaming("arith.andi", "unknown.op") + "," +
                                   renaming("unknown.op", "arith.andi"),
                               renaming("arith.andi", "llvm.and") + "," +
                                   renaming("llvm.and", "arith.andi"),
                               "convert-index-to-llvm{index-bitwidth=32}"};
  const std::string later[] = {"cse", renaming("arith.ori", "arith.andi"),
                               renaming("arith.ori", "unknown.op"),
                               "convert-arith-to-llvm{index-bitwidth=32}"};
  judge.context().getOrLoadDialect("llvm");
  for (uint64_t seed = 0; seed < 40; ++seed) {
    uint64_t state = seed;
    auto below = [&](uint64_t bound) {
      return assay::core::nextRandom(state) % bound;
    };
    std::string before = "cse";
    for (uint64_t left = below(5); left > 0; --left)
      before += "," + right[below(std::size(right))];
    std::string pipeline = before + "," + renaming("arith.andi", "arith.ori") +
                           "," + later[below(std::size(later))];
    Verdict twin = byStep(caseOf("arith.andi", before)).verdict;
    EXPECT_LE(twin, Verdict::Unchanged) << before;
    assay::Judgement found = byStep(caseOf("arith.andi", pipeline));
    ASSERT_EQ(found.verdict, Verdict::Miscompile) << pipeline;
    EXPECT_EQ(found.step->last, llvm::count(before, ',') + 1U) << pipeline;
    EXPECT_EQ(found.step->first, found.step->last) << pipeline;
  }
}

TEST_F(Catalogue, OnlyKnownPassesAreJudgedByStep) {
  EXPECT_TRUE(assay::hasIndependentSteps("func.func(cse,sccp)"));
  EXPECT_FALSE(assay::hasIndependentSteps("cse,rename"));
  EXPECT_FALSE(assay::hasIndependentSteps(
      "arith-int-range-narrowing{int-bitwidths-supported=8,16}"));
}

} // namespace
