#include "passes/code/Comparisons.h"

#include "passes/code/BlockSweep.h"
#include "passes/code/Disassembler.h"
#include "passes/code/Trace.h"

#include "mlir/Pass/Pass.h"

#include <csignal>

using namespace assay;

#ifdef __x86_64__

using Operand = CompareSite::Operand;

/// The register that `part` is the low end of; -1 for none, and else nothing.
static std::optional<int8_t> numberOf(llvm::MCRegister part) {
  static constexpr std::pair<llvm::StringLiteral, int8_t> numbers[] = {
      {"RAX", REG_RAX}, {"RBX", REG_RBX}, {"RCX", REG_RCX}, {"RDX", REG_RDX},
      {"RSI", REG_RSI}, {"RDI", REG_RDI}, {"RBP", REG_RBP}, {"RSP", REG_RSP},
      {"R8", REG_R8},   {"R9", REG_R9},   {"R10", REG_R10}, {"R11", REG_R11},
      {"R12", REG_R12}, {"R13", REG_R13}, {"R14", REG_R14}, {"R15", REG_R15},
      {"RIP", REG_RIP}};
  const llvm::MCRegisterInfo &registers = *Disassembler::get().registers;
  if (!part)
    return -1;
  if (!llvm::StringRef(registers.getName(part)).ends_with("H"))
    for (llvm::MCRegister whole : registers.superregs_inclusive(part))
      for (auto [name, number] : numbers)
        if (name == registers.getName(whole))
          return number;
  return std::nullopt;
}

/// Takes an operand of the `form` r, m or i off `rest`. The instruction is
/// `size` bytes long.
static std::optional<Operand>
takeOperand(char form, llvm::ArrayRef<llvm::MCOperand> &rest, uint64_t size) {
  enum { Base, Scale, Index, Offset, Segment, MemoryParts };
  size_t count = form == 'm' ? MemoryParts : 1;
  if (rest.size() < count)
    return std::nullopt;
  llvm::ArrayRef<llvm::MCOperand> parts = rest.take_front(count);
  rest = rest.drop_front(count);
  if (parts[0].isImm())
    return Operand{.offset = parts[0].getImm()};
  std::optional<int8_t> base = numberOf(parts[Base].getReg());
  if (form == 'r' || !base)
    return base ? std::optional(Operand{*base}) : std::nullopt;
  std::optional<int8_t> index = numberOf(parts[Index].getReg());
  if (!index || parts[Segment].getReg() || !parts[Offset].isImm())
    return std::nullopt;
  return Operand{*base, *index, static_cast<uint8_t>(parts[Scale].getImm()),
                 /*isInMemory=*/true,
                 parts[Offset].getImm() +
                     static_cast<int64_t>(base == REG_RIP ? size : 0)};
}

/// LLVM names them as in "CMP64mi8". "CMP32i32" compares the accumulator.
static std::optional<CompareSite> decodeComparison(const llvm::MCInst &code,
                                                   uint64_t size) {
  llvm::StringRef name =
      Disassembler::get().instructions->getName(code.getOpcode());
  unsigned bits = 0;
  if (!name.consume_front("CMP") || name.consumeInteger(10, bits) ||
      name.size() < 2)
    return std::nullopt;
  llvm::ArrayRef<llvm::MCOperand> rest(code.begin(), code.end());
  std::optional<Operand> left =
      name[0] == 'i' ? Operand{REG_RAX} : takeOperand(name[0], rest, size);
  std::optional<Operand> right = takeOperand(name[1], rest, size);
  if (!left || !right)
    return std::nullopt;
  return CompareSite{.bytes = bits / 8, .left = *left, .right = *right};
}

std::vector<CompareSite> assay::comparisonsIn(CodeAddress function) {
  const Disassembler &machine = Disassembler::get();
  llvm::ArrayRef<uint8_t> code = PassCode::get().functionAt(function).second;
  std::vector<CompareSite> sites;
  llvm::MCInst instruction;
  for (uint64_t at = 0, size = 0, target = 0; at < code.size(); at += size) {
    if (!machine.decode(code, at, instruction, size))
      return {};
    if (std::optional<CompareSite> site = decodeComparison(instruction, size)) {
      site->address = function + at;
      sites.push_back(*site);
    } else if (!sites.empty() && !sites.back().successors[0] &&
               machine.analysis->isConditionalBranch(instruction) &&
               machine.analysis->evaluateBranch(instruction, at, size,
                                                target)) {
      sites.back().successors = {function + target, function + at + size};
    }
  }
  return sites;
}

namespace {
struct CompareTraps {
  uint8_t &byteOf(size_t site) const {
    return *PassCode::get().memoryOf(sites[site].address);
  }
  void set(bool areArmed) const {
    for (size_t site = 0; site < sites.size(); ++site)
      byteOf(site) = areArmed ? breakpointByte : originals[site];
  }

  llvm::ArrayRef<CompareSite> sites;
  std::vector<uint8_t> originals, hits;
  /// It never grows in the handler.
  std::vector<Comparison> found;
  /// The site whose instruction runs alone, and is then armed again.
  std::optional<size_t> stepping;
};
} // namespace

// A signal handler takes no context.
static CompareTraps *activeCompareTraps = nullptr;

static uint64_t valueOf(const Operand &operand, unsigned bytes,
                        const greg_t *registers) {
  uint64_t value = operand.offset +
                   (operand.base < 0 ? 0 : registers[operand.base]) +
                   (operand.index < 0 ? 0 : registers[operand.index]) *
                       static_cast<uint64_t>(operand.scale);
  if (operand.isInMemory)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): registers hold numbers
    std::memcpy(&value, reinterpret_cast<const void *>(value), bytes);
  return value & llvm::maskTrailingOnes<uint64_t>(8 * bytes);
}

static void onComparison(int number, siginfo_t *, void *context) {
  constexpr greg_t stepFlag = 0x100;
  constexpr uint8_t maxHits = 250;
  greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
  CompareTraps &traps = *activeCompareTraps;
  if (std::optional<size_t> stepped = std::exchange(traps.stepping, {})) {
    registers[REG_EFL] &= ~stepFlag;
    traps.byteOf(*stepped) = breakpointByte;
    return;
  }
  CodeAddress address =
      PassCode::get().addressOf(--registers[REG_RIP]).value_or(0);
  const CompareSite *site =
      std::ranges::lower_bound(traps.sites, address, {}, &CompareSite::address);
  if (site == traps.sites.end() || site->address != address) {
    // The trap is the pass's own.
    std::signal(number, SIG_DFL);
    return;
  }
  size_t index = site - traps.sites.begin();
  Comparison seen{site, valueOf(site->left, site->bytes, registers),
                  valueOf(site->right, site->bytes, registers)};
  if (seen.left != seen.right && traps.found.size() < traps.found.capacity())
    traps.found.push_back(seen);
  traps.byteOf(index) = traps.originals[index];
  if (++traps.hits[index] < maxHits) {
    registers[REG_EFL] |= stepFlag;
    traps.stepping = index;
  }
}

std::vector<Comparison>
assay::traceComparisons(Runner &runner, const Case &testCase,
                        llvm::ArrayRef<CompareSite> sites,
                        llvm::function_ref<void(mlir::Operation *)> onStart) {
  constexpr size_t maxComparisons = 4096;
  CompareTraps traps{sites, {}, std::vector<uint8_t>(sites.size())};
  traps.found.reserve(maxComparisons);
  for (size_t site = 0; site < sites.size(); ++site)
    traps.originals.push_back(traps.byteOf(site));
  activeCompareTraps = &traps;
  bool hasStarted = false;
  runTrapped(runner, testCase, onComparison,
             [&](mlir::Operation *root, bool begins) {
               while (root->getParentOp())
                 root = root->getParentOp();
               if (!std::exchange(hasStarted, true))
                 onStart(root);
               traps.set(begins);
             });
  activeCompareTraps = nullptr;
  return std::move(traps.found);
}

#else

std::vector<CompareSite> assay::comparisonsIn(CodeAddress) { return {}; }

std::vector<Comparison>
assay::traceComparisons(Runner &, const Case &, llvm::ArrayRef<CompareSite>,
                        llvm::function_ref<void(mlir::Operation *)>) {
  return {};
}

#endif
