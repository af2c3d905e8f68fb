// What tells the faults of passes on stack slots apart.

#include "dialects/llvm/Dialect.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace assay;

static bool hasPadding(LLVM::LLVMStructType record, const DataLayout &layout) {
  uint64_t bytes = 0;
  for (Type member : record.getBody())
    bytes += layout.getTypeSize(member).getKnownMinValue();
  return bytes < layout.getTypeSize(record).getKnownMinValue();
}

/// A reduction takes the padding out of a slot, unless the fault lies in it.
static bool hasPaddedSlot(ModuleOp program) {
  DataLayout layout(program);
  bool isPadded = false;
  program.walk([&](LLVM::AllocaOp slot) {
    slot.getElemType().walk([&](LLVM::LLVMStructType record) {
      isPadded |= record.getBody().size() > 1 && hasPadding(record, layout);
    });
  });
  return isPadded;
}

/// A program with stack slots needs some way to fill a slot, to reach it and to
/// see its value. So only the first of these kinds that it has counts.
static void dropCompanions(Shape &shape) {
  for (StringRef telling : {"llvm.intr.dbg", "memory copy", "memory fill"})
    if (llvm::any_of(
            shape, [&](StringRef kind) { return kind.starts_with(telling); })) {
      shape = {telling.str()};
      return;
    }
}

void assay::addLLVMSignatures(ShapeTable &shapes) {
  shapes.typeTraits.push_back([](Type type, Shape &shape) {
    if (auto record = dyn_cast<LLVM::LLVMStructType>(type);
        record && record.isPacked())
      shape.insert("packed struct");
  });
  shapes.focuses.push_back([](ModuleOp program, Shape &shape) {
    dropCompanions(shape);
    if (shape.contains("memory copy") && hasPaddedSlot(program))
      shape.insert("padding");
  });
}
