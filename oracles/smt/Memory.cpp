#include "oracles/smt/Memory.h"

#include "oracles/smt/Ranges.h"
#include "oracles/smt/Valuation.h"

namespace assay::smt {

using core::BlockKind;

Memory::Memory(const core::Program &program, Recorder &recorder)
    : recorder(recorder), symbols(recorder.symbols), terms(symbols.terms),
      globalCount(program.globals.size()),
      roundsAddresses(program.roundsAddresses) {
  for (auto [index, global] : llvm::enumerate(program.globals))
    editBlock(core::blockOfGlobal(index)) = {
        terms.i64(global.size),
        global.size,
        global.alignment,
        global.isConstant ? BlockKind::Constant : BlockKind::Global,
        always,
        always,
        Contents::startingWith(symbols, &global.data),
        never,
        never,
        &global};
}

void Memory::mergeContents(Block &into, Term condition, const Contents &other) {
  if (into.contents.hasSameStart(other) || recorder.spend(into.maxSize))
    recorder.spend(
        8 + into.contents.merge(symbols, condition, other, into.maxSize));
}

void Memory::merge(State &into, Term condition, const State &other) {
  auto mergeBlock = [&](uint64_t index) {
    const Block &theirs = other.blocks[index];
    // No pointer on one path names a block that only the other has made.
    if (!theirs.alignment)
      return;
    Block &mine = into.blocks.edit(index);
    if (!mine.alignment) {
      mine = theirs;
      return;
    }
    if (mine.isLive == never)
      mine.contents = theirs.contents;
    else if (theirs.isLive != never)
      mergeContents(mine, condition, theirs.contents);
    for (Term Block::*flag :
         {&Block::isKept, &Block::isLive, &Block::hasEscaped})
      mine.*flag = terms.select(condition, mine.*flag, theirs.*flag);
  };
  decltype(into.blocks)::forEachDifference(into.blocks, other.blocks,
                                           mergeBlock);
}

void Memory::resume(State waiting) {
  state = std::move(waiting);
  // All the paths in those loops have stopped.
  for (; parallelDepth > state.parallelDepth; --parallelDepth)
    races.endLoop();
  if (parallelDepth < state.parallelDepth)
    recorder.fail("a parallel loop has more than one exit");
}

void Memory::markParallel(Op op) {
  if (op == Op::IterationBegin)
    return races.beginIteration();
  if (op == Op::ParallelEnd) {
    races.endLoop();
    state.parallelDepth = --parallelDepth;
    return;
  }
  if (parallelDepth == 0)
    raceGuard = recorder.guard.condition();
  races.beginLoop();
  state.parallelDepth = ++parallelDepth;
}

Memory::Choices Memory::blocksOf(Term number) {
  if (lacksBlocks && !terms.isChoiceOfConstants(number))
    recorder.fail("a loop chooses among buffers");
  Choices blocks = valuesOf(number, -globalCount, nextBlock - 1);
  llvm::erase_if(blocks, [&](const Choice &choice) {
    return !blockAt(choice.value).alignment;
  });
  return blocks;
}

void Memory::changeIf(int64_t number, Term when,
                      llvm::function_ref<void(Contents &)> change) {
  if (when == never || recorder.run.failure)
    return;
  Block &block = editBlock(number);
  if (when == always)
    return change(block.contents);
  Contents before = block.contents;
  change(block.contents);
  mergeContents(block, when, before);
}

Symbol Memory::allocate(const core::Instruction &instruction,
                        const Symbol &sizeSymbol) {
  constexpr uint64_t maxKnownSize = uint64_t{1} << 32, maxUnknownSize = 256;
  Term size = recorder.steer(sizeSymbol);
  uint64_t maxSize =
      terms.isConstant(size)
          ? terms.intOf(size)
          : terms.ranges().of(size).getUnsignedMax().getZExtValue();
  if (!terms.isConstant(size))
    recorder.run.steering.push_back(size);
  if (maxSize > maxUnknownSize && !terms.isChoiceOfConstants(size)) {
    if (!enumerableSlotsOf(terms, size).empty()) {
      recorder.run.unknownSize = size;
      recorder.fail("the size of an allocation depends on the input");
    }
    maxSize = maxUnknownSize;
    recorder.stopIf(Stop::Limited, terms.ult(terms.i64(maxSize), size),
                    "a size read from a buffer is above 256 bytes");
  } else if (maxSize > maxKnownSize) {
    maxSize = maxKnownSize;
    recorder.stopIf(Stop::Limited, terms.ult(terms.i64(maxSize), size),
                    "an allocation is above 4 GiB");
  }

  auto kind = static_cast<BlockKind>(instruction.flags);
  editBlock(nextBlock) = {
      size,   maxSize,     std::max<uint64_t>(instruction.imm, 1), kind,
      always, always,      Contents::startingWith(symbols),        never,
      never,  &instruction};
  if (kind == BlockKind::Stack)
    stack.push_back(nextBlock);
  // A block's entry stays for good, and takes more room than a term.
  constexpr int64_t maxBlocks = 1 << 21;
  if (nextBlock > maxBlocks)
    recorder.fail("the programs allocate too often for the solver");
  recorder.spend(8);
  return {terms.constant(32, nextBlock++)};
}

void Memory::release(int64_t number, Term when) {
  if (when == never || blockAt(number).isKept == never)
    return;
  Block &block = editBlock(number);
  block.isKept = terms.both(block.isKept, terms.invert(when));
  block.isLive = terms.both(block.isLive, terms.invert(when));
  if (block.isLive == never)
    block.contents = {};
}

void Memory::free(const Symbol &symbol) {
  Term number = recorder.steer(symbol);
  Term isValid = terms.eq(number, terms.zero(32));
  Choices blocks = blocksOf(number);
  llvm::erase_if(blocks, [&](const Choice &choice) {
    return !isFreeable(blockAt(choice.value).kind);
  });
  for (auto [block, when] : blocks)
    isValid = terms.either(isValid,
                           terms.both(terms.both(when, blockAt(block).isLive),
                                      terms.invert(blockAt(block).isReadOnly)));
  recorder.stopIf(Stop::Undefined, terms.invert(isValid));
  for (const Choice &block : blocks) {
    watch(block, terms.i64(0),
          {.size = blockAt(block.value).size, .isWrite = true});
    // The caller looks at its blocks once more.
    if (Block &freed = editBlock(block.value);
        freed.kind == BlockKind::Argument)
      freed.isLive = terms.both(freed.isLive, terms.invert(block.when));
    else
      release(block.value, block.when);
  }
}

void Memory::discard(const Symbol &symbol) {
  Term isDefinite =
      terms.invert(terms.either(symbol.poison, symbols.hasUnspecified(symbol)));
  for (auto [block, when] : blocksOf(symbol.bits))
    if (blockAt(block).kind == BlockKind::Value)
      release(block, terms.both(when, isDefinite));
}

void Memory::setLive(const Symbol &symbol, bool isLive) {
  for (auto [number, when] : blocksOf(recorder.steer(symbol))) {
    if (blockAt(number).kind == BlockKind::Constant)
      continue;
    changeIf(number, when, [&](Contents &contents) {
      contents = Contents::startingWith(symbols);
    });
    Block &block = editBlock(number);
    block.isLive =
        terms.select(when, isLive ? block.isKept : never, block.isLive);
  }
}

void Memory::fillWithInput(const Symbol &symbol, unsigned slot,
                           bool mayBePoison) {
  uint64_t stride = core::elementBytes(terms.slots[slot].width);
  for (auto [number, when] : blocksOf(recorder.steer(symbol))) {
    Term size = blockAt(number).size;
    uint64_t spare = blockAt(number).maxSize % stride;
    if (!terms.isConstant(size) && !terms.ranges().isMultipleOf(size, stride))
      return recorder.fail("an input buffer has an odd, unknown size");
    changeIf(number, when, [&](Contents &contents) {
      contents = Contents::ofInput(slot, mayBePoison);
      if (terms.isConstant(size))
        contents.fill(symbols, terms.intOf(size) - spare, spare,
                      {terms.zero(8)});
    });
  }
}

Symbol Memory::inspect(const core::Instruction &instruction,
                       const Symbol &symbol) {
  auto extent = static_cast<core::Extent>(instruction.imm);
  auto answerFor = [&](const Block &block) {
    if (instruction.op == Op::KindOf)
      return terms.constant(8, static_cast<int>(block.kind));
    if (instruction.op == Op::HasEscaped)
      return block.hasEscaped;
    Term counts = extent == core::Extent::All ? always : block.isLive;
    if (extent == core::Extent::Writable)
      counts = protectsConstants && block.kind == BlockKind::Constant
                   ? never
                   : terms.both(counts, terms.invert(block.isReadOnly));
    return terms.select(counts, block.size, terms.i64(0));
  };
  Term answer = answerFor({terms.i64(0)});
  for (auto [number, when] : blocksOf(symbol.bits))
    answer = terms.select(when, answerFor(blockAt(number)), answer);
  return symbols.dependingOn(answer, symbol);
}

void Memory::restrict(const Symbol &symbol, Term size, Term isReadOnly) {
  for (auto [number, when] : blocksOf(recorder.steer(symbol))) {
    Block &block = editBlock(number);
    block.size =
        terms.select(when, terms.apply(Op::UMin, size, block.size), block.size);
    block.isReadOnly =
        terms.either(block.isReadOnly, terms.both(when, isReadOnly));
  }
}

void Memory::escape(const Symbol &symbol) {
  for (auto [number, when] : blocksOf(recorder.steer(symbol))) {
    Block &block = editBlock(number);
    block.hasEscaped = terms.either(block.hasEscaped, when);
  }
}

void Memory::releaseStack(Term mark) {
  for (int64_t number : llvm::reverse(stack)) {
    Term isNewer = terms.apply(Op::ULe, mark, terms.i64(number));
    if (number < frameMark || isNewer == never)
      break;
    recorder.spend(1);
    release(number, isNewer);
  }
  // A guard without steps is that of the only path.
  while (recorder.guard.size() == 0 && !stack.empty() &&
         blockAt(stack.back()).isKept == never)
    stack.pop_back();
}

Term Memory::skewOf(Term number) {
  Term skew = terms.i64(0);
  if (roundsAddresses)
    for (auto [block, when] : blocksOf(number))
      skew = terms.select(when, terms.i64(skewOf(blockAt(block))), skew);
  return skew;
}

Term Memory::isAligned(const Block &block, Term offset, uint64_t alignment) {
  uint64_t skew = skewOf(block);
  if (alignment > block.alignment && !skew)
    return never;
  if (alignment > block.alignment)
    offset = terms.add(offset, terms.i64(skew));
  if (alignment <= 1 || terms.ranges().isMultipleOf(offset, alignment))
    return always;
  return terms.invert(
      terms.nonZero(terms.apply(Op::And, offset, terms.i64(alignment - 1))));
}

Symbol Memory::isAligned(const Pointer &pointer, uint64_t alignment) {
  Term offset = pointer.offset.bits;
  Term answer = isAligned({.alignment = alignment, .kind = BlockKind::Argument},
                          offset, alignment);
  for (auto [number, when] : blocksOf(pointer.block.bits))
    answer = terms.select(when, isAligned(blockAt(number), offset, alignment),
                          answer);
  return symbols.dependingOn(answer, pointer.block, pointer.offset);
}

Symbol Memory::convertAddress(Op op, const Symbol &a, const Symbol &b) {
  if (op == Op::Address) {
    Term isPointer = terms.nonZero(a.bits);
    Symbol address =
        symbols.dependingOn(terms.add(terms.concat(a.bits, terms.zero(32)),
                                      terms.add(b.bits, skewOf(a.bits))),
                            a, b);
    Term isFar = terms.ne(terms.sext(terms.extract(b.bits, 0, 32), 64), b.bits);
    Term isDefinite = terms.invert(
        terms.either(address.poison, symbols.hasUnspecified(address)));
    isFar = terms.both(terms.both(isPointer, isFar), isDefinite);
    recorder.run.assumesNearPointers |= isFar != never;
    recorder.stopIf(Stop::Excluded, isFar);
    address.provenance = terms.either(address.provenance, isPointer);
    return address;
  }
  Term rounded = terms.add(a.bits, terms.i64(int64_t{1} << 31));
  Term block = terms.extract(rounded, 32, 32);
  if (llvm::ConstantRange range = terms.ranges().of(block);
      range.isSingleElement())
    block = terms.constant(range.getLower());
  Term bits = terms.select(a.provenance, block, terms.zero(32));
  if (op == Op::AddressOffset)
    bits = terms.select(
        a.provenance,
        terms.apply(Op::Sub, terms.sext(terms.extract(a.bits, 0, 32), 64),
                    skewOf(bits)),
        a.bits);
  Symbol part = symbols.dependingOn(bits, a);
  part.provenance = never;
  return part;
}

} // namespace assay::smt
