// Faults that are planted in the semantics, which only native execution sees.

#include "oracles/native/NativeOracle.h"
#include "oracles/translate/Translator.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace assay;

namespace {
class NativeAudit : public testing::Test {
protected:
  NativeAudit() {
    mlir::DialectRegistry registry;
    mlir::registerAllDialects(registry);
    mlir::registerAllExtensions(registry);
    context.appendDialectRegistry(registry);
  }

  /// Makes the interpreter subtract where `op` adds.
  void plantFault(llvm::StringRef op) {
    table.binary(op, [](Translator &, mlir::Operation *, Scalar a, Scalar b) {
      return a - b;
    });
  }

  /// Each side is one op on the arguments `%a` and `%b`.
  Judgement judge(const std::string &source, const std::string &target) {
    auto parse = [&](const std::string &op) {
      return mlir::parseSourceString<mlir::ModuleOp>(
          "func.func @f(%a: i8, %b: i8) -> i8 { %0 = " + op +
              " : i8 return %0 : i8 }",
          &context);
    };
    return RefinementChecker(table, makeNativeOracle({}))
        .check(*parse(source), *parse(target),
               {.useSolver = false,
                .judgesUnchanged = true,
                .native = NativeUse::All})
        .front();
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  SemanticsTable table = registered<SemanticsTable>();
};
} // namespace

TEST_F(NativeAudit, AgreesWithRightSemantics) {
  Judgement judgement = judge("arith.addi %a, %b", "llvm.add %b, %a");
  EXPECT_EQ(judgement.verdict, Verdict::Tested);
  ASSERT_TRUE(judgement.native);
  EXPECT_EQ(judgement.native->status, NativeOpinion::Agrees);
}

TEST_F(NativeAudit, NamesTheStepAtWhichTheMeaningChanges) {
  plantFault("arith.addi");
  Judgement judgement = judge("arith.addi %a, %b", "arith.addi %a, %b");
  EXPECT_EQ(judgement.verdict, Verdict::Tested);
  ASSERT_TRUE(judgement.native);
  EXPECT_EQ(judgement.native->status, NativeOpinion::LoweringFault);
  EXPECT_NE(judgement.native->detail.find("convert-to-llvm"),
            std::string::npos);
}

TEST_F(NativeAudit, SeesAFaultThatNoStepExplains) {
  plantFault("llvm.add");
  Judgement judgement = judge("llvm.add %a, %b", "llvm.add %a, %b");
  EXPECT_EQ(judgement.verdict, Verdict::Tested);
  ASSERT_TRUE(judgement.native);
  EXPECT_EQ(judgement.native->status, NativeOpinion::Disagrees);
}

TEST_F(NativeAudit, ContradictsAFalseAlarmOnEitherSide) {
  plantFault("llvm.add");
  for (auto [source, target, side] :
       {std::tuple{"llvm.add %a, %b", "arith.addi %a, %b", "the source"},
        {"arith.addi %a, %b", "llvm.add %a, %b", "the target"}}) {
    Judgement judgement = judge(source, target);
    EXPECT_EQ(judgement.verdict, Verdict::Miscompile);
    ASSERT_TRUE(judgement.native);
    EXPECT_EQ(judgement.native->status, NativeOpinion::Contradicted);
    EXPECT_TRUE(judgement.native->detail.starts_with(side));
  }
}
