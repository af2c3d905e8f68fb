// The `llvm` dialect's stack, and its memory intrinsics.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Aliasing.h"
#include "dialects/llvm/promises/Attributes.h"
#include "dialects/llvm/promises/Values.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/outside/SharedAccesses.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

/// Strips the ops that name an address without moving it.
static Value sameAddressAs(Value pointer) {
  Operation *op = pointer.getDefiningOp();
  auto step = dyn_cast_or_null<LLVM::GEPOp>(op);
  bool stays =
      step ? llvm::all_of(step.getRawConstantIndices(),
                          [](int32_t index) { return index == 0; })
           : isa_and_nonnull<LLVM::BitcastOp, LLVM::AddrSpaceCastOp>(op);
  return stays ? op->getOperand(0) : Value();
}

/// A slot with a `lifetime.start` is dead until that runs.
static bool startsDead(Value slot) {
  SmallVector<Value> names = {slot};
  while (!names.empty()) {
    Value name = names.pop_back_val();
    for (Operation *user : name.getUsers()) {
      if (isa<LLVM::LifetimeStartOp>(user))
        return true;
      if (user->getNumResults() == 1 &&
          sameAddressAs(user->getResult(0)) == name)
        names.push_back(user->getResult(0));
    }
  }
  return false;
}

static void setLifetime(Translator &t, Operation *op, bool isLive) {
  Value slot = op->getOperand(0);
  while (Value earlier = sameAddressAs(slot))
    slot = earlier;
  if (slot.getDefiningOp<LLVM::AllocaOp>())
    t.perform(core::Op::SetLive, t.pointer(slot).block, isLive);
  else if (!slot.getDefiningOp<LLVM::PoisonOp>())
    t.unsupported("a lifetime marker on what is not an llvm.alloca");
}

static void translateLLVMAlloca(Translator &t, LLVM::AllocaOp op) {
  Representation bits(t, op);
  if (!bits.requireSized(op.getElemType()))
    return;
  TypeExtent extent = bits.layout.extentOf(op.getElemType());
  Scalar count = t.zext(t.scalar(op.getArraySize()), 64);
  Scalar stride = t.i64(extent.allocSize);
  t.giveUpIf(t.apply(core::Op::UMulOverflows, count, stride),
             "an allocation too large to model");
  uint64_t alignment = checkedAlignment(t, op.getAlignment().value_or(0),
                                        extent.preferredAlignment);
  Scalar block = t.alloc(core::BlockKind::Stack, count * stride, alignment);
  if (startsDead(op))
    t.perform(core::Op::SetLive, block, 0);
  t.bind(op, Pointer{block, t.i64(0)});
}

/// The length of a memory intrinsic. Checks what it promises of its pointers.
static Scalar checkedLength(Translator &t, Operation *op, unsigned pointers) {
  Scalar length =
      t.zext(op->getNumOperands() > 2
                 ? t.scalar(op->getOperand(2))
                 : t.constant(op->getAttrOfType<IntegerAttr>("len").getValue()),
             64);
  for (unsigned operand = 0; operand < pointers; ++operand) {
    DictionaryAttr attributes = promises::argumentAttributes(op, operand);
    if (attributes.empty())
      continue;
    Value pointer = op->getOperand(operand);
    Scalars parts = t.parts(pointer);
    promises::applyValueAttributes(t, attributes, t.info(pointer.getType()),
                                   parts);
    t.undefinedIf(~t.isZero(length) & t.isDefinite(t.pointer(pointer).block) &
                      ~t.isDefinite(parts[0]),
                  "a pointer is misaligned or null in spite of its attributes");
  }
  return length;
}

/// `move` gets the place that is written, and the length.
static void addBulkAccess(SemanticsTable &table, StringRef name, bool copies,
                          void (*move)(Translator &, Operation *, Pointer,
                                       Scalar)) {
  table.op(name, [=](Translator &t, Operation *op) {
    promises::AccessPromises promised(t, op);
    Pointer to = t.pointer(op->getOperand(0));
    Pointer from = copies ? t.pointer(op->getOperand(1)) : Pointer();
    Scalar length = checkedLength(t, op, copies ? 2 : 1);
    move(t, op, to, length);
    if (op->getAttrOfType<BoolAttr>("isVolatile").getValue())
      observeVolatileBytes(t, to, copies ? &from : nullptr, length);
  });
}

static void addMemoryIntrinsics(SemanticsTable &table) {
  for (StringRef name : {"llvm.intr.memcpy", "llvm.intr.memcpy.inline"})
    addBulkAccess(table, name, true,
                  [](Translator &t, Operation *op, Pointer to, Scalar length) {
                    copyDisjoint(t, to, t.pointer(op->getOperand(1)), length);
                  });
  addBulkAccess(table, "llvm.intr.memmove", true,
                [](Translator &t, Operation *op, Pointer to, Scalar length) {
                  t.copyBytes(to, t.pointer(op->getOperand(1)), length);
                });
  for (StringRef name : {"llvm.intr.memset", "llvm.intr.memset.inline"})
    addBulkAccess(table, name, false,
                  [](Translator &t, Operation *op, Pointer to, Scalar length) {
                    t.fillBytes(to, length, t.scalar(op->getOperand(1)));
                  });
  table.op("llvm.intr.lifetime.start",
           [](Translator &t, Operation *op) { setLifetime(t, op, true); });
  table.op("llvm.intr.lifetime.end",
           [](Translator &t, Operation *op) { setLifetime(t, op, false); });
  table.op<LLVM::StackSaveOp>([](Translator &t, LLVM::StackSaveOp op) {
    t.bind(op, Pointer{t.constant(32, 0), t.produce(core::Op::StackMark, 64)});
  });
  table.op<LLVM::StackRestoreOp>([](Translator &t, LLVM::StackRestoreOp op) {
    t.perform(core::Op::StackRelease, t.pointer(op.getPtr()).offset);
  });
}

void llvmir::addMemory(SemanticsTable &table) {
  table.op<LLVM::AllocaOp>(translateLLVMAlloca);
  addMemoryIntrinsics(table);
}
