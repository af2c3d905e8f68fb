// Laws of the generator of the target `array`.

#include "generators/builder/Generator.h"
#include "plugins/array/dialects/Dialects.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class ArrayGeneratorTest : public testing::Test {
protected:
  ArrayGeneratorTest() {
    DialectRegistry dialects;
    dialects.insert<scf::SCFDialect>();
    unregistered.appendDialectRegistry(dialects);
    unregistered.allowUnregisteredDialects();
    llzk::registerDialects(dialects);
    registered.appendDialectRegistry(dialects);
  }

  Case generate(Choices choices, MLIRContext &context) {
    GeneratorSelection selection = cantFail(registry.select({"array"}));
    return selection.pick(choices).generate(choices, context);
  }

  static std::string genericText(const Case &generated) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    generated.program.get().print(stream,
                                  OpPrintingFlags().printGenericOpForm());
    return text;
  }

  GeneratorRegistry registry = GeneratorRegistry::bundled();
  MLIRContext registered{MLIRContext::Threading::DISABLED};
  MLIRContext unregistered{MLIRContext::Threading::DISABLED};
};

TEST_F(ArrayGeneratorTest, ProgramsVerifyAndHoldEveryArrayOp) {
  llvm::StringSet<> names;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Case generated = generate(Choices(seed), registered);
    ASSERT_TRUE(succeeded(verify(*generated.program)))
        << genericText(generated);
    generated.program->walk(
        [&](Operation *op) { names.insert(op->getName().getStringRef()); });
  }
  for (const char *name :
       {"array.new", "array.read", "array.write", "array.extract",
        "array.insert", "array.len", "llzk.nondet", "function.call",
        "cast.toindex", "cast.tofelt", "arith.select", "scf.for", "scf.while"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST_F(ArrayGeneratorTest, AnyBytesGiveAProgram) {
  Choices source(1);
  for (std::vector<uint8_t> bytes; bytes.size() < 200;
       bytes.push_back(source.below(256))) {
    Case generated = generate(Choices(bytes), registered);
    ASSERT_TRUE(succeeded(verify(*generated.program)))
        << genericText(generated);
  }
}

TEST_F(ArrayGeneratorTest, TheDialectsNeedNotBeRegistered) {
  for (uint64_t seed = 0; seed < 200; ++seed)
    ASSERT_EQ(genericText(generate(Choices(seed), unregistered)),
              genericText(generate(Choices(seed), registered)));
}

} // namespace
