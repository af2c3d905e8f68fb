// Laws of the generators that build on linalg chains and loop nests.

#include "fuzz-targets/targets/tiling/Cases.h"
#include "generators/builder/ProgramKind.h"
#include "generators/schedules/PassDrawer.h"

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class TilingGenerators : public testing::Test {
protected:
  TilingGenerators() {
    DialectRegistry dialects;
    registerAllDialects(dialects);
    registerAllExtensions(dialects);
    context.appendDialectRegistry(dialects);
    addTilingGenerators(registry);
    for (const ProgramKind &kind : programKinds())
      registry.add(
          {.name = kind.name.str(),
           .generate = [&kind](Choices &choices, MLIRContext &context) {
             return Case{kind.build(choices, context)};
           }});
  }

  Case generate(const Generator &generator, Choices choices) {
    return generator.generate(choices, context);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  GeneratorRegistry registry;
};

TEST_F(TilingGenerators, ProgramsVerify) {
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 150; ++seed) {
      Case generated = generate(generator, Choices(seed));
      ASSERT_TRUE(succeeded(verify(*generated.program)))
          << generator.name << " " << seed << debugString(*generated.program);
    }
}

TEST_F(TilingGenerators, AnyBytesGiveAProgram) {
  Choices source(1);
  for (const Generator &generator : registry.generators())
    for (std::vector<uint8_t> bytes; bytes.size() < 40;
         bytes.push_back(source.below(256))) {
      Case generated = generate(generator, Choices(bytes));
      ASSERT_TRUE(succeeded(verify(*generated.program)))
          << generator.name << debugString(*generated.program);
    }
}

TEST_F(TilingGenerators, SameChoicesGiveTheSameCase) {
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Case first = generate(generator, Choices(seed));
      Case second = generate(generator, Choices(seed));
      EXPECT_EQ(debugString(*first.program), debugString(*second.program));
      EXPECT_EQ(first.pipeline, second.pipeline);
    }
}

TEST_F(TilingGenerators, EveryKindOfOpAndStepAppears) {
  llvm::StringSet<> names;
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 150; ++seed)
      generate(generator, Choices(seed)).program->walk([&](Operation *op) {
        StringRef name = op->getName().getStringRef();
        name.consume_front("transform.structured.");
        names.insert(name);
        if (name.contains("pooling") || name.contains("conv"))
          names.insert(name.contains("conv") ? "convolution" : "pooling");
        if (name == "linalg.matmul" &&
            cast<ShapedType>(op->getOperand(0).getType()).getRank() == 1)
          names.insert("broadcast matmul");
      });
  for (const char *name : {"linalg.generic",
                           "linalg.matmul",
                           "broadcast matmul",
                           "linalg.reduce",
                           "linalg.index",
                           "pooling",
                           "convolution",
                           "linalg.pack",
                           "linalg.unpack",
                           "linalg.softmax",
                           "tensor.pad",
                           "tensor.expand_shape",
                           "memref.subview",
                           "affine.if",
                           "scf.reduce",
                           "tile_using_for",
                           "tile_using_forall",
                           "fuse",
                           "fuse_into_containing_op",
                           "split",
                           "split_reduction",
                           "tile_reduction_using_for",
                           "tile_reduction_using_forall",
                           "multitile_sizes"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST(Alternatives, EachIsDrawn) {
  llvm::StringSet<> drawn;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Choices choices(seed);
    drawn.insert(drawAlternatives(choices, "a<i64>{x=<1|2>}<|,b>"));
  }
  EXPECT_EQ(drawn.size(), 4U);
  EXPECT_TRUE(drawn.contains("a<i64>{x=1}"));
  EXPECT_TRUE(drawn.contains("a<i64>{x=2},b"));
}

} // namespace
