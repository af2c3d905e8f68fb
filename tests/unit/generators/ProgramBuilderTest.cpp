// Laws of the program builder and the shared pieces.

#include "generators/builder/ProgramBuilder.h"
#include "dialects/llvm/pieces/LLVMVocabulary.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

enum class Spelling { Standard, LLVM, LLVMInFunc };

class ProgramBuilderTest : public testing::Test {
protected:
  ProgramBuilderTest() {
    context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                        func::FuncDialect, LLVM::LLVMDialect, scf::SCFDialect,
                        vector::VectorDialect>();
    context.allowUnregisteredDialects();
  }

  /// A program of all the shared pieces, and of `test.value` ops.
  OwningOpRef<ModuleOp> build(Choices choices,
                              Spelling spelling = Spelling::Standard) {
    ProgramBuilder b(choices, context);
    if (spelling != Spelling::Standard)
      speakLLVM(b, spelling == Spelling::LLVMInFunc);
    b.drawTypes();
    if (choices.chance(20))
      b.types.push_back(VectorType::get({3}, b.pickType()));
    if (spelling == Spelling::Standard) {
      if (choices.chance(30))
        b.types.push_back(b.ops.getIndexType());
      b.enableSome("arith");
    }
    b.enableSome("scf");
    b.enableSome("cf");
    b.enableSome("calls");
    b.enable({"value", 20, [](ProgramBuilder &b) {
                b.define(b.compute("test.value", {}, b.pickType()));
                return true;
              }});
    b.fillEntry(20, 20);
    return b.finish();
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

TEST_F(ProgramBuilderTest, ProgramsVerifyInEveryVocabulary) {
  for (Spelling spelling :
       {Spelling::Standard, Spelling::LLVM, Spelling::LLVMInFunc}) {
    for (uint64_t seed = 0; seed < 400; ++seed) {
      OwningOpRef<ModuleOp> program = build(Choices(seed), spelling);
      ASSERT_TRUE(succeeded(verify(*program))) << debugString(*program);
    }
  }
}

TEST_F(ProgramBuilderTest, AnyBytesGiveAProgram) {
  Choices source(1);
  std::vector<uint8_t> bytes;
  while (bytes.size() < 200) {
    OwningOpRef<ModuleOp> program = build(Choices(bytes));
    ASSERT_TRUE(succeeded(verify(*program))) << debugString(*program);
    bytes.push_back(source.below(256));
  }
}

TEST_F(ProgramBuilderTest, SameChoicesGiveTheSameProgram) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    std::string text = debugString(*build(Choices(seed)));
    EXPECT_EQ(text, debugString(*build(Choices(seed))));
    EXPECT_NE(text, debugString(*build(Choices(seed + 1))));
  }
}

TEST_F(ProgramBuilderTest, EveryDefinedValueIsUsed) {
  unsigned seen = 0;
  for (uint64_t seed = 0; seed < 200; ++seed)
    build(Choices(seed))->walk([&](Operation *op) {
      if (op->getName().getStringRef() != "test.value")
        return;
      ++seen;
      EXPECT_FALSE(op->use_empty()) << "seed " << seed;
    });
  EXPECT_GT(seen, 200U);
}

TEST_F(ProgramBuilderTest, EveryKindOfControlFlowAppears) {
  llvm::StringSet<> names;
  for (uint64_t seed = 0; seed < 100; ++seed)
    build(Choices(seed))->walk([&](Operation *op) {
      names.insert(op->getName().getStringRef());
    });
  for (const char *name :
       {"scf.if", "scf.for", "scf.while", "scf.index_switch",
        "scf.execute_region", "cf.br", "cf.cond_br", "cf.switch", "func.call"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST_F(ProgramBuilderTest, AValueLeavesWithItsScope) {
  Choices choices(0);
  ProgramBuilder b(choices, context);
  Type type = b.ops.getI16Type();
  auto hasType = [&](Value value) { return value.getType() == type; };
  Operation *holder = b.create("test.region", {}, {}, {}, 1);
  b.enter(b.addBlock(holder->getRegion(0)));
  Value inner = b.define(b.integer(type, 7));
  EXPECT_EQ(b.find(hasType), inner);
  b.leave();
  EXPECT_FALSE(b.find(hasType));
  Value argument = b.argument(type);
  EXPECT_EQ(b.find(hasType), argument);
  b.endEntry();
}

} // namespace
