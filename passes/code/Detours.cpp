#include "passes/code/Detours.h"

#include "passes/code/Disassembler.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Endian.h"

#include <cstring>
#include <sys/mman.h>

using namespace assay;

/// Nothing may enter a function inside those bytes.
static void addBlocksWithRoom(CodeAddress function,
                              std::vector<CodeAddress> &found) {
  const Disassembler &machine = Disassembler::get();
  llvm::ArrayRef<uint8_t> code = PassCode::get().functionAt(function).second;
  llvm::BitVector starts(code.size() + 1), entries(code.size() + 1);
  llvm::MCInst instruction;
  bool hasTable = false;
  entries[0] = entries[code.size()] = starts[code.size()] = true;
  for (uint64_t at = 0, size = 0, target = 0; at < code.size(); at += size) {
    if (!machine.decode(code, at, instruction, size))
      return;
    starts[at] = true;
    const llvm::MCInstrDesc &kind =
        machine.instructions->get(instruction.getOpcode());
    hasTable |= kind.isIndirectBranch();
    if (kind.isBranch() || kind.isBarrier())
      entries[at + size] = true;
    if (kind.isBranch() &&
        machine.analysis->evaluateBranch(instruction, at, size, target) &&
        target < code.size())
      entries[target] = true;
  }
  // A table of jumps may lead to any instruction.
  const llvm::BitVector &barred = hasTable ? starts : entries;
  for (unsigned entry : entries.set_bits())
    if (int next = barred.find_next(entry);
        next >= 0 && next - entry >= Detours::jumpBytes)
      found.push_back(function + entry);
}

std::vector<CodeAddress>
assay::blocksWithRoom(llvm::ArrayRef<CodeAddress> functions) {
  std::vector<CodeAddress> found;
  // GCC moves the cold part of a plugin's function away, and that may jump back
  // to anywhere.
  for (CodeAddress function : functions)
    if (PassCode::get().libraryOf(function).isLarge())
      addBlocksWithRoom(function, found);
  llvm::sort(found);
  return found;
}

using Stub = std::array<uint8_t, 32>;

/// They are part of this library, and so lie within a jump of MLIR's.
static llvm::MutableArrayRef<Stub> stubs() {
  alignas(4096) static std::array<Stub, 1 << 16> all;
  static const bool isExecutable =
      mprotect(&all, sizeof all, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
  return isExecutable ? llvm::MutableArrayRef<Stub>(all)
                      : llvm::MutableArrayRef<Stub>();
}

/// Writes an instruction at `at`, whose operand is `target` and which ends in
/// `constant`. It will run at `place`. Returns its length.
static size_t emit(uint8_t *at, const uint8_t *place,
                   llvm::ArrayRef<uint8_t> opcode, const uint8_t *target,
                   llvm::ArrayRef<uint8_t> constant = {}) {
  size_t length = opcode.size() + sizeof(uint32_t) + constant.size();
  uint8_t *distance = llvm::copy(opcode, at);
  llvm::support::endian::write32le(distance, target - (place + length));
  llvm::copy(constant, distance + sizeof(uint32_t));
  return length;
}

bool Detours::add(CodeAddress block) {
  constexpr uint8_t jump[] = {0xE9}, storeWord[] = {0xC7, 0x05},
                    storeByte[] = {0xC6, 0x05};
  constexpr ptrdiff_t reach = INT32_MAX - sizeof(Stub);
  Site site{block, PassCode::get().memoryOf(block)};
  if (sites.size() == stubs().size() ||
      std::abs(stubs()[sites.size()].data() - site.code) > reach)
    return false;
  std::memcpy(site.original.data(), site.code, jumpBytes);
  llvm::ArrayRef<uint8_t> original = site.original;
  uint8_t *next = stubs()[sites.size()].data();
  emit(site.jump.data(), site.code, jump, next);
  next += emit(next, next, storeWord, site.code, original.drop_back());
  next += emit(next, next, storeByte, site.code + jumpBytes - 1,
               original.take_back());
  emit(next, next, jump, site.code);
  sites.push_back(site);
  return true;
}

void Detours::arm() {
  for (const Site &site : sites)
    llvm::copy(site.jump, site.code);
}

void Detours::disarm(llvm::function_ref<void(CodeAddress)> onReached) {
  std::erase_if(sites, [&](const Site &site) {
    bool isReached =
        std::equal(site.original.begin(), site.original.end(), site.code);
    if (isReached)
      onReached(site.block);
    else
      llvm::copy(site.original, site.code);
    return isReached;
  });
}
