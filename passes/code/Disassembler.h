// LLVM's disassembler for this processor, if it is one that has `int3`.

#ifndef ASSAY_PASSES_CODE_DISASSEMBLER_H
#define ASSAY_PASSES_CODE_DISASSEMBLER_H

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace assay {

class Disassembler {
public:
  static const Disassembler &get();

  /// Reads the instruction at the offset `at`. False if there is none.
  bool decode(llvm::ArrayRef<uint8_t> code, uint64_t at,
              llvm::MCInst &instruction, uint64_t &size) const;

  /// These are null on another processor.
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis;

private:
  Disassembler();

  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> processor;
  std::optional<llvm::MCContext> context;
  std::unique_ptr<llvm::MCDisassembler> decoder;
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_DISASSEMBLER_H
