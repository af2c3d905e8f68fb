#include "passes/code/BlockSweep.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace assay;

namespace {
/// LLVM's disassembler for this processor, if it is one that has `int3`.
struct Disassembler {
  Disassembler();

  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> processor;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis;
  std::optional<llvm::MCContext> context;
  std::unique_ptr<llvm::MCDisassembler> decoder;
};
} // namespace

Disassembler::Disassembler() {
  llvm::Triple triple(LLVM_HOST_TRIPLE);
  if (triple.getArch() != llvm::Triple::x86_64 ||
      llvm::InitializeNativeTarget() ||
      llvm::InitializeNativeTargetDisassembler())
    return;
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return;
  registers.reset(target->createMCRegInfo(triple));
  syntax.reset(
      target->createMCAsmInfo(*registers, triple, llvm::MCTargetOptions()));
  processor.reset(target->createMCSubtargetInfo(triple, "", ""));
  instructions.reset(target->createMCInstrInfo());
  analysis.reset(target->createMCInstrAnalysis(instructions.get()));
  context.emplace(triple, syntax.get(), registers.get(), processor.get());
  decoder.reset(target->createMCDisassembler(*processor, *context));
}

std::vector<uint32_t> assay::findBlocks(llvm::ArrayRef<uint8_t> code,
                                        bool withEntries) {
  static const Disassembler machine;
  if (!machine.decoder)
    return {};
  llvm::BitVector starts(code.size()), blocks(code.size());
  llvm::MCInst instruction;
  bool followsJump = true;
  for (uint64_t at = 0, size = 0; at < code.size(); at += size) {
    instruction.clear();
    // A breakpoint on data would change what the passes do.
    if (machine.decoder->getInstruction(instruction, size, code.drop_front(at),
                                        at, llvm::nulls()) ==
        llvm::MCDisassembler::Fail)
      return {};
    starts[at] = code[at] != breakpointByte;
    if (withEntries &&
        !machine.instructions->getName(instruction.getOpcode())
             .starts_with("NOOP") &&
        std::exchange(
            followsJump,
            machine.instructions->get(instruction.getOpcode()).isBarrier()))
      blocks.set(at);
    uint64_t target = 0;
    if (machine.analysis->isConditionalBranch(instruction) &&
        machine.analysis->evaluateBranch(instruction, at, size, target))
      for (uint64_t block : {target, at + size})
        if (block < code.size())
          blocks.set(block);
  }
  blocks &= starts;
  return {blocks.set_bits_begin(), blocks.set_bits_end()};
}
