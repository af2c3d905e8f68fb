// Laws of the programs that are made of vectors, containers and complex
// numbers, and of the schedules that rewrite them.

#include "fuzz-targets/targets/Programs.h"
#include "fuzz-targets/targets/Schedules.h"

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class ShapedPrograms : public testing::Test {
protected:
  ShapedPrograms() {
    DialectRegistry dialects;
    registerAllDialects(dialects);
    registerAllExtensions(dialects);
    context.appendDialectRegistry(dialects);
  }

  OwningOpRef<ModuleOp> build(programs::Kind kind, Choices choices) {
    ProgramBuilder b(choices, context);
    kind(b);
    return b.finish();
  }

  static constexpr programs::Kind kinds[] = {programs::vectors,
                                             programs::vectorTransfers,
                                             programs::memrefViews,
                                             programs::narrowBuffers,
                                             programs::tensorViews,
                                             programs::explicitBuffers,
                                             programs::ownedBuffers,
                                             programs::deallocations,
                                             programs::relayoutChain,
                                             programs::complexArithmetic,
                                             programs::contractionSums,
                                             programs::affineAccesses,
                                             programs::mixed};

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

TEST_F(ShapedPrograms, VerifyAndHoldEveryOp) {
  llvm::StringSet<> names;
  for (auto [number, kind] : llvm::enumerate(kinds))
    for (uint64_t seed = 0; seed < 400; ++seed) {
      OwningOpRef<ModuleOp> program = build(kind, Choices(seed));
      EXPECT_TRUE(succeeded(verify(*program))) << number << " " << seed;
      program->walk(
          [&](Operation *op) { names.insert(op->getName().getStringRef()); });
    }
  const StringRef leftOut[] = {
      "vector.print",           "vector.vscale",
      "vector.scalable.insert", "vector.scalable.extract",
      "vector.type_cast",       "bufferization.dealloc_tensor"};
  for (RegisteredOperationName op : context.getRegisteredOperations())
    if (llvm::is_contained({"vector", "bufferization"},
                           op.getDialectNamespace()))
      EXPECT_NE(names.contains(op.getStringRef()),
                llvm::is_contained(leftOut, op.getStringRef()))
          << op.getStringRef().str();
  for (const char *name :
       {"memref.reinterpret_cast", "memref.expand_shape", "memref.realloc",
        "memref.view", "tensor.parallel_insert_slice", "affine.vector_store",
        "complex.div", "complex.bitcast"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST_F(ShapedPrograms, AnyBytesGiveTheSameValidProgram) {
  Choices source(1);
  for (programs::Kind kind : kinds)
    for (std::vector<uint8_t> bytes; bytes.size() < 60;
         bytes.push_back(source.below(256))) {
      OwningOpRef<ModuleOp> program = build(kind, Choices(bytes));
      ASSERT_TRUE(succeeded(verify(*program))) << debugString(*program);
      ASSERT_EQ(debugString(*program),
                debugString(*build(kind, Choices(bytes))));
    }
}

TEST_F(ShapedPrograms, SchedulesVerify) {
  GeneratorRegistry registry;
  addScheduleGenerators(registry);
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < 25; ++seed) {
      Choices choices(seed);
      EXPECT_TRUE(
          succeeded(verify(*generator.generate(choices, context).program)))
          << generator.name << " " << seed;
    }
}

} // namespace
