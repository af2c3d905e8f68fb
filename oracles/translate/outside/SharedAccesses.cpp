#include "oracles/translate/outside/SharedAccesses.h"

#include "oracles/translate/outside/Boundary.h"
#include "oracles/translate/outside/Handover.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

using namespace mlir;
using core::Label;
using core::Pointer;
using Ordering = llvm::AtomicOrdering;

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
  for (Operation *global : module.symbols.addressed().globals)
    if (!hasTrait(global, Trait::Constant))
      name = t.select(
          t.eq(block, t.constant(32, module.globalBlock(global))),
          t.constant(32, llvm::xxh3_64bits(module.symbols.pathOf(global))),
          name);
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
                          const SharedAccess &access) {
  observeSize(t, event, t.i64(access.bytes));
  observePlace(t, "place of " + event, access.place);
  if (access.type)
    observeValue(t, {&t.info(access.type), access.value}, "value of " + event,
                 Label::Access);
}

void assay::observeVolatile(Translator &t, const SharedAccess &access) {
  if (t.module.interface.target)
    observeAccess(t,
                  access.kind == SharedAccess::Load    ? "a volatile load"
                  : access.kind == SharedAccess::Store ? "a volatile store"
                                                       : "a volatile update",
                  access);
}

void assay::observeVolatileBytes(Translator &t, Pointer to, const Pointer *from,
                                 Scalar length) {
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

void assay::letWorldChange(Translator &t, Scalar block, Type type,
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
  HiddenWord drawn{t.hiddenMemory("bytes of volatile loads")};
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

static uint64_t strengthOf(SharedAccess::Kind kind, Atomicity atomicity) {
  auto bitIf = [](bool holds, uint64_t bit) { return holds ? bit : 0; };
  Ordering ordering = atomicity.ordering;
  bool isFull = ordering == Ordering::AcquireRelease ||
                ordering == Ordering::SequentiallyConsistent;
  return bitIf(kind == SharedAccess::Load, Reads) |
         bitIf(kind == SharedAccess::Store, Writes) |
         bitIf(kind == SharedAccess::Update, Reads | Writes | Updates) |
         bitIf(kind == SharedAccess::Fence, Fences) |
         bitIf(kind != SharedAccess::Store &&
                   (isFull || ordering == Ordering::Acquire),
               Acquires) |
         bitIf(kind != SharedAccess::Load &&
                   (isFull || ordering == Ordering::Release),
               Releases) |
         bitIf(ordering == Ordering::SequentiallyConsistent, Sequential) |
         bitIf(ordering != Ordering::Unordered, Monotonic) |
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

static bool countsAtomics(const SymbolIndex &source) {
  return source.has(Trait::UnorderedAtomic) ||
         (source.has(Trait::ParallelLoop) &&
          (source.has(Trait::AtomicLoad) || source.has(Trait::AtomicWrite) ||
           source.has(Trait::Fence)));
}

static HiddenWord counterOf(Translator &t, unsigned strength) {
  return {t.hiddenMemory("atomics of strength " + std::to_string(strength))};
}

void assay::observeAtomic(Translator &t, const SharedAccess &access,
                          Atomicity atomicity) {
  ModuleTranslator &module = t.module;
  if (!module.interface.target)
    return;
  const SymbolIndex &source = module.interface.source;
  bool isCounted = countsAtomics(source),
       isFence = access.kind == SharedAccess::Fence;
  Trait trait = isFence                             ? Trait::Fence
                : access.kind == SharedAccess::Load ? Trait::AtomicLoad
                                                    : Trait::AtomicWrite;
  // A target may make an access atomic that was not.
  if (!isCounted && module.isTarget() &&
      (!source.has(trait) || atomicity.isPreparatory))
    return;
  uint64_t strength = strengthOf(access.kind, atomicity);
  t.ifThen(isFence ? t.boolean(true) : isOutsiders(t, access.place.block), [&] {
    if (isCounted) {
      for (unsigned bit = 0; bit < countedStrengths; ++bit)
        if (strength >> bit & 1)
          counterOf(t, bit).set(counterOf(t, bit).get() + 1);
      return;
    }
    std::string event = isFence                             ? "a fence"
                        : access.kind == SharedAccess::Load ? "an atomic load"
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

void assay::observeAtomicCounts(Translator &t) {
  if (!t.module.program.observesIdentity ||
      !countsAtomics(t.module.interface.source))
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
