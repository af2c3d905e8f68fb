#include "dialects/llvm/promises/Events.h"

#include "dialects/llvm/promises/Attributes.h"
#include "oracles/translate/Boundary.h"
#include "oracles/translate/Handover.h"
#include "oracles/translate/WatchState.h"

#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace assay::promises;
using namespace mlir;
using core::Label;
using core::Pointer;
using Ordering = LLVM::AtomicOrdering;

/// An integer as a pointer names a device.
static Scalar isOutsiders(Translator &t, Scalar block) {
  return t.isShared(block) | t.isZero(block);
}

static void observeSize(Translator &t, const std::string &event, Scalar bytes) {
  t.observe(t.module.label({"size of " + event, Label::Access}), bytes);
}

/// A number for `block` that both programs share: zero for a slot.
static Scalar nameOfBlock(Translator &t, Scalar block) {
  ModuleTranslator &module = t.module;
  Scalar name = t.select(t.hasKind(block, core::BlockKind::Argument), block,
                         t.constant(32, 0));
  llvm::SmallSetVector<Operation *, 4> globals;
  for (Operation *op : module.symbols.opsNamed("llvm.mlir.addressof"))
    if (auto global = dyn_cast_or_null<LLVM::GlobalOp>(module.symbols.lookup(
            op, cast<LLVM::AddressOfOp>(op).getGlobalNameAttr()));
        global && !global.getConstant())
      globals.insert(global);
  for (Operation *global : globals)
    name = t.select(
        t.eq(block, t.constant(32, module.globalBlock(global))),
        t.constant(32, llvm::xxh3_64bits(module.symbols.pathOf(global))), name);
  return name;
}

/// The place of a slot is the compiler's to choose.
static void observePlace(Translator &t, const std::string &name,
                         Pointer place) {
  Scalar isKnown = isOutsiders(t, place.block);
  t.observe(t.module.label({"object at the " + name, Label::Access}),
            nameOfBlock(t, place.block));
  t.observe(t.module.label({"offset of the " + name, Label::Access}),
            t.select(isKnown, place.offset, t.i64(0)));
}

static void observeAccess(Translator &t, const std::string &event,
                          const Access &access) {
  observeSize(t, event, t.i64(access.bytes));
  observePlace(t, "place of " + event, access.place);
  if (access.type)
    observeValue(t, {&t.info(access.type), access.value}, "value of " + event,
                 Label::Access);
}

void promises::observeVolatile(Translator &t, const Access &access) {
  if (t.module.interface.target)
    observeAccess(t,
                  access.kind == Access::Load    ? "a volatile load"
                  : access.kind == Access::Store ? "a volatile store"
                                                 : "a volatile update",
                  access);
}

void promises::observeVolatileBytes(Translator &t, Pointer to,
                                    const Pointer *from, Scalar length) {
  if (!t.module.interface.target)
    return;
  std::string event = from ? "a volatile copy" : "a volatile memset";
  t.ifThen(~t.isZero(length), [&] {
    observeSize(t, event, length);
    observePlace(t, "place of " + event, to);
    if (from)
      observePlace(t, "origin of " + event, *from);
    t.observeBlock(t.module.label({"value of " + event, Label::Access}), to,
                   length, 8, core::Format::Integer);
  });
}

static Word hiddenCounter(Translator &t, const std::string &name) {
  int32_t block = t.module.namedGlobal(name, {8, 8, std::vector<uint8_t>(8)});
  return {{t.constant(32, block), t.i64(0)}};
}

void promises::letWorldChange(Translator &t, Scalar block, Type type,
                              Scalars &parts) {
  Interface &interface = t.module.interface;
  if (!interface.target)
    return;
  Scalar changes = t.read(
      interface.addFlag("volatile memory changes", Need::ExternalEffects));
  Scalar isChosen = (t.isShared(block) & changes) | t.isZero(block);
  // By bytes, so that a load of another type of that size gets the same bits.
  unsigned slot = interface.addSlot(
      {core::InputSlot::Elements, 8, {}, {}, "bytes of volatile loads"});
  Word drawn = hiddenCounter(t, "bytes of volatile loads");
  parts = t.copy(parts);
  t.ifThen(isChosen, [&] {
    Scalar start = drawn.get();
    int64_t count = 0;
    for (auto [part, held] : llvm::zip(t.info(type).parts, parts)) {
      if (part.kind != Part::Data)
        continue;
      Scalar bits = t.input(slot, 8, start + count++);
      while (bits.width < part.width)
        bits = t.concat(t.input(slot, 8, start + count++), bits);
      t.assign(held, t.zext(bits, part.width));
    }
    drawn.set(start + count);
  });
}

namespace {
/// What an atomic access guarantees. A stronger one has more of these bits.
enum Strength : uint64_t {
  Reads = 1 << 0,
  Writes = 1 << 1,
  Updates = 1 << 2,
  Fences = 1 << 3,
  Acquires = 1 << 4,
  Releases = 1 << 5,
  Sequential = 1 << 6,
  Monotonic = 1 << 7,
  WholeSystem = 1 << 8,
  NeverSpurious = 1 << 9,
};
constexpr const char *strengthNames[] = {"reads",
                                         "writes",
                                         "is an update",
                                         "is a fence",
                                         "acquires",
                                         "releases",
                                         "is seq_cst",
                                         "is monotonic",
                                         "covers the whole system",
                                         "never fails by chance"};
constexpr unsigned countedStrengths = 9,
                   firstScopeBit = std::size(strengthNames);
} // namespace

static uint64_t strengthOfScope(StringRef scope) {
  if (scope.empty())
    return WholeSystem | ~uint64_t{0} << firstScopeBit;
  // The names that GPUs use, from the narrowest on.
  static constexpr StringLiteral nested[] = {
      "singlethread", "wavefront", "workgroup", "block",
      "cluster",      "agent",     "device"};
  constexpr unsigned named = std::size(nested);
  if (const auto *found = llvm::find(nested, scope); found != std::end(nested))
    return ((uint64_t{1} << (found - nested)) - 1) << firstScopeBit;
  return uint64_t{1} << (firstScopeBit + named +
                         llvm::xxh3_64bits(scope) %
                             (64 - firstScopeBit - named));
}

static uint64_t strengthOf(Access::Kind kind, Atomicity atomicity) {
  auto bitIf = [](bool holds, uint64_t bit) { return holds ? bit : 0; };
  Ordering ordering = atomicity.ordering;
  bool isFull = ordering == Ordering::acq_rel || ordering == Ordering::seq_cst;
  return bitIf(kind == Access::Load, Reads) |
         bitIf(kind == Access::Store, Writes) |
         bitIf(kind == Access::Update, Reads | Writes | Updates) |
         bitIf(kind == Access::Fence, Fences) |
         bitIf(kind != Access::Store &&
                   (isFull || ordering == Ordering::acquire),
               Acquires) |
         bitIf(kind != Access::Load &&
                   (isFull || ordering == Ordering::release),
               Releases) |
         bitIf(ordering == Ordering::seq_cst, Sequential) |
         bitIf(ordering != Ordering::unordered, Monotonic) |
         bitIf(!atomicity.isWeak, NeverSpurious) |
         strengthOfScope(atomicity.scope);
}

/// A source asks for the bits that it has, and leaves the others open.
static void observeAtLeast(Translator &t, const std::string &name,
                           Scalar bits) {
  if (t.module.isStrict())
    bits = bits | t.unspecified(bits.width);
  t.observe(t.module.label({name, Label::Access}), bits);
}

static bool sourceHas(const ModuleTranslator &module,
                      std::initializer_list<StringRef> names) {
  return llvm::any_of(names, [&](StringRef name) {
    return !module.interface.source.opsNamed(name).empty();
  });
}

template <typename OpT>
static bool sourceHasAtomic(const ModuleTranslator &module) {
  return llvm::any_of(module.interface.source.opsNamed(OpT::getOperationName()),
                      [](Operation *op) {
                        return cast<OpT>(op).getOrdering() !=
                               Ordering::not_atomic;
                      });
}

static bool sourceMakes(const ModuleTranslator &module, Access::Kind kind) {
  if (kind == Access::Fence)
    return sourceHas(module, {"llvm.fence"});
  if (kind == Access::Load)
    return sourceHas(module, {"llvm.cmpxchg"}) ||
           sourceHasAtomic<LLVM::LoadOp>(module);
  return sourceHas(module, {"llvm.cmpxchg", "llvm.atomicrmw"}) ||
         sourceHasAtomic<LLVM::StoreOp>(module);
}

static bool countsAtomics(const ModuleTranslator &module) {
  if (sourceHas(module, {"memref.atomic_rmw", "memref.generic_atomic_rmw"}))
    return true;
  return sourceHas(module, {"scf.parallel", "scf.forall", "affine.parallel"}) &&
         (sourceMakes(module, Access::Load) ||
          sourceMakes(module, Access::Store) ||
          sourceMakes(module, Access::Fence));
}

static Word counterOf(Translator &t, unsigned strength) {
  return hiddenCounter(t, "atomics of strength " + std::to_string(strength));
}

/// Whether `op` loads the first guess of a loop that stands for an `atomicrmw`.
static bool startsRetryLoop(const ModuleTranslator &module, const void *op) {
  auto load =
      dyn_cast<LLVM::LoadOp>(static_cast<Operation *>(const_cast<void *>(op)));
  if (!load || !load->hasOneUse() || sourceHas(module, {"llvm.cmpxchg"}))
    return false;
  auto branch = dyn_cast<LLVM::BrOp>(*load->user_begin());
  return branch &&
         llvm::any_of(branch.getDest()->getOps<LLVM::AtomicCmpXchgOp>(),
                      [&](LLVM::AtomicCmpXchgOp exchange) {
                        return exchange.getPtr() == load.getAddr();
                      });
}

void promises::observeAtomic(Translator &t, const Access &access,
                             Atomicity atomicity) {
  ModuleTranslator &module = t.module;
  if (atomicity.ordering == Ordering::not_atomic || !module.interface.target)
    return;
  bool isCounted = countsAtomics(module),
       isFence = access.kind == Access::Fence;
  // A target may make an access atomic that was not.
  if (!isCounted && isTarget(module) &&
      (!sourceMakes(module, access.kind) || startsRetryLoop(module, t.origin)))
    return;
  uint64_t strength = strengthOf(access.kind, atomicity);
  t.ifThen(isFence ? t.boolean(true) : isOutsiders(t, access.place.block), [&] {
    if (isCounted) {
      for (unsigned bit = 0; bit < countedStrengths; ++bit)
        if (strength >> bit & 1)
          counterOf(t, bit).set(counterOf(t, bit).get() + 1);
      return;
    }
    std::string event = isFence                       ? "a fence"
                        : access.kind == Access::Load ? "an atomic load"
                                                      : "an atomic write";
    if (!isFence)
      observeAccess(t, event, access);
    for (auto [bit, name] : llvm::enumerate(strengthNames))
      observeAtLeast(t, "whether " + event + " " + name,
                     t.boolean(strength >> bit & 1));
    observeAtLeast(t, "the named scopes that " + event + " covers",
                   t.constant(64 - firstScopeBit, strength >> firstScopeBit));
    Handover(t).synchronize(strength & Acquires, strength & Releases);
  });
}

/// Below 1,024, and never less for a greater count: the count itself up to 256,
/// and from there 32 steps for each doubling.
static Scalar coarsen(Translator &t, Scalar count) {
  Scalar dropped = t.i64(58) - t.apply(core::Op::LeadingZeros, count);
  return t.select(t.ult(count, t.i64(256)), count,
                  dropped * 32 + t.apply(core::Op::LShr, count, dropped) + 128);
}

void promises::observeAtomicCounts(Translator &t) {
  if (!t.module.program.observesIdentity || !countsAtomics(t.module))
    return;
  for (unsigned bit = 0; bit < countedStrengths; ++bit) {
    std::string which = std::string("atomic access that ") + strengthNames[bit];
    Scalar count = coarsen(t, counterOf(t, bit).get());
    observeAtLeast(t, "whether there is an " + which, ~t.isZero(count));
    // In unary, a greater number has all the bits of a smaller one.
    t.loop(t.i64(16), [&](Scalar word) {
      Scalar ones = t.smax(count - word * 64, t.i64(0));
      observeAtLeast(t, "a bit for each " + which,
                     ~t.apply(core::Op::Shl, t.i64(-1), ones));
    });
  }
}
