#include "oracles/interpreter/FloatTracker.h"

using namespace assay::core;

void FloatTracker::setFrame(const Function &function, size_t base) {
  frameBase = base;
  widths = function.widths.data();
  notes.resize(std::max(notes.size(), base + function.widths.size()));
}

void FloatTracker::move(size_t to, size_t from) {
  notes.resize(std::max(notes.size(), to + 1));
  notes[to] = notes[from];
}

void FloatTracker::compute(const Instruction &in,
                           const std::array<Word, 3> &operands, Word &result) {
  constexpr unsigned stepsPerNote = 16;
  work += stepsPerNote;
  const Reg regs[] = {in.a, in.b, in.c};
  auto noteAt = [&](unsigned index) {
    return operands[index].marks & Loose ? &noteOf(regs[index]) : nullptr;
  };
  if (variant) {
    std::array<Prepared, 3> prepared;
    for (unsigned index = 0; index < 3; ++index) {
      const auto *recipe = std::get_if<Recipe>(noteAt(index));
      prepared[index] = {operands[index].bits, recipe ? *recipe : Recipe()};
    }
    Prepared made = useFreedoms(in, prepared, result.bits, variant);
    result.bits = made.bits;
    noteOf(in.dst) = made.recipe;
    return;
  }
  EnclosedOperands enclosed;
  for (unsigned index = 0; index < 3; ++index) {
    const Word &word = operands[index];
    enclosed[index] = {word.bits, word.unspecified, widths[regs[index]],
                       bool(word.marks & Poison),
                       std::get_if<Enclosure>(noteAt(index))};
  }
  Enclosure enclosure = enclose(in, enclosed, result.bits);
  if (enclosure.isExact() && !enclosure.polynomial.openTo)
    result.marks &= ~uint64_t(Loose);
  else
    noteOf(in.dst) = enclosure;
}

Shadow &FloatTracker::shadowOf(const Block &block) {
  return shadows[block.storage];
}

void FloatTracker::change(const Block &block,
                          llvm::function_ref<void(Shadow &)> apply) {
  if (isExhausted())
    return;
  Shadow &shadow = shadowOf(block);
  size_t before = shadow.footprint();
  apply(shadow);
  footprint += shadow.footprint() - before;
}

void FloatTracker::load(const Instruction &in, const Block &block,
                        uint64_t offset) {
  noteOf(in.dst) = isExhausted()
                       ? Enclosure::anything()
                       : shadowOf(block).read(offset, in.width, block.marks(0));
}

void FloatTracker::store(const Instruction &in, const Block &block,
                         uint64_t offset) {
  change(block,
         [&](Shadow &shadow) { shadow.write(offset, in.width, noteOf(in.c)); });
}

void FloatTracker::copy(const Block &to, uint64_t toOffset, const Block &from,
                        uint64_t fromOffset, uint64_t size) {
  change(to, [&](Shadow &shadow) {
    shadow.copy(toOffset, shadowOf(from), fromOffset, size, from.marks(0));
  });
}

void FloatTracker::fill(const Block &block, uint64_t offset, uint64_t size,
                        Reg byte) {
  for (uint64_t at = offset; at < offset + size; ++at)
    change(block, [&](Shadow &shadow) { shadow.write(at, 8, noteOf(byte)); });
}
