#include "oracles/native/HostMachine.h"

#include "oracles/ir/Evaluate.h"

#include <cstring>

using namespace assay;
using core::BlockKind;
using llvm::APInt;

static constexpr uint64_t maxHostBytes = uint64_t(2) << 30;
static constexpr uint64_t maxTraceBytes = uint64_t(1) << 29;
/// Zero would hide a target that forgets to clear a buffer.
static constexpr int freshByte = 0xa5;

static uint8_t *bytesAt(uint64_t address) {
  return llvm::bit_cast<uint8_t *>(address);
}

HostMachine::HostMachine(const core::Program &program,
                         llvm::ArrayRef<core::InputSlot> slots,
                         unsigned nativeFunction, NativeCall nativeCall)
    : program(program), slots(slots), nativeFunction(nativeFunction),
      nativeCall(std::move(nativeCall)), bound(program.globals.size()) {}

void HostMachine::bindGlobal(int32_t block, void *address) {
  const core::Global &global = program.globals[-1 - block];
  bound[-1 - block] = {
      address,
      {static_cast<char *>(address), global.isConstant ? 0 : global.size}};
}

bool HostMachine::stop(const char *reason, bool isUndefined) {
  stopReason = reason;
  metUndefined = isUndefined;
  return false;
}

HostMachine::Block &HostMachine::blockAt(const APInt &number) {
  uint64_t index = number.getSExtValue() + program.globals.size();
  return index < blocks.size() ? blocks[index] : unknown;
}

uint64_t HostMachine::addressOf(const APInt &block, const APInt &offset) {
  return blockAt(block).address + offset.getZExtValue();
}

void HostMachine::appendPointer(uint64_t address, Values &values) const {
  int32_t number = address ? elsewhere : 0;
  if (auto next = byAddress.upper_bound(address); next != byAddress.begin()) {
    auto [start, candidate] = *std::prev(next);
    if (address - start <= blocks[candidate + program.globals.size()].size) {
      number = candidate;
      address -= start;
    }
  }
  values.append({APInt(32, number, /*isSigned=*/true), APInt(64, address)});
}

void HostMachine::noteStackSlot(uint64_t address, uint64_t size) {
  // Slots that overlap this one belonged to calls that have returned.
  byAddress.erase(byAddress.lower_bound(address),
                  byAddress.lower_bound(address + size));
  byAddress[address] = blocks.size() - program.globals.size();
  blocks.push_back({address, size, BlockKind::Stack, /*isLive=*/true});
}

bool HostMachine::provide(Block &block, uint64_t alignment) {
  // Native code may assume the alignment of malloc, or of a vector.
  alignment = std::max<uint64_t>(alignment, 64);
  if (block.size <= maxHostBytes - bytesInUse)
    block.storage = std::malloc(block.size + 2 * alignment);
  if (!block.storage)
    return stop("the limit on memory", /*isUndefined=*/false);
  bytesInUse += block.size;
  block.address =
      llvm::alignTo(llvm::bit_cast<uint64_t>(block.storage), alignment);
  block.isLive = true;
  std::memset(bytesAt(block.address), freshByte, block.size);
  return true;
}

void HostMachine::release(Block &block) {
  if (!block.storage)
    return;
  // Faulty code may yet hand this memory to the machine, and should then give a
  // wrong value, not a stray read.
  constexpr uint64_t maxRetiredBytes = 16 << 20, overheadBytes = 256;
  void *storage = std::exchange(block.storage, nullptr);
  retiredBytes += block.size + overheadBytes;
  if (retiredBytes <= maxRetiredBytes) {
    std::memset(bytesAt(block.address), freshByte, block.size);
    retired.push_back(storage);
  } else {
    std::free(storage);
  }
  byAddress.erase(block.address);
  bytesInUse -= block.size;
  block.isLive = false;
}

void HostMachine::releaseAll() {
  for (Block &block : blocks)
    std::free(std::exchange(block.storage, nullptr));
  for (void *storage : std::exchange(retired, {}))
    std::free(storage);
  bytesInUse = retiredBytes = 0;
  byAddress.clear();
}

bool HostMachine::run(const core::Input &newInput) {
  input = &newInput;
  trace = {};
  slotsRead.assign(slots.size(), false);
  releaseAll();
  blocks.assign(program.globals.size() + 1, Block());
  for (auto [index, global] : llvm::enumerate(program.globals)) {
    Block &block = blocks[program.globals.size() - 1 - index];
    block = {llvm::bit_cast<uint64_t>(bound[index].address), global.size,
             global.isConstant ? BlockKind::Constant : BlockKind::Global,
             /*isLive=*/true};
    if (block.address)
      llvm::copy(bound[index].contents, bytesAt(block.address));
    else if (provide(block, global.alignment))
      llvm::copy(llvm::ArrayRef(global.data).take_front(global.size),
                 bytesAt(block.address));
    else
      return false;
    if (block.size)
      byAddress[block.address] = core::blockOfGlobal(index);
  }
  Values none;
  hasHalted = false;
  return (call(core::Program::initializer, {}, none) &&
          call(core::Program::entry, {}, none)) ||
         hasHalted;
}

bool HostMachine::observe(const core::Instruction &instruction,
                          const void *data, uint64_t count) {
  uint64_t size =
      llvm::SaturatingMultiply(count, core::elementBytes(instruction.width));
  uint64_t used =
      trace.bytes.size() + trace.entries.size() * sizeof(RawTrace::Entry);
  if (size > maxTraceBytes || used + size > maxTraceBytes)
    return stop("the limit on output", /*isUndefined=*/false);
  trace.entries.push_back({static_cast<unsigned>(instruction.imm),
                           instruction.format, instruction.width, count});
  if (size)
    trace.bytes.append(static_cast<const char *>(data), size);
  return true;
}

bool HostMachine::stepMemory(const core::Instruction &instruction,
                             const core::Function &function,
                             llvm::MutableArrayRef<APInt> registers) {
  using core::Op;
  auto place = [&](core::Reg block, core::Reg offset) {
    return bytesAt(addressOf(registers[block], registers[offset]));
  };
  auto listed = [&](unsigned index) {
    return function.lists[instruction.a + index];
  };
  unsigned size = llvm::divideCeil(instruction.width, 8);
  APInt &result = registers[instruction.dst];
  switch (instruction.op) {
  case Op::Alloc: {
    Block block{.size = registers[instruction.a].getZExtValue(),
                .kind = static_cast<BlockKind>(instruction.flags)};
    if (!provide(block, instruction.imm))
      return false;
    int32_t number = blocks.size() - program.globals.size();
    byAddress[block.address] = number;
    blocks.push_back(block);
    result = APInt(32, number);
    return true;
  }
  case Op::Free:
    if (const Block &block = blockAt(registers[instruction.a]);
        !registers[instruction.a].isZero() &&
        (!isFreeable(block.kind) || !block.isLive))
      return stop("free of memory that is not on the heap",
                  /*isUndefined=*/true);
    // The caller looks at its blocks once more.
    if (blockAt(registers[instruction.a]).kind == BlockKind::Argument)
      return true;
    [[fallthrough]];
  case Op::Discard:
    release(blockAt(registers[instruction.a]));
    return true;
  case Op::SizeOf: {
    const Block &block = blockAt(registers[instruction.a]);
    auto extent = static_cast<core::Extent>(instruction.imm);
    bool counts = extent == core::Extent::All ||
                  (block.isLive && (extent == core::Extent::Live ||
                                    block.kind != BlockKind::Constant));
    if (&block == &unknown && extent == core::Extent::All)
      return stop("a pointer to memory of unknown size", /*isUndefined=*/false);
    result = APInt(64, &block == &unknown ? 1 : counts ? block.size : 0);
    return true;
  }
  case Op::KindOf:
    result =
        APInt(8, static_cast<uint8_t>(blockAt(registers[instruction.a]).kind));
    return true;
  case Op::Restrict:
  case Op::Escape:
  case Op::HasEscaped:
    return true;
  case Op::Load: {
    APInt bits(8 * size, 0);
    llvm::LoadIntFromMemory(bits, place(instruction.a, instruction.b), size);
    result = bits.trunc(instruction.width);
    return true;
  }
  case Op::Store:
    llvm::StoreIntToMemory(registers[instruction.c],
                           place(instruction.a, instruction.b), size);
    return true;
  case Op::Copy:
    if (uint64_t count = registers[listed(4)].getZExtValue())
      std::memmove(place(listed(0), listed(1)), place(listed(2), listed(3)),
                   count);
    return true;
  case Op::Fill:
    if (uint64_t count = registers[listed(2)].getZExtValue())
      std::memset(place(listed(0), listed(1)),
                  registers[listed(3)].getZExtValue(), count);
    return true;
  case Op::InputBlock: {
    const Block &block = blockAt(registers[instruction.a]);
    const core::InputSlot &slot = slots[instruction.imm];
    uint64_t stride = core::elementBytes(slot.width);
    slotsRead[instruction.imm] = true;
    for (uint64_t index = 0; index < block.size / stride; ++index)
      llvm::StoreIntToMemory(
          input->element(slot, instruction.imm, index).zext(8 * stride),
          bytesAt(block.address + index * stride), stride);
    return true;
  }
  case Op::Address:
    result = APInt(
        64, addressOf(registers[instruction.a], registers[instruction.b]));
    return true;
  case Op::AddressBlock:
  case Op::AddressOffset: {
    Values pointer;
    appendPointer(registers[instruction.a].getZExtValue(), pointer);
    result = pointer[instruction.op == Op::AddressOffset];
    return true;
  }
  case Op::Observe:
    return observe(instruction,
                   registers[instruction.a]
                       .zext(8 * core::elementBytes(instruction.width))
                       .getRawData(),
                   1);
  case Op::ObserveBlock:
    return observe(instruction, place(instruction.a, instruction.b),
                   registers[instruction.c].getZExtValue());
  default:
    return stop("an instruction that only the interpreter runs",
                /*isUndefined=*/false);
  }
}

bool HostMachine::call(unsigned index, llvm::ArrayRef<APInt> arguments,
                       Values &results) {
  using core::Op;
  if (index == nativeFunction)
    return nativeCall(arguments, results);
  const core::Function &function = program.functions[index];
  llvm::SmallVector<APInt, 64> registers;
  for (unsigned width : function.widths)
    registers.push_back(APInt::getZero(width));
  for (const auto &[reg, value] : function.constants)
    registers[reg] = value;
  for (auto [reg, value] : llvm::zip(function.parameters, arguments))
    registers[reg] = value;

  for (size_t next = 0;;) {
    const core::Instruction &instruction = function.code[next++];
    auto listed = [&] {
      Values values;
      for (unsigned at = 0; at < instruction.b; ++at)
        values.push_back(registers[function.lists[instruction.a + at]]);
      return values;
    };
    if (instruction.op == Op::Return) {
      results = listed();
      return true;
    }
    if (instruction.op == Op::Call) {
      Values given;
      if (!call(instruction.imm, listed(), given))
        return false;
      for (auto [at, value] : llvm::enumerate(given))
        registers[function.lists[instruction.a + instruction.b + at]] = value;
      continue;
    }
    if (core::isPure(instruction.op)) {
      const APInt &a = registers[instruction.a], &b = registers[instruction.b],
                  &c = registers[instruction.c];
      registers[instruction.dst] =
          core::isFloatOp(instruction.op)
              ? core::evaluateFloat(instruction, core::Value(a), core::Value(b),
                                    core::Value(c))
                    .bits
              : core::evaluateBits(instruction, a, b, c);
      continue;
    }
    switch (instruction.op) {
    case Op::Unspecified:
      break;
    case Op::IsDefinite:
      registers[instruction.dst] = 1;
      break;
    case Op::Input:
      slotsRead[instruction.imm] = true;
      registers[instruction.dst] =
          input->element(slots[instruction.imm], instruction.imm,
                         registers[instruction.a].getZExtValue());
      break;
    case Op::Jump:
    case Op::JumpUnless:
      if (instruction.op == Op::Jump || registers[instruction.a].isZero())
        next = instruction.imm;
      break;
    case Op::Require:
      if (const APInt &b = registers[instruction.b];
          core::evaluateBits({static_cast<Op>(instruction.flags)},
                             registers[instruction.a], b, b)
              .isZero())
        return stop(program.reasons[instruction.imm], /*isUndefined=*/true);
      break;
    case Op::UndefinedIf:
    case Op::ExcludeIf:
    case Op::OverflowIf:
    case Op::GiveUpIf:
    case Op::HaltIf:
      if (registers[instruction.a].isZero())
        break;
      hasHalted = instruction.op == Op::HaltIf;
      return stop(program.reasons[instruction.imm],
                  instruction.op == Op::UndefinedIf);
    default:
      if (!stepMemory(instruction, function, registers))
        return false;
    }
  }
}
