#include "oracles/translate/outside/Identity.h"

#include "oracles/translate/outside/World.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::Label;
using core::Pointer;

namespace {
/// The questions about one pointer.
class Origin {
public:
  /// The source asks for nothing unless `matters` holds.
  Origin(Translator &t, Pointer place, Scalar matters, std::string name);

  /// `ownOffset` is the offset that the program sees in new memory.
  void observe(Scalar ownOffset);
  void observeStrides(const View &view);
  /// Lets the outside rely on an alignment of `least` bytes or more.
  void relyOnAlignment(uint64_t least);
  void remember();

private:
  void ask(const Twine &question, Scalar answer, Scalar counts);

  Translator &t;
  World world;
  Pointer place;
  Scalar matters, isNew;
  std::string name;
};
} // namespace

Origin::Origin(Translator &t, Pointer place, Scalar given, std::string name)
    : t(t), world(t), place(place), name(std::move(name)) {
  auto is = [&](BlockKind kind) { return t.hasKind(place.block, kind); };
  Scalar isLive = ~t.isZero(t.sizeOf(place.block, core::Extent::Live));
  isNew = is(BlockKind::Stack) | is(BlockKind::Heap) | is(BlockKind::Copy);
  // Nobody can tell one constant from an equal one.
  matters =
      given & (t.isZero(place.block) | is(BlockKind::Global) |
               (isLive & ~is(BlockKind::Constant) & ~is(BlockKind::Copy)));
}

void Origin::ask(const Twine &question, Scalar answer, Scalar counts) {
  t.observe(t.module.label({question.str(), Label::Identity}),
            t.module.isStrict() ? t.poisonIf(~(matters & counts), answer)
                                : answer);
}

void Origin::observe(Scalar ownOffset) {
  Scalar always = t.boolean(true), isKnown = t.boolean(false);
  for (auto [index, region] : llvm::enumerate(world.regions)) {
    Scalar isThere = t.eq(place.block, world.region(index).first.block) &
                     ~t.isZero(place.block);
    ask("whether " + name + " lies in " + region.name, isThere, always);
    isKnown = isKnown | isThere;
  }
  ask("whether " + name + " is new memory", isNew, always);
  ask("whether " + name + " lies in a mutable global",
      t.hasKind(place.block, BlockKind::Global), always);
  ask("the offset of " + name, t.select(isKnown, place.offset, ownOffset),
      isKnown | isNew);

  t.loop(world.recentInUse(), [&](Scalar number) {
    Pointer other = world.recent(number);
    Scalar isSame = t.eq(place.block, other.block);
    Scalar isLive = ~t.isZero(t.sizeOf(other.block, core::Extent::Live));
    ask("whether " + name + " shares memory with an earlier buffer", isSame,
        isLive);
    ask("the distance of " + name + " from an earlier buffer",
        place.offset - other.offset, isLive & isSame);
  });
}

void Origin::remember() {
  Scalar counts = t.module.isStrict() ? matters : t.boolean(true);
  world.addRecent(
      {t.select(counts, place.block, t.constant(32, 0)), place.offset});
}

void Origin::observeStrides(const View &view) {
  // A lowered unranked buffer has more dimensions, of size 1.
  if (view.dynamicRank)
    return;
  for (auto [dim, size, stride] : llvm::enumerate(view.sizes, view.strides))
    ask("stride " + Twine(dim) + " of " + name, stride, t.slt(t.i64(1), size));
}

void Origin::relyOnAlignment(uint64_t least) {
  constexpr uint64_t pageBytes = 4096;
  SmallVector<uint64_t, 12> alignments;
  for (uint64_t bytes = least; bytes <= pageBytes; bytes *= 2)
    alignments.push_back(bytes);
  Scalar chosen = t.read(t.module.interface.addChoice(
      "the user of " + name + " relies on an alignment of {}",
      Need::UnusualPointer, alignments));
  t.ifThen(~t.isZero(chosen), [&] {
    if (t.module.isStrict())
      t.excludeIf(~(matters & isNew),
                  "the program has not chosen the alignment");
    for (uint64_t bytes : alignments)
      t.ifThen(t.eq(chosen, t.i64(bytes)),
               [&] { requireAligned(place, bytes); });
  });
}

static void observeReach(Translator &t, Pointer pointer,
                         const std::string &name) {
  t.observeBlock(t.module.label({"the memory at " + name, Label::Reach}),
                 pointer, reachOf(t, pointer).size, 8, core::Format::Integer);
}

void assay::followPointers(Translator &t, Pointer first,
                           const std::string &name) {
  World world(t);
  if (!world.isPresent() || !t.module.interface.storesPointers)
    return;
  // The input picks the words to look at: two, since they may share memory.
  constexpr unsigned wordBits = 4;
  Interface &interface = t.module.interface;
  interface.addBound("pointers that are left in memory are followed one step, "
                     "from the first " +
                     Twine(1 << wordBits) + " words");
  std::string inner = "a pointer in " + name;
  Scalar room = reachOf(t, first).size;
  for (const char *which : {"the first word of ", "the second word of "}) {
    unsigned slot = interface.addSlot(
        {.width = wordBits, .name = which + name, .isProbe = true});
    Scalar offset = t.zext(t.read(slot), 64) * 8, bits = t.copy(t.i64(0));
    t.ifThen(t.ule(offset + 8, room), [&] {
      t.assign(bits, t.load(first + offset, 64, 1, core::Atomic));
    });
    Pointer found = t.pointerAt(t.select(t.isDefinite(bits), bits, t.i64(0)));
    Origin origin(t, found, ~t.isZero(found.block), inner);
    origin.observe(found.offset);
    origin.remember();
    observeReach(t, found, inner);
  }
}

void assay::observeIdentity(Translator &t, const Crossing &value,
                            const std::string &name, bool withContents) {
  World world(t);
  const TypeInfo &type = *value.type;
  if (!world.isPresent())
    return;
  if (type.kind == TypeInfo::MemRef && !t.module.interface.copiesBuffers) {
    const View &view = value.view;
    Origin origin(t, view.first(), ~t.isZero(view.elementCount()), name);
    origin.observe(view.offset);
    origin.observeStrides(view);
    // Less than that may be the element's, which depends on the data layout.
    origin.relyOnAlignment(32);
    origin.remember();
  }
  for (auto [index, held] : llvm::enumerate(value.parts)) {
    if (type.parts[index].kind != Part::PointerBlock)
      continue;
    std::string own = type.parts.size() == 2
                          ? name
                          : "part " + std::to_string(index) + " of " + name;
    Pointer pointer = definitePointer(t, value.parts, index);
    Origin origin(t, pointer,
                  t.isDefinite(held) & t.isDefinite(value.parts[index + 1]),
                  own);
    origin.observe(pointer.offset);
    origin.relyOnAlignment(2);
    origin.remember();
    if (withContents) {
      observeReach(t, pointer, own);
      followPointers(t, pointer, own);
    }
    world.callBack(pointer, own);
  }
}
