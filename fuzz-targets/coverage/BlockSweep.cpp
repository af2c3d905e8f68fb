#include "fuzz-targets/coverage/BlockSweep.h"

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

static std::vector<uint32_t> sweep(llvm::ArrayRef<uint8_t> code,
                                   const llvm::MCDisassembler &decoder,
                                   const llvm::MCInstrAnalysis &analysis) {
  llvm::BitVector starts(code.size()), blocks(code.size());
  llvm::MCInst instruction;
  for (uint64_t at = 0, size = 0; at < code.size(); at += size) {
    instruction.clear();
    // A breakpoint on data would change what the passes do.
    if (decoder.getInstruction(instruction, size, code.drop_front(at), at,
                               llvm::nulls()) == llvm::MCDisassembler::Fail)
      return {};
    starts[at] = code[at] != breakpointByte;
    uint64_t target = 0;
    if (analysis.isConditionalBranch(instruction) &&
        analysis.evaluateBranch(instruction, at, size, target))
      for (uint64_t block : {target, at + size})
        if (block < code.size())
          blocks.set(block);
  }
  blocks &= starts;
  return {blocks.set_bits_begin(), blocks.set_bits_end()};
}

std::vector<uint32_t> assay::findBlocks(llvm::ArrayRef<uint8_t> code) {
  llvm::Triple triple(LLVM_HOST_TRIPLE);
  if (triple.getArch() != llvm::Triple::x86_64 ||
      llvm::InitializeNativeTarget() ||
      llvm::InitializeNativeTargetDisassembler())
    return {};
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return {};
  std::unique_ptr<llvm::MCRegisterInfo> registers(
      target->createMCRegInfo(triple));
  std::unique_ptr<llvm::MCAsmInfo> syntax(
      target->createMCAsmInfo(*registers, triple, llvm::MCTargetOptions()));
  std::unique_ptr<llvm::MCSubtargetInfo> processor(
      target->createMCSubtargetInfo(triple, "", ""));
  std::unique_ptr<llvm::MCInstrInfo> instructions(target->createMCInstrInfo());
  std::unique_ptr<llvm::MCInstrAnalysis> analysis(
      target->createMCInstrAnalysis(instructions.get()));
  llvm::MCContext context(triple, syntax.get(), registers.get(),
                          processor.get());
  std::unique_ptr<llvm::MCDisassembler> decoder(
      target->createMCDisassembler(*processor, context));
  return sweep(code, *decoder, *analysis);
}
