// Laws of all bundled generators and kinds of program. How the passes and the
// oracles fare on them is tested in tests/generators, where a pass may crash.

#include "fuzz-targets/targets/Targets.h"

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class Generators : public testing::Test {
protected:
  Generators() {
    DialectRegistry dialects;
    registerAllDialects(dialects);
    registerAllExtensions(dialects);
    context.appendDialectRegistry(dialects);
    context.allowUnregisteredDialects();
    for (const ProgramKind &kind : programKinds())
      registry.add({.name = "kind " + kind.name.str(),
                    .generate = [&kind](Choices &choices, MLIRContext &own) {
                      return Case{buildProgram(choices, own, kind.recipe)};
                    }});
  }

  Case generate(const Generator &generator, Choices choices) {
    return generator.generate(choices, context);
  }

  /// The generator of a single pass only repeats the kinds of program.
  static unsigned triesOf(const Generator &generator, unsigned usual) {
    return StringRef(generator.name).contains('/') ? usual / 20 : usual;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  GeneratorRegistry registry = GeneratorRegistry::bundled();
};

TEST_F(Generators, ProgramsVerifyAndHoldEveryKindOfOp) {
  llvm::StringSet<> names;
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < triesOf(generator, 400); ++seed) {
      Case generated = generate(generator, Choices(seed));
      ASSERT_TRUE(succeeded(verify(*generated.program)))
          << generator.name << " " << seed << debugString(*generated.program);
      generated.program->walk([&](Operation *op) {
        StringRef name = op->getName().getStringRef();
        name.consume_front("transform.structured.");
        names.insert(name);
        if (name.contains("pooling") || name.contains(".conv_"))
          names.insert(name.contains("conv") ? "convolution" : "pooling");
        if (name == "linalg.matmul" &&
            cast<ShapedType>(op->getOperand(0).getType()).getRank() == 1)
          names.insert("broadcast-matmul");
      });
    }

  auto leftOut = wordsOf(
      "vector.print vector.vscale vector.scalable.insert "
      "vector.scalable.extract vector.type_cast bufferization.dealloc_tensor");
  for (RegisteredOperationName op : context.getRegisteredOperations())
    if (llvm::is_contained({"vector", "bufferization"},
                           op.getDialectNamespace()))
      EXPECT_NE(names.contains(op.getStringRef()),
                llvm::is_contained(leftOut, op.getStringRef()))
          << op.getStringRef().str();
  for (StringRef name :
       wordsOf("llvm.intr.memset llvm.intr.memset.inline llvm.intr.memcpy "
               "llvm.intr.memcpy.inline llvm.intr.memmove "
               "llvm.intr.lifetime.start llvm.intr.invariant.start "
               "llvm.intr.dbg.declare llvm.intr.dbg.value llvm.addrspacecast "
               "llvm.ptrtoint llvm.atomicrmw llvm.call llvm.invoke llvm.switch "
               "memref.alloca_scope memref.subview memref.copy "
               "memref.get_global memref.dealloc memref.reinterpret_cast "
               "memref.expand_shape memref.realloc memref.view index.ceildivs "
               "index.sizeof "
               "math.fma tensor.parallel_insert_slice tensor.pad "
               "tensor.expand_shape affine.vector_store affine.if complex.div "
               "complex.bitcast scf.reduce linalg.generic linalg.matmul "
               "broadcast-matmul linalg.reduce linalg.index pooling "
               "convolution linalg.pack linalg.unpack linalg.softmax "
               "tile_using_for tile_using_forall fuse fuse_into_containing_op "
               "split split_reduction tile_reduction_using_for "
               "tile_reduction_using_forall multitile_sizes"))
    EXPECT_TRUE(names.contains(name)) << name.str();
}

TEST_F(Generators, AnyBytesGiveTheSameValidCase) {
  Choices source(1);
  for (const Generator &generator : registry.generators())
    for (std::vector<uint8_t> bytes; bytes.size() < triesOf(generator, 80);
         bytes.push_back(source.below(256))) {
      Case first = generate(generator, Choices(bytes));
      Case second = generate(generator, Choices(bytes));
      std::string text = debugString(*first.program);
      ASSERT_TRUE(succeeded(verify(*first.program))) << generator.name << text;
      ASSERT_EQ(text, debugString(*second.program)) << generator.name;
      ASSERT_EQ(first.pipeline, second.pipeline);
    }
}

TEST(Alternatives, EachIsDrawn) {
  llvm::StringSet<> drawn;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Choices choices(seed);
    drawn.insert(choices.alternatives("a<i64>{x=<1|2>}<|,b>"));
  }
  EXPECT_EQ(drawn.size(), 4U);
  EXPECT_TRUE(drawn.contains("a<i64>{x=1}"));
  EXPECT_TRUE(drawn.contains("a<i64>{x=2},b"));
}

} // namespace
