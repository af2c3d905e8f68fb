// The `llvm` dialect's stack, its loads and stores, and its memory intrinsics.

#include "oracles/semantics/llvmir/Representation.h"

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

static uint16_t accessFlagsOf(LLVM::AtomicOrdering ordering) {
  return ordering == LLVM::AtomicOrdering::not_atomic ? 0 : core::Atomic;
}

static Scalar updateAtomically(Translator &t, LLVM::AtomicRMWOp op, Scalar old,
                               Scalar value) {
  using Kind = LLVM::AtomicBinOp;
  using core::Op;
  auto inFloats = [&](Op kind) {
    return floatOp(t, kind, t.formatOf(op.getType()), {}, {old, value});
  };
  Scalar zero = t.constant(old.width, 0);
  switch (op.getBinOp()) {
  case Kind::xchg:
    return value;
  case Kind::add:
    return old + value;
  case Kind::sub:
    return old - value;
  case Kind::_and:
    return old & value;
  case Kind::nand:
    return ~(old & value);
  case Kind::_or:
    return old | value;
  case Kind::_xor:
    return old ^ value;
  case Kind::max:
    return t.smax(old, value);
  case Kind::min:
    return t.smin(old, value);
  case Kind::umax:
    return t.apply(Op::UMax, old, value);
  case Kind::umin:
    return t.apply(Op::UMin, old, value);
  case Kind::fadd:
    return inFloats(Op::FAdd);
  case Kind::fsub:
    return inFloats(Op::FSub);
  case Kind::fmax:
    return inFloats(Op::FMaxNum);
  case Kind::fmin:
    return inFloats(Op::FMinNum);
  case Kind::fmaximum:
    return inFloats(Op::FMaximum);
  case Kind::fminimum:
    return inFloats(Op::FMinimum);
  case Kind::uinc_wrap:
    return t.select(t.ult(old, value), old + 1, zero);
  case Kind::udec_wrap:
    return t.select(t.isZero(old) | t.ult(value, old), value, old - 1);
  case Kind::usub_cond:
    return t.select(t.ult(old, value), old, old - value);
  case Kind::usub_sat:
    return t.select(t.ult(old, value), zero, old - value);
  }
  llvm_unreachable("the switch is complete");
}

/// Without an alignment, a read-modify-write promises that of its size.
static uint64_t atomicAlignment(const TypeLayout &layout, Type type,
                                std::optional<uint64_t> given) {
  return given.value_or(llvm::PowerOf2Ceil(layout.extentOf(type).storeSize));
}

static void translateLLVMAtomicRMW(Translator &t, LLVM::AtomicRMWOp op) {
  nameUncheckedPromises(t, op);
  Representation bits(t, op);
  Pointer address = t.pointer(op.getPtr());
  Type type = op.getType();
  uint64_t alignment = atomicAlignment(bits.layout, type, op.getAlignment());
  Scalars old = bits.load(address, type, alignment, core::Atomic);
  Scalars updated = t.parts(op.getVal());
  for (auto [before, value] : llvm::zip_equal(old, updated))
    value = updateAtomically(t, op, before, value);
  bits.store(address, type, updated, 1, core::Atomic);
  t.bind(op, old);
}

static void translateCompareExchange(Translator &t, LLVM::AtomicCmpXchgOp op) {
  nameUncheckedPromises(t, op);
  Representation bits(t, op);
  Pointer address = t.pointer(op.getPtr());
  Type type = op.getVal().getType();
  uint64_t alignment = atomicAlignment(bits.layout, type, op.getAlignment());
  Scalars old = bits.load(address, type, alignment, core::Atomic), updated;
  Scalar matches = t.boolean(true);
  for (auto [found, expected] : llvm::zip_equal(old, t.parts(op.getCmp())))
    matches = matches & t.eq(found, expected);
  appendSelected(updated, matches, t.parts(op.getVal()), old);
  bits.store(address, type, updated, 1, core::Atomic);
  old.push_back(matches);
  t.bind(op, old);
}

/// The length of a memory intrinsic. Checks the alignments that it promises.
static Scalar checkedLength(Translator &t, Operation *op, unsigned pointers) {
  nameUncheckedPromises(t, op);
  Scalar length =
      t.zext(op->getNumOperands() > 2
                 ? t.scalar(op->getOperand(2))
                 : t.constant(op->getAttrOfType<IntegerAttr>("len").getValue()),
             64);
  for (unsigned operand = 0; operand < pointers; ++operand)
    if (uint64_t alignment = operandAlignment(op, operand); alignment > 1)
      t.ifThen(~t.isZero(length), [&] {
        requireAligned(t.pointer(op->getOperand(operand)),
                       checkedAlignment(t, alignment, 1));
      });
  return length;
}

void llvmir::copyDisjoint(Translator &t, Pointer to, Pointer from,
                          Scalar length) {
  t.ifThen(~t.isZero(length), [&] {
    Scalar distance = t.smax(to.offset - from.offset, from.offset - to.offset);
    t.undefinedIf(t.eq(to.block, from.block) & ~t.isZero(distance) &
                      t.ult(distance, length),
                  "memcpy between ranges that overlap in part");
    t.copyBytes(to, from, length);
  });
}

static void addMemoryIntrinsics(SemanticsTable &table) {
  for (StringRef name : {"llvm.intr.memcpy", "llvm.intr.memcpy.inline"})
    table.op(name, [](Translator &t, Operation *op) {
      copyDisjoint(t, t.pointer(op->getOperand(0)),
                   t.pointer(op->getOperand(1)), checkedLength(t, op, 2));
    });
  table.op<LLVM::MemmoveOp>([](Translator &t, LLVM::MemmoveOp op) {
    t.copyBytes(t.pointer(op.getDst()), t.pointer(op.getSrc()),
                checkedLength(t, op, 2));
  });
  for (StringRef name : {"llvm.intr.memset", "llvm.intr.memset.inline"})
    table.op(name, [](Translator &t, Operation *op) {
      t.fillBytes(t.pointer(op->getOperand(0)), checkedLength(t, op, 1),
                  t.scalar(op->getOperand(1)));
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
  table.op<LLVM::LoadOp>([](Translator &t, LLVM::LoadOp op) {
    nameUncheckedPromises(t, op);
    t.bind(op, Representation(t, op).load(t.pointer(op.getAddr()), op.getType(),
                                          op.getAlignment().value_or(0),
                                          accessFlagsOf(op.getOrdering())));
  });
  table.op<LLVM::StoreOp>([](Translator &t, LLVM::StoreOp op) {
    nameUncheckedPromises(t, op);
    Representation(t, op).store(t.pointer(op.getAddr()),
                                op.getValue().getType(), t.parts(op.getValue()),
                                op.getAlignment().value_or(0),
                                accessFlagsOf(op.getOrdering()));
  });
  table.op<LLVM::AtomicRMWOp>(translateLLVMAtomicRMW);
  table.op<LLVM::AtomicCmpXchgOp>(translateCompareExchange);
  table.ignore("llvm.fence");
  addMemoryIntrinsics(table);
}
