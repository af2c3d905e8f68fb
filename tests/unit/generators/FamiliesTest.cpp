// Laws of the programs that are made of the shared pieces. How the passes and
// the oracles fare on them is tested in tests/generators, where a pass may
// crash.

#include "fuzz-targets/targets/Scalar.h"
#include "fuzz-targets/targets/Slots.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class FamiliesTest : public testing::Test {
protected:
  FamiliesTest() {
    context.loadDialect<cf::ControlFlowDialect, func::FuncDialect,
                        index::IndexDialect, math::MathDialect,
                        affine::AffineDialect, memref::MemRefDialect,
                        scf::SCFDialect, vector::VectorDialect>();
    addSlotGenerators(registry);
    addScalarGenerators(registry);
  }

  OwningOpRef<ModuleOp> build(const Generator &generator, Choices choices) {
    return generator.generate(choices, context).program;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  GeneratorRegistry registry;
};

TEST_F(FamiliesTest, ProgramsVerify) {
  for (const Generator &generator : registry.generators()) {
    for (uint64_t seed = 0; seed < 500; ++seed) {
      OwningOpRef<ModuleOp> program = build(generator, Choices(seed));
      ASSERT_TRUE(succeeded(verify(*program))) << debugString(*program);
    }
  }
}

TEST_F(FamiliesTest, AnyBytesGiveAProgram) {
  Choices source(1);
  for (std::vector<uint8_t> bytes; bytes.size() < 120;
       bytes.push_back(source.below(256))) {
    for (const Generator &generator : registry.generators()) {
      OwningOpRef<ModuleOp> program = build(generator, Choices(bytes));
      ASSERT_TRUE(succeeded(verify(*program))) << debugString(*program);
    }
  }
}

TEST_F(FamiliesTest, SameChoicesGiveTheSameProgram) {
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 20; ++seed)
      EXPECT_EQ(debugString(*build(generator, Choices(seed))),
                debugString(*build(generator, Choices(seed))));
}

TEST_F(FamiliesTest, EveryKindOfUseAppears) {
  llvm::StringSet<> names;
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 250; ++seed)
      build(generator, Choices(seed))->walk([&](Operation *op) {
        names.insert(op->getName().getStringRef());
      });
  for (const char *name : {"llvm.intr.memset",
                           "llvm.intr.memset.inline",
                           "llvm.intr.memcpy",
                           "llvm.intr.memcpy.inline",
                           "llvm.intr.memmove",
                           "llvm.intr.lifetime.start",
                           "llvm.intr.invariant.start",
                           "llvm.intr.dbg.declare",
                           "llvm.intr.dbg.value",
                           "llvm.addrspacecast",
                           "llvm.ptrtoint",
                           "llvm.atomicrmw",
                           "llvm.call",
                           "llvm.invoke",
                           "llvm.switch",
                           "memref.alloca_scope",
                           "memref.subview",
                           "memref.copy",
                           "memref.get_global",
                           "memref.dealloc",
                           "index.ceildivs",
                           "math.fma"})
    EXPECT_TRUE(names.contains(name)) << name;
}

} // namespace
