#include "oracles/smt/ControlFlow.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace assay::smt {

using core::Op;

ControlFlow::ControlFlow(const core::Function &function) : function(function) {
  findLoops();
}

void ControlFlow::findLoops() {
  std::map<unsigned, unsigned> lastJumps;
  for (auto [pc, instruction] : llvm::enumerate(function.code))
    if (isJump(instruction.op) && instruction.imm <= pc)
      lastJumps[instruction.imm] = pc;

  // From the last head to the first, each loop swallows those that start in it.
  for (auto [head, last] : lastJumps)
    loops.push_back({head, last});
  llvm::SmallVector<unsigned> outermost;
  for (unsigned index = loops.size(); index--;) {
    Loop &loop = loops[index];
    while (!outermost.empty() && loops[outermost.back()].head <= loop.last) {
      Loop &inner = loops[outermost.pop_back_val()];
      inner.parent = index;
      loop.last = std::max(loop.last, inner.last);
    }
    outermost.push_back(index);
  }

  unsigned current = noLoop, next = 0;
  for (unsigned pc = 0; pc < function.code.size(); ++pc) {
    while (current != noLoop && loops[current].last < pc)
      current = loops[current].parent;
    if (next < loops.size() && loops[next].head == pc)
      current = next++;
    loopAround.push_back(current);
    const core::Instruction &instruction = function.code[pc];
    for (unsigned index = current; index != noLoop;
         index = loops[index].parent) {
      Loop &loop = loops[index];
      loop.hasExit |= instruction.op == Op::Return ||
                      (pc == loop.last && instruction.op != Op::Jump) ||
                      (isJump(instruction.op) && (instruction.imm < loop.head ||
                                                  instruction.imm > loop.last));
    }
  }
}

void ControlFlow::findLiveRegisters() {
  const std::vector<core::Instruction> &code = function.code;
  std::vector<unsigned> starts{0, static_cast<unsigned>(code.size())};
  for (auto [pc, instruction] : llvm::enumerate(code)) {
    if (isJump(instruction.op))
      starts.push_back(instruction.imm);
    if (isJump(instruction.op) || instruction.op == Op::Return)
      starts.push_back(pc + 1);
  }
  llvm::sort(starts);
  starts.erase(llvm::unique(starts), starts.end());

  // Only assigned registers count, and only if some block reads them first.
  // Each such register is traced back from those blocks to its assignments.
  size_t blockCount = starts.size() - 1, regCount = function.widths.size();
  std::vector<llvm::SmallVector<unsigned, 2>> predecessors(starts.size()),
      readers(regCount), writers(regCount);
  for (unsigned block = 0; block < blockCount; ++block) {
    auto isLast = [&](llvm::ArrayRef<unsigned> blocks) {
      return !blocks.empty() && blocks.back() == block;
    };
    for (unsigned pc = starts[block]; pc < starts[block + 1]; ++pc) {
      const core::Instruction &in = code[pc];
      for (core::Reg reg : function.operandsOf(in))
        if (!isLast(writers[reg]) && !isLast(readers[reg]))
          readers[reg].push_back(block);
      for (core::Reg reg : function.resultsOf(in))
        if (!isLast(writers[reg]))
          writers[reg].push_back(block);
    }
    const core::Instruction &last = code[starts[block + 1] - 1];
    if (isJump(last.op))
      predecessors[llvm::lower_bound(starts, last.imm) - starts.begin()]
          .push_back(block);
    if (last.op != Op::Jump && last.op != Op::Return)
      predecessors[block + 1].push_back(block);
  }

  std::vector<std::vector<core::Reg>> liveIn(starts.size());
  std::vector<core::Reg> lastWritten(blockCount);
  for (core::Reg reg = 1; reg < regCount; ++reg) {
    if (writers[reg].empty())
      continue;
    for (unsigned block : writers[reg])
      lastWritten[block] = reg;
    llvm::SmallVectorImpl<unsigned> &work = readers[reg];
    while (!work.empty()) {
      unsigned block = work.pop_back_val();
      if (!liveIn[block].empty() && liveIn[block].back() == reg)
        continue;
      liveIn[block].push_back(reg);
      for (unsigned predecessor : predecessors[block])
        if (lastWritten[predecessor] != reg)
          work.push_back(predecessor);
    }
  }
  for (auto [start, regs] : llvm::zip(starts, liveIn))
    live[start] = std::move(regs);
}

llvm::ArrayRef<core::Reg> ControlFlow::liveAt(unsigned pc) {
  if (live.empty())
    findLiveRegisters();
  return live.find(pc)->second;
}

} // namespace assay::smt
