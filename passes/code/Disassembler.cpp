#include "passes/code/Disassembler.h"

#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace assay;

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

const Disassembler &Disassembler::get() {
  static const Disassembler machine;
  return machine;
}

bool Disassembler::decode(llvm::ArrayRef<uint8_t> code, uint64_t at,
                          llvm::MCInst &instruction, uint64_t &size) const {
  instruction.clear();
  return decoder &&
         decoder->getInstruction(instruction, size, code.drop_front(at), at,
                                 llvm::nulls()) != llvm::MCDisassembler::Fail;
}
