#include "oracles/ir/Coalesce.h"

#include "llvm/ADT/BitVector.h"

using namespace assay::core;

/// How often each register is assigned or read.
static std::vector<unsigned> countMentions(const Function &function) {
  std::vector<unsigned> mentions(function.widths.size());
  for (const Instruction &in : function.code)
    if (!hasListedOperands(in.op))
      for (Reg reg : {in.dst, in.a, in.b, in.c})
        ++mentions[reg];
  for (Reg reg : function.lists)
    ++mentions[reg];
  return mentions;
}

void assay::core::coalesceSums(Function &function) {
  std::vector<Instruction> &code = function.code;
  llvm::BitVector isTarget(code.size() + 1);
  for (const Instruction &instruction : code)
    if (isJump(instruction.op))
      isTarget.set(instruction.imm);
  // Straight code runs once, so the work would not pay.
  if (isTarget.none())
    return;

  std::vector<unsigned> mentions = countMentions(function);
  std::vector<unsigned> newPlace(code.size() + 1);
  size_t kept = 0;
  for (size_t index = 0; index < code.size(); ++index) {
    const Instruction &in = code[index];
    newPlace[index] = kept;
    if (in.op == Op::Move && kept > 0 && !isTarget[index] &&
        code[kept - 1].op == Op::Add && code[kept - 1].dst == in.a &&
        mentions[in.a] == 2) {
      code[kept - 1].dst = in.dst;
      continue;
    }
    function.origins[kept] = function.origins[index];
    code[kept++] = in;
  }
  newPlace.back() = kept;
  code.resize(kept);
  function.origins.resize(kept);
  for (Instruction &instruction : code)
    if (isJump(instruction.op))
      instruction.imm = newPlace[instruction.imm];
}
