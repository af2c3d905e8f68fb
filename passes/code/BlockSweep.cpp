#include "passes/code/BlockSweep.h"

#include "passes/code/Disassembler.h"

#include "llvm/ADT/BitVector.h"

using namespace assay;

std::vector<uint32_t> assay::findBlocks(llvm::ArrayRef<uint8_t> code,
                                        bool withEntries) {
  const Disassembler &machine = Disassembler::get();
  llvm::BitVector starts(code.size()), blocks(code.size());
  llvm::MCInst instruction;
  bool followsJump = true;
  for (uint64_t at = 0, size = 0; at < code.size(); at += size) {
    // A breakpoint on data would change what the passes do.
    if (!machine.decode(code, at, instruction, size))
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
