// TypeLayout against the real thing: MLIR's translation, then LLVM's
// DataLayout.

#include "dialects/llvm/semantics/TypeLayout.h"
#include "dialects/llvm/pieces/SlotTypes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Support/DebugStringHelper.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/Module.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

class TypeLayoutTest : public testing::Test {
protected:
  TypeLayoutTest() {
    context.loadDialect<LLVM::LLVMDialect>();
    registerBuiltinDialectTranslation(context);
    registerLLVMDialectTranslation(context);
  }

  /// Compares random types under the layout of the builder's module.
  void compareWithLLVM(ProgramBuilder &b) {
    llvm::LLVMContext llvmContext;
    auto translated = translateModuleToLLVMIR(b.module(), llvmContext);
    ASSERT_TRUE(translated);
    const llvm::DataLayout &real = translated->getDataLayout();
    LLVM::TypeToLLVMIRTranslator translator(llvmContext);
    TypeLayout layout(b.module());
    ASSERT_EQ(layout.isBigEndian(), real.isBigEndian());

    for (unsigned round = 0; round < 40; ++round) {
      SlotTypes types(b);
      Type type = round % 2 ? types.drawAggregate() : types.drawLeaf();
      SCOPED_TRACE(debugString(type) + " in " + real.getStringRepresentation());
      llvm::Type *twin = translator.translateType(type);
      TypeExtent extent = layout.extentOf(type);
      ASSERT_EQ(extent.storeSize, real.getTypeStoreSize(twin));
      ASSERT_EQ(extent.allocSize, real.getTypeAllocSize(twin));
      ASSERT_EQ(extent.abiAlignment, real.getABITypeAlign(twin).value());
      ASSERT_EQ(extent.preferredAlignment, real.getPrefTypeAlign(twin).value());
      if (auto *record = dyn_cast<llvm::StructType>(twin))
        for (unsigned field = 0; field < numMembers(type); ++field)
          ASSERT_EQ(layout.offsetOf(type, field),
                    real.getStructLayout(record)->getElementOffset(field));
    }
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

TEST_F(TypeLayoutTest, AgreesWithLLVMOnSpecifications) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Choices choices(seed);
    ProgramBuilder b(choices, context);
    drawDataLayout(b);
    compareWithLLVM(b);
  }
}

TEST_F(TypeLayoutTest, AgreesWithLLVMOnStrings) {
  Choices choices(0);
  for (const char *text :
       {"", "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128",
        "E-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
        "e-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8", "e-i16:16:32-a:32"}) {
    for (unsigned round = 0; round < 5; ++round) {
      ProgramBuilder b(choices, context);
      b.module()->setAttr("llvm.data_layout", b.ops.getStringAttr(text));
      compareWithLLVM(b);
    }
  }
}

TEST_F(TypeLayoutTest, HugeAndCircularTypesEndQuickly) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  TypeLayout layout(*module);
  Type type = IntegerType::get(&context, 32);
  for (unsigned depth = 0; depth < 100; ++depth)
    type = LLVM::LLVMStructType::getLiteral(&context, {type, type});
  EXPECT_EQ(layout.extentOf(type).allocSize, TypeExtent::maxSize);

  auto circular = LLVM::LLVMStructType::getIdentified(&context, "circular");
  ASSERT_TRUE(succeeded(circular.setBody({circular}, /*isPacked=*/false)));
  EXPECT_FALSE(layout.extentOf(circular).isSized);
}

} // namespace
