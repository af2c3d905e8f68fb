// Reading and writing the blocks of a symbolic run.

#include "oracles/smt/Memory.h"
#include "oracles/smt/Ranges.h"

namespace assay::smt {

using core::BlockKind;

Memory::Choices Memory::valuesOf(Term term, int64_t low, int64_t high) {
  if (terms.isConstant(term)) {
    int64_t value = terms.intOf(term);
    return low <= value && value <= high ? Choices{{value, always}} : Choices{};
  }
  std::optional<std::vector<int64_t>> values =
      terms.ranges().valuesOf(term, low, high, recorder.budget.places);
  if (!values) {
    recorder.run.steering.push_back(term);
    recorder.fail("an access may reach too many places for the solver");
  }
  Choices choices;
  if (!values || !recorder.spend(4 * values->size()))
    return choices;
  for (int64_t value : *values) {
    Term when = recorder.guard.decide(
        terms, terms.eq(term, terms.constant(terms.widthOf(term), value)));
    if (when != never)
      choices.push_back({value, when});
  }
  return choices;
}

void Memory::watch(const Choice &choice, Term offset, const Access &access) {
  const Block &block = blockAt(choice.value);
  if (!races.isActive() || !recorder.isRunning ||
      block.kind == BlockKind::Constant ||
      (block.kind == BlockKind::Value && !(access.flags & core::Watched)))
    return;
  constexpr uint64_t maxWatchedSize = 1 << 23;
  if (block.maxSize > maxWatchedSize)
    return recorder.fail("a parallel loop uses too large a buffer");

  uint64_t first = 0, end = block.maxSize;
  bool isExact = terms.isConstant(offset) && terms.isConstant(access.size);
  if (isExact) {
    first = terms.intOf(offset);
    end = first + terms.intOf(access.size);
  } else {
    llvm::ConstantRange offsets = terms.ranges().of(offset);
    first = offsets.getUnsignedMin().getZExtValue();
    end = offsets.getUnsignedMax()
              .uadd_sat(terms.ranges().of(access.size).getUnsignedMax())
              .getZExtValue();
  }
  end = std::min(end, block.maxSize);
  if (!isExact || choice.when != always ||
      raceGuard != recorder.guard.condition())
    raceGuard.reset();
  if (first >= end || !recorder.spend((end - first) / 4))
    return;
  bool isRace =
      races.races(choice.value, first, end - first, access.isWrite,
                  access.flags & core::Atomic, access.flags & core::Peek);
  if (races.showsOrder)
    return recorder.fail("the order of a parallel loop may matter");
  if (!isRace)
    return;
  if (raceGuard)
    recorder.stopIf(Stop::Undefined, always);
  else
    recorder.fail("the iterations of a parallel loop may race");
}

Memory::Choices Memory::check(const Pointer &pointer, const Access &access) {
  Term happens = terms.nonZero(access.size);
  if (happens == never)
    return {};
  Choices blocks = blocksOf(recorder.steer(pointer.block, happens));
  Term offset = recorder.steer(pointer.offset, happens);

  Term isValid = never;
  llvm::erase_if(blocks, [&](const Choice &choice) {
    const Block &block = blockAt(choice.value);
    Term isPlaced = isAligned(block, offset, access.alignment);
    if (isPlaced == never || (access.isWrite && protectsConstants &&
                              block.kind == BlockKind::Constant))
      return true;
    Term fits = terms.apply(Op::ULe, access.size, block.size);
    Term last = terms.apply(Op::Sub, block.size, access.size);
    fits = terms.both(fits, terms.apply(Op::ULe, offset, last));
    if (access.isWrite)
      fits = terms.both(fits, terms.invert(block.isReadOnly));
    Term isGood = terms.both(
        choice.when, terms.both(block.isLive, terms.both(fits, isPlaced)));
    isValid = terms.either(isValid, isGood);
    return isGood == never;
  });
  recorder.stopIf(Stop::Undefined, terms.both(happens, terms.invert(isValid)));

  for (const Choice &block : blocks)
    watch(block, offset, access);
  if (!recorder.isRunning)
    return {};
  // Any other block would be undefined.
  if (blocks.size() == 1)
    blocks.front().when = always;
  return blocks;
}

Symbol Memory::read(const Block &block, Term offset, uint64_t size) {
  const Contents &contents = block.contents;
  recorder.spend(size / 4);
  if (terms.isConstant(offset))
    return contents.read(symbols, terms.intOf(offset), size);

  // Of a large block, only the places that were written need a choice each.
  constexpr size_t fewPlaces = 16;
  int64_t last = block.maxSize - size;
  std::optional<Symbol> value;
  if (!terms.ranges().valuesOf(offset, 0, last, fewPlaces))
    value = contents.readStart(symbols, offset, size);
  Choices places;
  if (!value) {
    places = valuesOf(offset, 0, last);
  } else {
    std::vector<uint64_t> written = contents.written();
    recorder.spend(written.size());
    for (size_t next = 0, end; next < written.size(); next = end) {
      for (end = next + 1;
           end < written.size() && written[end] - written[end - 1] <= size;)
        ++end;
      int64_t first = written[next] - std::min(written[next], size - 1);
      places.append(
          valuesOf(offset, first, std::min<int64_t>(written[end - 1], last)));
    }
  }
  for (auto [place, when] : llvm::reverse(places)) {
    Symbol here = contents.read(symbols, place, size);
    value = value ? symbols.choose(when, here, *value) : here;
  }
  return value.value_or(Symbol{terms.zero(8 * size)});
}

Symbol Memory::read(llvm::ArrayRef<Choice> blocks, Term offset, uint64_t size) {
  Symbol value{terms.zero(8 * size)};
  for (const Choice &block : blocks) {
    Symbol here = read(blockAt(block.value), offset, size);
    value = &block == blocks.begin() ? here
                                     : symbols.choose(block.when, here, value);
  }
  return value;
}

Symbol Memory::load(const core::Instruction &instruction, const Pointer &from) {
  unsigned width = instruction.width, size = llvm::divideCeil(width, 8);
  Choices blocks =
      check(from, {terms.i64(size), instruction.imm, false, instruction.flags});
  Symbol bytes = read(blocks, from.offset.bits, size);
  Symbol value = symbols.extract(bytes, 0, width);
  if (width % 8 == 0 || !(instruction.flags & core::UnspecifiedPadding))
    return value;

  unsigned spare = 8 * size - width;
  Term padding = terms.extract(symbols.maskOf(bytes), width, spare);
  return symbols.unspecifiedIf(terms.ne(padding, terms.ones(spare)), value);
}

void Memory::store(const core::Instruction &instruction, const Pointer &to,
                   Symbol value) {
  unsigned width = instruction.width, size = llvm::divideCeil(width, 8);
  if (unsigned spare = 8 * size - width)
    value = symbols.concat(instruction.flags & core::UnspecifiedPadding
                               ? symbols.masked(spare)
                               : Symbol{terms.zero(spare)},
                           value);
  for (const Choice &block :
       check(to, {terms.i64(size), instruction.imm, true, instruction.flags})) {
    Choices places =
        valuesOf(to.offset.bits, 0, blockAt(block.value).maxSize - size);
    recorder.spend(size / 4);
    for (const Choice &place : places)
      if (instruction.imm <= 1 ||
          (place.value + skewOf(blockAt(block.value))) % instruction.imm == 0)
        changeIf(block.value, terms.both(block.when, place.when),
                 [&](Contents &contents) {
                   contents.write(symbols, place.value, value);
                 });
  }
}

void Memory::forEachStretch(
    Term size, int64_t limit, Term when,
    llvm::function_ref<void(uint64_t first, uint64_t count, Term)> visit) {
  int64_t done = 0;
  for (const Choice &end : valuesOf(size, 1, limit)) {
    if (!recorder.spend((end.value - done) / 2))
      return;
    visit(done, end.value - done,
          terms.both(when, terms.apply(Op::ULe, terms.i64(end.value), size)));
    done = end.value;
  }
}

void Memory::copy(const Pointer &to, const Pointer &from,
                  const Symbol &sizeSymbol) {
  Term size = recorder.steer(sizeSymbol);
  Choices sources = check(from, {size});
  Choices targets = check(to, {.size = size, .isWrite = true});
  llvm::SmallVector<Block, 1> originals;
  for (const Choice &source : sources)
    originals.push_back(blockAt(source.value));

  auto copyBetween = [&](int64_t target, const Block &source, Term when) {
    uint64_t room = blockAt(target).maxSize;
    if (size == source.size && size == blockAt(target).size)
      return changeIf(target, when,
                      [&](Contents &contents) { contents = source.contents; });
    Choices fromPlaces = valuesOf(from.offset.bits, 0, source.maxSize);
    for (const Choice &toPlace : valuesOf(to.offset.bits, 0, room))
      for (const Choice &fromPlace : fromPlaces)
        forEachStretch(
            size,
            std::min(room - toPlace.value, source.maxSize - fromPlace.value),
            terms.both(when, terms.both(toPlace.when, fromPlace.when)),
            [&](uint64_t first, uint64_t count, Term happens) {
              changeIf(target, happens, [&](Contents &contents) {
                contents.copy(symbols, toPlace.value + first, source.contents,
                              fromPlace.value + first, count);
              });
            });
  };
  for (const Choice &target : targets)
    for (auto [source, original] : llvm::zip(sources, originals))
      copyBetween(target.value, original, terms.both(target.when, source.when));
}

void Memory::fill(const Pointer &to, const Symbol &sizeSymbol,
                  const Symbol &byte) {
  Term size = recorder.steer(sizeSymbol);
  for (const Choice &block : check(to, {.size = size, .isWrite = true})) {
    uint64_t room = blockAt(block.value).maxSize;
    for (const Choice &place : valuesOf(to.offset.bits, 0, room))
      forEachStretch(
          size, room - place.value, terms.both(block.when, place.when),
          [&](uint64_t first, uint64_t count, Term happens) {
            changeIf(block.value, happens, [&](Contents &contents) {
              contents.fill(symbols, place.value + first, count, byte);
            });
          });
  }
}

void Memory::observe(const Pointer &first, const Symbol &countSymbol,
                     Observation &observation) {
  Term count = observation.count = recorder.steer(countSymbol);
  uint64_t stride = core::elementBytes(observation.width);
  recorder.stopIf(Stop::Undefined,
                  terms.ult(terms.i64(UINT64_MAX / stride), count));
  Choices blocks =
      check(first, {terms.apply(Op::Mul, count, terms.i64(stride))});
  uint64_t maxCount = terms.ranges().of(count).getUnsignedMax().getZExtValue();
  for (const Choice &block : blocks)
    observation.maxCount =
        std::max(observation.maxCount,
                 std::min(maxCount, blockAt(block.value).maxSize / stride));

  Term offset = first.offset.bits;
  if (blocks.size() == 1 && terms.isConstant(offset)) {
    observation.contents = blockAt(blocks.front().value).contents;
    observation.offset = terms.intOf(offset);
    return;
  }
  for (uint64_t index = 0; index < observation.maxCount && recorder.spend(4);
       ++index) {
    Symbol bytes = read(blocks, terms.add(offset, terms.i64(index * stride)),
                        llvm::divideCeil(observation.width, 8));
    observation.elements.push_back(
        symbols.extract(bytes, 0, observation.width));
  }
}

} // namespace assay::smt
