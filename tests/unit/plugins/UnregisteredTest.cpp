// LLZK's semantics where its dialects are not registered, as with the output of
// an external tool. Nothing has verified such ops.

#include "oracles/refinement/Refinement.h"
#include "oracles/translate/SemanticsTable.h"

#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class UnregisteredTest : public testing::Test {
protected:
  UnregisteredTest() { context.allowUnregisteredDialects(); }

  /// Runs `body`, which has the felt `%x` (it is 5) and the array `%a` of two
  /// `%x`, and defines the felt `%r`.
  RunResult run(const std::string &body) {
    std::string text = R"(
      !F = !felt.type<"tiny">
      !A = !array.type<2 x !felt.type<"tiny">>
      module attributes {llzk.fields = [#felt.field<"tiny", 7>]} {
        "function.def"() <{function_type = () -> !F, sym_name = "f"}> ({
          %x = "felt.const"() <{value = #felt<const -2 : <"tiny">> : !F}> : () -> !F
          %a = "array.new"(%x, %x) : (!F, !F) -> !A
          %i = "cast.toindex"(%x) : (!F) -> index
      )" + body + R"(
          "function.return"(%r) : (!F) -> ()
        }) : () -> ()
      })";
    auto program = parseSourceString<ModuleOp>(text, &context);
    if (!program)
      return {Verdict::Error};
    llvm::Expected<RunResult> result =
        RefinementChecker(semantics).run(*program, {.entry = "f"});
    return result ? *result
                  : RunResult{Verdict::InvalidIR,
                              llvm::toString(result.takeError())};
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  SemanticsTable semantics = registered<SemanticsTable>();
};

TEST_F(UnregisteredTest, ReadsTypesAndAttributesFromTheirText) {
  RunResult result = run(R"(
    %b = "bool.cmp"(%x, %x) <{predicate = #bool<cmp ge>}> : (!F, !F) -> i1
    %one = "cast.tofelt"(%b) <{overflow = #cast<overflow assert>}> : (i1) -> !F
    %j = "cast.toindex"(%one) : (!F) -> index
    %y = "array.read"(%a, %j) : (!A, index) -> !F
    %r = "felt.mul"(%x, %y) : (!F, !F) -> !F)");
  ASSERT_EQ(result.verdict, Verdict::Tested) << result.reason;
  EXPECT_EQ(result.results, std::vector<std::string>{"4 : ui3"});
}

TEST_F(UnregisteredTest, RefusesMalformedOps) {
  for (const char *op : {
           R"(%m = "felt.add"(%x) : (!F) -> !F)",
           R"(%m = "felt.add"(%i, %i) : (index, index) -> index)",
           R"(%m = "felt.const"() : () -> !F)",
           R"(%m = "bool.cmp"(%x, %x) : (!F, !F) -> i1)",
           R"(%m = "bool.not"(%x) : (!F) -> i1)",
           R"("bool.assert"() : () -> ())",
           R"(%m = "cast.tofelt"(%a) : (!A) -> !F)",
           R"(%m = "cast.toindex"(%i) : (index) -> index)",
           R"(%m = "array.new"(%x) : (!F) -> !A)",
           R"(%m = "array.new"(%i, %i) : (index, index) -> !A)",
           R"(%m = "array.read"() : () -> !F)",
           R"(%m = "array.read"(%a, %i, %i) : (!A, index, index) -> !F)",
           R"(%m = "array.read"(%a, %x) : (!A, !F) -> !F)",
           R"("array.write"(%a) : (!A) -> ())",
           R"("array.write"(%a, %i, %i) : (!A, index, index) -> ())",
           R"(%m = "array.extract"(%a, %i) : (!A, index) -> !A)",
           R"(%m = "array.len"(%x, %i) : (!F, index) -> index)",
           R"("llzk.nondet"() : () -> ())",
           R"("function.call"() : () -> ())",
           R"(%m = "function.call"(%x) <{callee = @f}> : (!F) -> !F)",
       }) {
    RunResult result =
        run(op + std::string("\n%r = \"felt.neg\"(%x) : (!F) -> !F"));
    EXPECT_EQ(result.verdict, Verdict::InvalidIR) << op << result.reason;
  }
}

} // namespace
