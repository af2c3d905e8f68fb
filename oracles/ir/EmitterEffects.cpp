// The emitter's effects: calls, checks, memory, input and output.

#include "oracles/ir/Emitter.h"

#include "oracles/ir/Evaluate.h"

using namespace assay::core;
using llvm::ArrayRef;

void Emitter::perform(Op op, Scalar a, uint64_t imm) {
  append({op, Format::Integer, 0, 0, a.width, 0, a.reg, 0, 0, imm});
}

Scalar Emitter::produce(Op op, unsigned width, Scalar a, Scalar b,
                        uint64_t imm) {
  return appendWithResult(
      {op, Format::Integer, 0, width, a.width, 0, a.reg, b.reg, 0, imm});
}

Reg Emitter::addList(ArrayRef<Scalar> values) {
  Reg start = function.lists.size();
  for (Scalar value : values)
    function.lists.push_back(value.reg);
  return start;
}

Scalar Emitter::addParameter(unsigned width) {
  Scalar parameter = variable(width);
  function.parameters.push_back(parameter.reg);
  return parameter;
}

Scalars Emitter::call(unsigned callee, ArrayRef<Scalar> arguments,
                      ArrayRef<unsigned> resultWidths) {
  Scalars results;
  for (unsigned width : resultWidths)
    results.push_back(variable(width));
  Reg start = addList(arguments);
  addList(results);
  append({Op::Call, Format::Integer, 0, 0, 0, 0, start,
          static_cast<Reg>(arguments.size()), static_cast<Reg>(results.size()),
          callee});
  return results;
}

void Emitter::ret(ArrayRef<Scalar> results) {
  append({Op::Return, Format::Integer, 0, 0, 0, 0, addList(results),
          static_cast<Reg>(results.size())});
}

void Emitter::check(Op op, Scalar condition, const char *reason) {
  if (knownInt(condition) == 0)
    return;
  perform(op, condition, program.reasons.size());
  program.reasons.push_back(reason);
}

void Emitter::undefinedIf(Scalar condition, const char *reason) {
  check(Op::UndefinedIf, condition, reason);
}

void Emitter::excludeIf(Scalar condition, const char *reason) {
  check(Op::ExcludeIf, condition, reason);
}

void Emitter::giveUpIf(Scalar condition, const char *reason) {
  check(Op::GiveUpIf, condition, reason);
}

void Emitter::overflowIf(Scalar condition, const char *reason, bool wraps) {
  if (knownInt(condition) == 0)
    return;
  check(Op::OverflowIf, condition, reason);
  function.body.back().flags = wraps;
}

void Emitter::haltIf(Scalar condition, const char *reason) {
  check(Op::HaltIf, condition, reason);
}

Scalar Emitter::isDefinite(Scalar a) {
  return constantOf(a) ? boolean(true) : produce(Op::IsDefinite, 1, a);
}

void Emitter::require(Op comparison, Scalar a, Scalar b, const char *reason) {
  if (a.width != b.width)
    return undefinedIf(~apply(comparison, a, b), reason);
  if (comparison == Op::Eq && a.reg == b.reg)
    return;
  const llvm::APInt *x = constantOf(a), *y = constantOf(b);
  if (x && y && evaluateBits({comparison}, *x, *y, *y).isOne())
    return;
  append({Op::Require, Format::Integer, static_cast<uint16_t>(comparison), 0,
          a.width, 0, a.reg, b.reg, 0, program.reasons.size()});
  program.reasons.push_back(reason);
}

Scalar Emitter::alloc(BlockKind kind, Scalar size, uint64_t alignment) {
  return appendWithResult({Op::Alloc, Format::Integer,
                           static_cast<uint16_t>(kind), 32, 64, 0, size.reg, 0,
                           0, alignment});
}

Scalar Emitter::load(Pointer from, unsigned width, uint64_t alignment,
                     uint16_t flags) {
  return appendWithResult({Op::Load, Format::Integer, flags, width, 32, 0,
                           from.block.reg, from.offset.reg, 0, alignment});
}

void Emitter::store(Pointer to, Scalar value, uint64_t alignment,
                    uint16_t flags) {
  append({Op::Store, Format::Integer, flags, value.width, 32, 0, to.block.reg,
          to.offset.reg, value.reg, alignment});
}

void Emitter::copyBytes(Pointer to, Pointer from, Scalar size) {
  append({Op::Copy, Format::Integer, 0, 0, 0, 0,
          addList({to.block, to.offset, from.block, from.offset, size})});
}

void Emitter::fillBytes(Pointer to, Scalar size, Scalar byte) {
  append({Op::Fill, Format::Integer, 0, 0, 0, 0,
          addList({to.block, to.offset, size, byte})});
}

Scalar Emitter::isShared(Scalar block) {
  return hasKind(block, BlockKind::Argument) |
         hasKind(block, BlockKind::Global) | produce(Op::HasEscaped, 1, block);
}

void Emitter::addDimension(Scalar block, Scalar size, uint64_t elementBytes) {
  append({Op::Dimension, Format::Integer, 0, 0, 32, 0, block.reg, size.reg, 0,
          elementBytes});
}

Scalar Emitter::allocStack(Scalar size) {
  Scalar block = alloc(BlockKind::Heap, size);
  addDimension(block, size, 0);
  return block;
}

void Emitter::growIf(Scalar isFull, Body move) {
  ifThen(isFull, [&] {
    function.body.back().flags = OnlyGrows;
    move();
  });
}

void Emitter::restrict(Scalar block, Scalar size, Scalar isReadOnly) {
  append({Op::Restrict, Format::Integer, 0, 0, 32, 0, block.reg, size.reg,
          isReadOnly.reg});
}

void Emitter::inputBlock(Scalar block, unsigned slot, bool mayBePoison) {
  perform(Op::InputBlock, block, slot);
  function.body.back().flags = mayBePoison;
}

Scalar Emitter::address(Pointer pointer) {
  return produce(Op::Address, 64, pointer.block, pointer.offset);
}

Pointer Emitter::pointerAt(Scalar address) {
  return {produce(Op::AddressBlock, 32, address),
          produce(Op::AddressOffset, 64, address)};
}

Scalar Emitter::input(unsigned slot, unsigned width, Scalar index) {
  return produce(Op::Input, width, index, {}, slot);
}

void Emitter::observe(unsigned label, Scalar value, Format format) {
  append({Op::Observe, format, 0, value.width, value.width, 0, value.reg, 0, 0,
          label});
}

void Emitter::observeBlock(unsigned label, Pointer first, Scalar count,
                           unsigned width, Format format) {
  append({Op::ObserveBlock, format, 0, width, 32, 0, first.block.reg,
          first.offset.reg, count.reg, label});
}
