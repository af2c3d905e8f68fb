// The interpreter's instructions on memory and addresses.

#include "oracles/interpreter/Interpreter.h"

#include <cstring>

using namespace assay::core;
using llvm::APInt;

/// Work on many bytes counts as this many times fewer steps.
static constexpr uint64_t bytesPerStep = 16;

uint64_t Interpreter::skewOf(const Block &block) const {
  return assay::core::skewOf(program->roundsAddresses, block.kind,
                             block.alignment);
}

bool Interpreter::isAligned(const Block &block, uint64_t offset,
                            uint64_t alignment) const {
  uint64_t skew = skewOf(block);
  return (skew || alignment <= block.alignment) &&
         !((offset + skew) & (alignment - 1));
}

Block *Interpreter::access(Reg blockReg, Reg offsetReg, uint64_t size,
                           uint64_t alignment, bool isWrite, uint16_t flags,
                           uint64_t &offset) {
  auto undefined = [&](const char *reason) {
    stop(Outcome::Undefined, reason);
    return nullptr;
  };
  uint64_t number = 0;
  if (!readControl(blockReg, number) || !readControl(offsetReg, offset))
    return nullptr;
  Block &block = memory[number];
  if (&block == &memory[0])
    return undefined("access through a null or invalid pointer");
  if (!block.isLive) {
    outcome.usedDeadBlock = true;
    return undefined("access to dead memory");
  }
  if (size > block.size || offset > block.size - size) {
    outcome.operands = {offset + size, block.size};
    return undefined("access out of bounds");
  }
  if (isWrite && !block.writable)
    return undefined(block.kind == BlockKind::Constant
                         ? "write to a constant"
                         : "write to read-only memory");
  if (!isAligned(block, offset, alignment))
    return undefined("misaligned access");
  if (races.isActive() && block.isWatched(flags) &&
      races.races(number, offset, size, isWrite, flags & Atomic, flags & Peek))
    return undefined(races.describeRace());
  outcome.steps += size / bytesPerStep;
  return &block;
}

bool Interpreter::load(const Instruction &instruction) {
  unsigned width = instruction.width, size = llvm::divideCeil(width, 8);
  uint64_t offset = 0;
  Block *block = access(instruction.a, instruction.b, size, instruction.imm,
                        false, instruction.flags, offset);
  if (!block)
    return false;
  Value value = readValue(8 * size, block->bits(offset), block->marks(offset),
                          block->unspecified(offset));
  // A piece of an address is a number like any other.
  if (width % 64)
    value.marks &= ~RawAddress;
  if (width % 8) {
    bool storedAsOtherType = instruction.flags & UnspecifiedPadding &&
                             value.unspecified.countl_one() < 8 * size - width;
    value.bits = value.bits.trunc(width);
    value.unspecified = storedAsOtherType ? APInt::getAllOnes(width)
                                          : value.unspecified.trunc(width);
  }
  bool isLoose = value.marks & Loose;
  write(instruction.dst, std::move(value));
  if (floats && isLoose)
    floats->load(instruction, *block, offset);
  return true;
}

bool Interpreter::store(const Instruction &instruction) {
  unsigned width = instruction.width, size = llvm::divideCeil(width, 8);
  uint64_t offset = 0;
  Block *block = access(instruction.a, instruction.b, size, instruction.imm,
                        true, instruction.flags, offset);
  if (!block)
    return false;
  Value value = read(instruction.c);
  if (width % 8 && instruction.flags & UnspecifiedPadding) {
    // Poison would spoil the whole byte, so no reading puts it here.
    unsigned spare = 8 * size - width;
    bool isGarbage = options.reading == Reading::Garbage;
    APInt padding(spare, isGarbage ? memory.garbage() >> (64 - spare) : 0);
    value.bits = padding.concat(value.bits);
    value.unspecified =
        (isGarbage ? APInt::getZero(spare) : APInt::getAllOnes(spare))
            .concat(value.unspecified);
  }
  writeValue(value, block->bits(offset), block->marks(offset),
             block->unspecified(offset));
  if (floats && value.marks & Loose)
    floats->store(instruction, *block, offset);
  return true;
}

bool Interpreter::copy(const Reg *operands) {
  uint64_t size = 0, toOffset = 0, fromOffset = 0;
  if (!readControl(operands[4], size))
    return false;
  if (size == 0)
    return true;
  Block *from = access(operands[2], operands[3], size, 1, false, 0, fromOffset);
  Block *to = from
                  ? access(operands[0], operands[1], size, 1, true, 0, toOffset)
                  : nullptr;
  if (!to)
    return false;
  if (floats)
    floats->copy(*to, toOffset, *from, fromOffset, size);
  std::memmove(to->bits(toOffset), from->bits(fromOffset), size);
  std::memmove(to->marks(toOffset), from->marks(fromOffset), size);
  if (options.reading != Reading::Garbage)
    std::memmove(to->unspecified(toOffset), from->unspecified(fromOffset),
                 size);
  return true;
}

bool Interpreter::fill(const Reg *operands) {
  uint64_t size = 0, offset = 0;
  if (!readControl(operands[2], size))
    return false;
  if (size == 0)
    return true;
  Block *block = access(operands[0], operands[1], size, 1, true, 0, offset);
  if (!block)
    return false;
  uint8_t bits = 0, marks = 0, unspecified = 0;
  writeValue(read(operands[3]), &bits, &marks, &unspecified);
  if (floats && marks & Loose)
    floats->fill(*block, offset, size, operands[3]);
  std::memset(block->bits(offset), bits, size);
  std::memset(block->marks(offset), marks, size);
  std::memset(block->unspecified(offset), unspecified, size);
  return true;
}

bool Interpreter::allocate(const Instruction &instruction) {
  uint64_t size = 0;
  if (!readControl(instruction.a, size))
    return false;
  int32_t number = memory.allocate(static_cast<BlockKind>(instruction.flags),
                                   size, instruction.imm);
  if (!number)
    return stop(Outcome::GaveUp, "the limit on memory");
  // The system hands out a large block page by page.
  constexpr uint64_t largeBytes = 1 << 24;
  outcome.steps += size > largeBytes ? size : size / bytesPerStep;
  registers[frames.back().base + instruction.dst] = {uint32_t(number), 0};
  return true;
}

bool Interpreter::free(const Instruction &instruction) {
  uint64_t number = 0;
  if (!readControl(instruction.a, number))
    return false;
  if (number == 0)
    return true;
  Block &block = memory[number];
  if (!isFreeable(block.kind) || block.writable < block.readable)
    return stop(Outcome::Undefined, "free of memory that is not on the heap");
  if (!block.isLive) {
    outcome.usedDeadBlock = true;
    return stop(Outcome::Undefined, "double free");
  }
  if (races.isActive() && races.races(number, 0, block.size, true, false))
    return stop(Outcome::Undefined, races.describeRace());
  races.forget(number);
  // The caller looks at its blocks once more.
  if (block.kind == BlockKind::Argument)
    memory.setLive(block, false);
  else
    memory.release(block);
  return true;
}

void Interpreter::inputBlock(Block &block, const Instruction &instruction) {
  unsigned slot = instruction.imm;
  if (!block.storage)
    return;
  uint64_t stride = elementBytes(slots[slot].width);
  uint64_t count = block.size / stride;
  readCounts[slot] = std::max(readCounts[slot], count);
  outcome.steps += count;
  std::memset(block.storage, 0, 2 * block.size);
  for (uint64_t index = 0; index < count; ++index) {
    APInt element = input->element(slots[slot], slot, index);
    std::memcpy(block.bits(index * stride), element.getRawData(),
                llvm::divideCeil(element.getBitWidth(), 8));
  }
  if (!instruction.flags || input->listed.size() <= slot + 1)
    return;
  readCounts[slot + 1] = std::max(readCounts[slot + 1], count);
  for (auto [index, isPoison] : llvm::enumerate(
           llvm::ArrayRef(input->listed[slot + 1]).take_front(count)))
    if (isPoison.isOne())
      std::memset(block.marks(index * stride), Poison, stride);
}

Value Interpreter::inspect(const Instruction &instruction) {
  Value number = read(instruction.a);
  const Block &block = memory[number.bits.getZExtValue()];
  auto extent = static_cast<Extent>(instruction.imm);
  uint64_t answer = instruction.op == Op::KindOf
                        ? static_cast<uint64_t>(block.kind)
                    : instruction.op == Op::HasEscaped ? block.hasEscaped
                    : extent == Extent::All            ? block.size
                    : extent == Extent::Live           ? block.readable
                                                       : block.writable;
  Value value(APInt(instruction.width, answer), number.marks);
  if (!number.unspecified.isZero())
    value.unspecified.setAllBits();
  return value;
}

bool Interpreter::observeBlock(const Instruction &instruction) {
  uint64_t count = 0, offset = 0;
  if (!readControl(instruction.c, count))
    return false;
  if (count == 0) {
    observed.append(instruction.imm, instruction.format, instruction.width, 0,
                    nullptr, nullptr, nullptr);
    return true;
  }
  uint64_t size =
      llvm::SaturatingMultiply(count, elementBytes(instruction.width));
  Block *block =
      access(instruction.a, instruction.b, size, 1, false, 0, offset);
  if (!block)
    return false;
  if (observed.byteCount() > options.byteLimit)
    return stop(Outcome::GaveUp, "the limit on output");
  observed.append(instruction.imm, instruction.format, instruction.width, count,
                  block->bits(offset), block->marks(offset),
                  block->unspecified(offset));
  if (floats && options.encloses && !floats->isExhausted())
    observed.shadow.copy(observed.entries.back().start,
                         floats->shadowOf(*block), offset, size,
                         block->marks(0));
  return true;
}

bool Interpreter::convertAddress(const Instruction &instruction) {
  Value a = read(instruction.a), b = read(instruction.b);
  int64_t bits = a.bits.getSExtValue();
  Marks marks = (a.marks | b.marks) & ~RawAddress;
  uint64_t result = 0;
  if (instruction.op == Op::Address) {
    result = (static_cast<uint64_t>(bits) << 32) + b.bits.getZExtValue() +
             (bits ? skewOf(memory[bits]) : 0);
    if (bits != 0 && !b.bits.isSignedIntN(32) && !(marks & Poison) &&
        b.unspecified.isZero())
      return stop(Outcome::Excluded,
                  "a pointer lies gigabytes outside its block");
    if (bits != 0)
      marks |= memory[bits].kind == BlockKind::Argument
                   ? Provenance
                   : Provenance | LocalAddress | RawAddress;
  } else {
    bool isPointer = marks & Provenance;
    uint64_t block =
        isPointer ? (static_cast<uint64_t>(bits) + (uint64_t(1) << 31)) >> 32
                  : 0;
    if (instruction.op == Op::AddressBlock)
      result = block;
    else
      result = isPointer ? llvm::SignExtend64<32>(bits) -
                               (block ? skewOf(memory[block]) : 0)
                         : bits;
    if (isPointer)
      marks &= ~(Provenance | LocalAddress);
  }
  Value value(APInt(instruction.width, result), marks);
  if (!a.unspecified.isZero() || !b.unspecified.isZero())
    value.unspecified.setAllBits();
  write(instruction.dst, std::move(value));
  return true;
}

bool Interpreter::stepMemory(const Instruction &instruction) {
  const Frame &frame = frames.back();
  switch (instruction.op) {
  case Op::Alloc:
    return allocate(instruction);
  case Op::Free:
    return free(instruction);
  case Op::Load:
    return load(instruction);
  case Op::Store:
    return store(instruction);
  case Op::Copy:
    return copy(&frame.function->lists[instruction.a]);
  case Op::Fill:
    return fill(&frame.function->lists[instruction.a]);
  case Op::ObserveBlock:
    return observeBlock(instruction);
  case Op::Address:
  case Op::AddressBlock:
  case Op::AddressOffset:
    return convertAddress(instruction);
  case Op::StackMark:
    write(instruction.dst, Value(APInt(64, memory.stackMark())));
    return true;
  case Op::Discard: {
    const Register &held = registers[frame.base + instruction.a];
    Block &block = memory[held.bits];
    if (!(held.marks & (Poison | boxed)) && block.kind == BlockKind::Value)
      memory.release(block);
    return true;
  }
  case Op::IsAligned: {
    Value number = read(instruction.a), offset = read(instruction.b);
    uint64_t bits = offset.bits.getZExtValue();
    Value answer(APInt(1, number.bits.isZero()
                              ? bits % instruction.imm == 0
                              : isAligned(memory[number.bits.getZExtValue()],
                                          bits, instruction.imm)),
                 number.marks | offset.marks);
    if (!number.unspecified.isZero() || !offset.unspecified.isZero())
      answer.unspecified.setAllBits();
    write(instruction.dst, std::move(answer));
    return true;
  }
  case Op::SizeOf:
  case Op::KindOf:
  case Op::HasEscaped:
    write(instruction.dst, inspect(instruction));
    return true;
  default:
    break;
  }

  uint64_t a = 0;
  if (!readControl(instruction.a, a))
    return false;
  if (instruction.op == Op::SetLive)
    memory.setLive(memory[a], instruction.imm);
  else if (instruction.op == Op::InputBlock)
    inputBlock(memory[a], instruction);
  else if (instruction.op == Op::Escape)
    memory[a].hasEscaped = a != 0;
  else if (instruction.op == Op::Restrict)
    memory.restrict(memory[a], registers[frame.base + instruction.b].bits,
                    registers[frame.base + instruction.c].bits);
  else if (instruction.op == Op::StackRelease)
    memory.releaseStack(std::max(a, frame.stackMark));
  return true;
}
