#include "oracles/refinement/inputs/DryRun.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/ir/PartialFrame.h"

using namespace assay;

namespace {
class DryRunner {
public:
  struct Known {
    llvm::APInt bits;
    uint64_t slots = 0;
  };
  using Frame = core::PartialFrame<Known>;
  using Values = Frame::Values;

  Values follow(unsigned index, const Values &arguments, unsigned depth);

  const core::Program &program;
  llvm::ArrayRef<core::InputSlot> slots;
  const core::Input &input;
  int64_t &stepsLeft;
  llvm::SmallVector<FailedCheck> failed;

private:
  std::optional<Known> compute(const core::Instruction &instruction,
                               const Frame &registers) const;
  void check(const core::Instruction &instruction, const Frame &registers);
};
} // namespace

std::optional<DryRunner::Known>
DryRunner::compute(const core::Instruction &instruction,
                   const Frame &registers) const {
  if (instruction.op == core::Op::Variant)
    return Known{llvm::APInt(64, 0)};
  bool isInput = instruction.op == core::Op::Input;
  if (!isInput && instruction.op > core::Op::Freeze)
    return std::nullopt;
  const auto &a = registers[instruction.a], &b = registers[instruction.b],
             &c = registers[instruction.c];
  if (!a || !b || !c)
    return std::nullopt;
  if (isInput)
    return Known{input.element(slots[instruction.imm], instruction.imm,
                               a->bits.getLimitedValue()),
                 uint64_t(1) << instruction.imm % 64};
  return Known{core::evaluateBits(instruction, a->bits, b->bits, c->bits),
               a->slots | b->slots | c->slots};
}

void DryRunner::check(const core::Instruction &instruction,
                      const Frame &registers) {
  const auto &a = registers[instruction.a], &b = registers[instruction.b];
  if (!a || !b || a->bits.getBitWidth() > 64)
    return;
  core::Instruction comparison{static_cast<core::Op>(instruction.flags)};
  if (instruction.op == core::Op::Require
          ? core::evaluateBits(comparison, a->bits, b->bits, b->bits).isZero()
          : !a->bits.isZero())
    failed.push_back({&instruction, a->bits.getSExtValue(),
                      b->bits.getSExtValue(), a->slots | b->slots});
}

DryRunner::Values DryRunner::follow(unsigned index, const Values &arguments,
                                    unsigned depth) {
  constexpr unsigned maxDepth = 8;
  const core::Function &function = program.functions[index];
  stepsLeft -= function.code.size();
  if (depth > maxDepth || stepsLeft < 0)
    return {};
  Frame registers(function, arguments,
                  [](const llvm::APInt &value) { return Known{value}; });
  for (uint64_t next = 0; next < function.code.size();) {
    const core::Instruction &instruction = function.code[next++];
    switch (instruction.op) {
    case core::Op::Jump:
    case core::Op::JumpUnless:
      if (const auto &holds = registers[instruction.a];
          !holds || holds->bits.isZero())
        next = std::max(next, instruction.imm);
      break;
    case core::Op::Return:
      return registers.listedOperands(instruction);
    case core::Op::Call:
      registers.setResults(instruction,
                           follow(instruction.imm,
                                  registers.listedOperands(instruction),
                                  depth + 1));
      break;
    case core::Op::Require:
    case core::Op::UndefinedIf:
    case core::Op::ExcludeIf:
    case core::Op::OverflowIf:
    case core::Op::HaltIf:
      check(instruction, registers);
      break;
    default:
      if (instruction.dst)
        registers.setResults(instruction, compute(instruction, registers));
    }
  }
  return {};
}

llvm::SmallVector<FailedCheck>
assay::dryRun(const core::Program &program,
              llvm::ArrayRef<core::InputSlot> slots, const core::Input &input,
              int64_t &stepsLeft) {
  DryRunner runner{program, slots, input, stepsLeft, {}};
  runner.follow(core::Program::entry, {}, 0);
  return std::move(runner.failed);
}
