#include "dialects/llvm/pieces/Places.h"

#include "generators/builder/Regions.h"

using namespace assay;
using namespace mlir;

Places::Places(ProgramBuilder &b, SlotFocus focus)
    : focus(focus), b(b), types(b.state<SlotTypes>()), layout(types.layout),
      byteOffsets(b.choices.chance(25)), strays(b.choices.chance(20)),
      disguises(b.choices.chance(25)), flags(b.choices.chance(40)) {}

Place Places::allocate(Type type, bool isWild) {
  TypeExtent extent = layout.extentOf(type);
  int64_t count =
      b.choices.chance(isWild ? 15 : 2) ? b.choices.between(2, 3) : 1;
  Value size = b.integer(b.ops.getIntegerType(b.choices.pick({32, 64})), count);
  if (b.choices.chance(isWild ? 5 : 1))
    size = b.binary(IntegerOp::Add, b.bounded(size.getType(), 3), size);
  unsigned alignment = b.choices.chance(20) ? 1 << b.choices.below(6) : 0;
  Value address = b.create<LLVM::AllocaOp>(
      LLVM::LLVMPointerType::get(b.context()), type, size, alignment);
  return {address,
          type,
          address.getAsOpaquePointer(),
          0,
          extent.allocSize * count,
          alignment ? alignment : extent.preferredAlignment,
          isWild};
}

Place Places::outside(uint64_t room) {
  constexpr uint64_t size = 96, alignment = 32;
  Type byte = b.ops.getI8Type();
  if (!global) {
    std::string text(size, 0);
    for (auto [index, character] : llvm::enumerate(text))
      character = static_cast<char>('!' + index * 7 % 89);
    b.atModuleLevel([&] {
      global = b.create<LLVM::GlobalOp>(
          LLVM::LLVMArrayType::get(byte, size), false, LLVM::Linkage::External,
          "buffer", b.ops.getStringAttr(text), alignment);
    });
  }
  Place whole = {b.create<LLVM::AddressOfOp>(global),
                 global.getType(),
                 global.getOperation(),
                 0,
                 size,
                 alignment,
                 true};
  uint64_t unit = b.choices.chance(15) ? 1 : alignment;
  int32_t offset = b.choices.below((size - std::min(room, size)) / unit + 1);
  return offset == 0 || offset * unit >= size
             ? whole
             : member(whole, static_cast<int32_t>(offset * unit));
}

Place Places::track(const Place &place) {
  b.offer(place.address);
  return known[place.address] = place;
}

Place Places::pick(function_ref<bool(const Place &)> accepts) {
  Region *here = b.ops.getBlock()->getParent();
  return known.lookup(b.find([&](Value value) {
    if (!isa<LLVM::LLVMPointerType>(value.getType()))
      return false;
    auto found = known.find(value);
    return found != known.end() &&
           (found->second.isWild || focus == SlotFocus::Splitting ||
            value.getParentRegion() == here) &&
           (!accepts || accepts(found->second));
  }));
}

Place Places::pickWild() {
  return pick([](const Place &place) { return place.isWild; });
}

Place Places::pickPart(bool toLeaf, bool mustBeWild) {
  Place place = mustBeWild ? pickWild() : pick();
  return place ? descend(place, toLeaf) : place;
}

Place Places::either(const Place &first, const Place &second) {
  return {chooseAtRunTime(b, first.address, second.address, 50),
          first.room <= second.room ? first.type : second.type,
          first.object == second.object ? first.object : nullptr,
          std::min(first.before, second.before),
          std::min(first.room, second.room),
          std::min(first.alignment, second.alignment),
          first.isWild && second.isWild};
}

Place Places::offsetBy(Place place, Type element,
                       ArrayRef<LLVM::GEPArg> indices, int64_t offset) {
  using Flags = LLVM::GEPNoWrapFlags;
  Flags promise = Flags::none;
  if (flags)
    promise = b.choices.pick({Flags::inbounds, Flags::nusw, Flags::none,
                              offset < 0 ? Flags::inbounds : Flags::nuw});
  place.address = b.create<LLVM::GEPOp>(place.address.getType(), element,
                                        place.address, indices, promise);
  place.before += offset;
  place.room -= offset;
  place.alignment = llvm::MinAlign(place.alignment, offset);
  return place;
}

/// An index of an array, in the op itself or as an operand.
LLVM::GEPArg Places::spell(int32_t index) {
  if (!flags || !b.choices.chance(4))
    return index;
  return b.integer(b.ops.getIntegerType(b.choices.pick({32, 64, 16})), index);
}

Place Places::member(const Place &aggregate, ArrayRef<int32_t> path) {
  if (path.empty())
    return aggregate;
  if (path.size() > 1 && b.choices.chance(30))
    return member(member(aggregate, path.take_front()), path.drop_front());

  Type type = aggregate.type;
  uint64_t offset = 0;
  bool inBytes = byteOffsets && b.choices.chance(40);
  bool direct = b.choices.chance(15);
  SmallVector<LLVM::GEPArg> indices = {0};
  for (int32_t index : path) {
    indices.push_back(isa<LLVM::LLVMArrayType>(type) && !inBytes ? spell(index)
                                                                 : index);
    offset += layout.offsetOf(type, index);
    type = memberType(type, index);
  }
  Place place = aggregate;
  uint64_t stride = layout.extentOf(type).allocSize;
  if (!inBytes && !(direct && offset == 0))
    place = offsetBy(aggregate, aggregate.type, indices, offset);
  else if (inBytes && direct && stride > 0 && offset % stride == 0)
    place = offsetBy(aggregate, type, spell(offset / stride), offset);
  else if (inBytes)
    place = offsetBy(aggregate, b.ops.getI8Type(), spell(offset), offset);
  place.type = type;
  return place;
}

/// An element that is chosen at run time.
Place Places::anyElement(const Place &array) {
  uint64_t count = numMembers(array.type);
  Value index =
      b.bounded(b.ops.getIntegerType(b.choices.pick({64, 32})), count);
  Place place = offsetBy(array, array.type, {0, index}, 0);
  place.type = memberType(array.type, 0);
  place.room -= layout.offsetOf(array.type, count - 1);
  place.alignment =
      llvm::MinAlign(place.alignment, layout.offsetOf(array.type, 1));
  return place;
}

/// Steps to anywhere in the allocation, whatever was declared there: over an
/// array's end into what follows, into the middle of a field, or backwards.
Place Places::stray(const Place &place) {
  if (place.room == 0)
    return place;
  bool overruns = isa<LLVM::LLVMArrayType>(place.type) && b.choices.chance(50);
  Type step = overruns ? memberType(place.type, 0) : types.drawPun(place.room);
  int64_t stride = layout.extentOf(step).allocSize;
  if (stride == 0)
    return place;
  int64_t least =
      b.choices.chance(30) ? -static_cast<int64_t>(place.before) : 0;
  int32_t index = b.choices.between(least / stride, (place.room - 1) / stride);
  Place moved = overruns
                    ? offsetBy(place, place.type, {0, index}, index * stride)
                    : offsetBy(place, step, spell(index), index * stride);
  moved.type = layout.extentOf(step).storeSize <= moved.room
                   ? step
                   : types.drawPun(moved.room);
  return moved;
}

/// The same address, through ops that do not move it.
Place Places::disguise(Place place) {
  Value &address = place.address;
  Type pointer = address.getType();
  switch (b.choices.below(place.isWild ? 5 : 4)) {
  case 0:
    return offsetBy(place, types.drawLeaf(), LLVM::GEPArg(0), 0);
  case 1:
    address = b.compute("llvm.bitcast", address, pointer);
    break;
  case 2:
    address = b.compute("llvm.addrspacecast", address,
                        LLVM::LLVMPointerType::get(b.context(), 1));
    address = b.compute("llvm.addrspacecast", address, pointer);
    break;
  case 3:
    address = b.compute(b.choices.pick({"llvm.intr.launder.invariant.group",
                                        "llvm.intr.strip.invariant.group"}),
                        address, pointer);
    break;
  default:
    address = b.compute("llvm.ptrtoint", address, b.ops.getI64Type());
    address = b.compute("llvm.inttoptr", address, pointer);
  }
  return place;
}

Place Places::descend(Place place, bool toLeaf) {
  Value start = place.address;
  bool splits = focus == SlotFocus::Splitting;
  unsigned deeperPercent = place.isWild ? 70 : !splits ? 0 : toLeaf ? 97 : 30;
  SmallVector<int32_t> path;
  for (Type type = place.type;
       numMembers(type) > 0 && b.choices.chance(deeperPercent);) {
    if (place.isWild && isa<LLVM::LLVMArrayType>(type) &&
        b.choices.chance(35)) {
      place = anyElement(member(place, path));
      path.clear();
      type = place.type;
    } else {
      path.push_back(b.choices.below(numMembers(type)));
      type = memberType(type, path.back());
    }
  }
  place = member(place, path);
  if (place.isWild ? b.choices.chance(25) : strays && b.choices.chance(12))
    place = stray(place);
  if (disguises && b.choices.chance(place.isWild ? 20 : 6))
    place = disguise(place);
  if (place.address != start && b.choices.chance(15))
    track(place);
  return place;
}

static void walkLeaves(Type type, SmallVector<int32_t> &path,
                       function_ref<void(ArrayRef<int32_t>)> visit) {
  if (!isAggregate(type))
    return visit(path);
  for (uint64_t index = 0; index < numMembers(type); ++index) {
    path.push_back(index);
    walkLeaves(memberType(type, index), path, visit);
    path.pop_back();
  }
}

void Places::forEachLeaf(Type type,
                         function_ref<void(ArrayRef<int32_t>)> visit) {
  SmallVector<int32_t> path;
  walkLeaves(type, path, visit);
}
