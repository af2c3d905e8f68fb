// The `llvm` dialect's loads, stores, atomics and fences.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Aliasing.h"
#include "dialects/llvm/promises/Values.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/outside/SharedAccesses.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

/// Whether `op` loads the first guess of a loop that stands for an `atomicrmw`.
static bool startsRetryLoop(const ModuleTranslator &module, Operation *op) {
  auto load = dyn_cast<LLVM::LoadOp>(op);
  if (!load || !load->hasOneUse() ||
      !module.interface.source.opsNamed("llvm.cmpxchg").empty())
    return false;
  auto branch = dyn_cast<LLVM::BrOp>(*load->user_begin());
  return branch &&
         llvm::any_of(branch.getDest()->getOps<LLVM::AtomicCmpXchgOp>(),
                      [&](LLVM::AtomicCmpXchgOp exchange) {
                        return exchange.getPtr() == load.getAddr();
                      });
}

template <typename OpT>
static Atomicity atomicityOf(Translator &t, OpT op,
                             LLVM::AtomicOrdering ordering,
                             bool isWeak = false) {
  // The dialect numbers the orderings as LLVM does.
  return {static_cast<llvm::AtomicOrdering>(ordering),
          op.getSyncscope().value_or(""), isWeak,
          startsRetryLoop(t.module, op)};
}

namespace {
/// The memory that one op reads, writes, or both.
template <typename OpT>
class Accessed {
public:
  Accessed(Translator &t, OpT op, Value pointer, Type type, bool isAtomic,
           uint64_t alignment)
      : t(t), op(op), promised(t, op), bits(t, op), place(t.pointer(pointer)),
        type(type), flags(isAtomic ? core::Atomic : 0), alignment(alignment) {}

  Scalars load() {
    if (!op.getVolatile_())
      return bits.load(place, type, alignment, flags);
    Scalars parts = t.copy(t.unspecifiedOf(type));
    unlessDevice(
        [&] { t.assign(parts, bits.load(place, type, alignment, flags)); });
    letWorldChange(t, place.block, type, parts);
    return parts;
  }

  void store(ArrayRef<Scalar> parts) {
    unlessDevice([&] { bits.store(place, type, parts, alignment, flags); });
  }

  void observe(SharedAccess::Kind kind, ArrayRef<Scalar> written,
               LLVM::AtomicOrdering ordering, bool isWeak = false) {
    if (!op.getVolatile_() && !flags)
      return;
    SharedAccess access{kind, place, bits.layout.extentOf(type).storeSize,
                        kind == SharedAccess::Load ? Type() : type,
                        Scalars(written)};
    if (op.getVolatile_())
      observeVolatile(t, access);
    if (flags)
      observeAtomic(t, access, atomicityOf(t, op, ordering, isWeak));
  }

private:
  /// A volatile access may go to any address but null, where no memory lies.
  void unlessDevice(function_ref<void()> access) {
    t.ifThen(op.getVolatile_() && t.module.interface.target
                 ? ~t.isZero(place.block) | t.isZero(place.offset)
                 : t.boolean(true),
             access);
  }

  Translator &t;
  OpT op;
  promises::AccessPromises promised;
  Representation bits;
  Pointer place;
  Type type;
  uint16_t flags;
  uint64_t alignment;
};

} // namespace

static void translateLLVMLoad(Translator &t, LLVM::LoadOp op) {
  Accessed memory(t, op, op.getAddr(), op.getType(),
                  op.getOrdering() != LLVM::AtomicOrdering::not_atomic,
                  op.getAlignment().value_or(0));
  t.bind(op, memory.load());
  memory.observe(SharedAccess::Load, {}, op.getOrdering());
  if (LLVM::DereferenceableAttr promise = op.getDereferenceableAttr())
    promises::requireDereferenceable(
        t, t.pointer(op), t.i64(promise.getBytes()), promise.getMayBeNull());
}

static void translateLLVMStore(Translator &t, LLVM::StoreOp op) {
  Accessed memory(t, op, op.getAddr(), op.getValue().getType(),
                  op.getOrdering() != LLVM::AtomicOrdering::not_atomic,
                  op.getAlignment().value_or(0));
  Scalars parts = t.parts(op.getValue());
  memory.store(parts);
  memory.observe(SharedAccess::Store, parts, op.getOrdering());
}

static Scalar updatedValue(Translator &t, LLVM::AtomicRMWOp op, Scalar old,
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
template <typename OpT>
static Accessed<OpT> updatedMemory(Translator &t, OpT op) {
  Type type = op.getVal().getType();
  uint64_t size = layoutAt(t.module, op).extentOf(type).storeSize;
  return {t,
          op,
          op.getPtr(),
          type,
          /*isAtomic=*/true,
          op.getAlignment().value_or(llvm::PowerOf2Ceil(size))};
}

static void translateLLVMAtomicRMW(Translator &t, LLVM::AtomicRMWOp op) {
  Accessed memory = updatedMemory(t, op);
  Scalars old = memory.load(), updated = t.parts(op.getVal());
  for (auto [before, value] : llvm::zip_equal(old, updated))
    value = updatedValue(t, op, before, value);
  memory.store(updated);
  // A loop around a weak `cmpxchg` will do for it.
  memory.observe(SharedAccess::Update, updated, op.getOrdering(),
                 /*isWeak=*/t.module.isStrict());
  t.bind(op, old);
}

static void translateCompareExchange(Translator &t, LLVM::AtomicCmpXchgOp op) {
  Accessed memory = updatedMemory(t, op);
  Scalars old = memory.load(), wanted = t.parts(op.getVal()), updated;
  Scalar matches = t.boolean(true);
  for (auto [found, expected] : llvm::zip_equal(old, t.parts(op.getCmp())))
    matches = matches & t.eq(found, expected);
  appendSelected(updated, matches, wanted, old);
  memory.store(updated);
  // In a slot of its own, it may well compare bits that have no value.
  Scalar isSeen = op.getVolatile_() ? t.boolean(true)
                                    : t.isShared(t.pointer(op.getPtr()).block);
  t.ifThen(isSeen, [&] {
    t.ifThen(
        matches,
        [&] {
          memory.observe(SharedAccess::Update, wanted, op.getSuccessOrdering(),
                         op.getWeak());
        },
        [&] {
          memory.observe(SharedAccess::Load, {}, op.getFailureOrdering(),
                         op.getWeak());
        });
  });
  old.push_back(matches);
  t.bind(op, old);
}

void llvmir::addAccesses(SemanticsTable &table) {
  table.op<LLVM::LoadOp>(translateLLVMLoad);
  table.op<LLVM::StoreOp>(translateLLVMStore);
  table.op<LLVM::AtomicRMWOp>(translateLLVMAtomicRMW);
  table.op<LLVM::AtomicCmpXchgOp>(translateCompareExchange);
  table.op<LLVM::FenceOp>([](Translator &t, LLVM::FenceOp op) {
    observeAtomic(t, {SharedAccess::Fence},
                  atomicityOf(t, op, op.getOrdering()));
  });
}
