// Laws of the generators of the target `cache-removal`.

#include "dialects/enzyme/Preconditions.h"
#include "generators/builder/Generator.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/DebugStringHelper.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class SweepsTest : public testing::Test {
protected:
  SweepsTest() {
    context.loadDialect<affine::AffineDialect, arith::ArithDialect,
                        func::FuncDialect, math::MathDialect,
                        memref::MemRefDialect, scf::SCFDialect,
                        tensor::TensorDialect>();
    context.allowUnregisteredDialects();
  }

  void forEachProgram(const std::string &generators, unsigned count,
                      function_ref<void(ModuleOp)> visit) {
    GeneratorSelection selection = llvm::cantFail(registry.select(generators));
    for (uint64_t seed = 0; seed < count; ++seed) {
      Choices choices(seed);
      visit(*selection.pick(choices).generate(choices, context).program);
    }
  }

  /// How many `scf.for` ops have constant bounds whose span is `wanted`.
  unsigned countRanges(const std::string &generator,
                       function_ref<bool(int64_t span, int64_t step)> wanted) {
    unsigned count = 0;
    forEachProgram(generator, 200, [&](ModuleOp program) {
      program.walk([&](scf::ForOp loop) {
        auto lower = getConstantIntValue(loop.getLowerBound());
        auto upper = getConstantIntValue(loop.getUpperBound());
        auto step = getConstantIntValue(loop.getStep());
        count += lower && upper && step && wanted(*upper - *lower, *step);
      });
    });
    return count;
  }

  /// The broken precondition of a function body, in which PUSH and POP access
  /// one cache, and SET and GET one gradient.
  std::string brokenIn(std::string body) {
    const std::pair<std::string, std::string> macros[] = {
        {"PUSH", R"("enzyme.push"(%c, %x) : (!enzyme.Cache<f64>, f64) -> ())"},
        {"POP", R"("enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64)"},
        {"SET", R"("enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ())"},
        {"GET", R"("enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64)"}};
    for (const auto &[name, text] : macros)
      for (size_t at; (at = body.find(name)) != std::string::npos;)
        body.replace(at, name.size(), text);
    auto program = parseSourceString<ModuleOp>(
        R"(func.func @f(%x: f64, %n: index, %m: index, %p: i1, %q: i1) {
             %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
             %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>)" +
            body + " func.return }",
        &context);
    return program ? findBrokenCachePrecondition(*program).str() : "no parse";
  }

  GeneratorRegistry registry = GeneratorRegistry::bundled();
  MLIRContext context{MLIRContext::Threading::DISABLED};
};

} // namespace

TEST_F(SweepsTest, ProgramsVerifyAndKeepThePreconditions) {
  forEachProgram("cache-removal", 2000, [](ModuleOp program) {
    ASSERT_TRUE(succeeded(verify(program))) << debugString(program);
    ASSERT_EQ(findBrokenCachePrecondition(program).str(), "")
        << debugString(program);
  });
}

TEST_F(SweepsTest, ShapesAppearOnlyWithTheirSwitch) {
  auto uneven = [](int64_t span, int64_t step) { return span % step != 0; };
  auto reversed = [](int64_t span, int64_t) { return span < 0; };
  EXPECT_GT(countRanges("cache-uneven-step", uneven), 0U);
  EXPECT_EQ(countRanges("cache-reversed-range", uneven), 0U);
  EXPECT_GT(countRanges("cache-reversed-range", reversed), 0U);
  EXPECT_EQ(countRanges("cache-uneven-step", reversed), 0U);
}

TEST_F(SweepsTest, DynamicBuffersAppearOnlyWithTheirSwitch) {
  auto countIn = [&](const std::string &generator) {
    unsigned count = 0;
    forEachProgram(generator, 200, [&](ModuleOp program) {
      program.walk([&](memref::AllocOp alloc) {
        count += !alloc.getType().hasStaticShape();
      });
    });
    return count;
  };
  EXPECT_GT(countIn("cache-dynamic-buffer"), 0U);
  EXPECT_EQ(countIn("cache-plain"), 0U);
}

TEST_F(SweepsTest, BrokenPreconditionsAreNamed) {
  const std::pair<const char *, const char *> examples[] = {
      {"affine.for %i = 0 to %n { PUSH } affine.for %i = 0 to %n { POP }", ""},
      {"affine.for %i = 0 to %n { PUSH } affine.for %i = 0 to %m { POP }",
       "a reverse op has another range or condition"},
      {"affine.for %i = 0 to 4 { PUSH } affine.for %i = 1 to 5 { POP }",
       "a reverse loop has another range"},
      {"scf.if %p { PUSH } scf.if %q { POP }",
       "a reverse op has another range or condition"},
      {"scf.if %p { PUSH } POP",
       "a push and its pop are not in mirrored nests"},
      {"scf.if %p { POP } scf.if %p { PUSH }", "a pop comes before its push"},
      {"scf.if %p { PUSH PUSH } scf.if %p { POP }",
       "a cache in a loop or an if has not one push and one pop"},
      {"affine.for %i = 0 to 4 { scf.if %p { PUSH } }"
       "affine.for %i = 0 to 4 { scf.if %p { POP } }",
       "all the pops of a loop are under an if"},
      {"scf.if %p { SET } GET", "a gradient is used before it is set"},
      {"SET scf.execute_region { GET scf.yield }",
       "a handle is used in a region other than a loop or an if"},
      {R"("test.use"(%c) : (!enzyme.Cache<f64>) -> ())",
       "a handle is passed on"},
  };
  for (auto [body, broken] : examples)
    EXPECT_EQ(brokenIn(body), broken) << body;
}
