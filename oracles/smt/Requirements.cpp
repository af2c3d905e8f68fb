#include "oracles/smt/Requirements.h"

#include "oracles/ir/PartialFrame.h"

namespace assay::smt {

namespace {
/// Follows the instructions that no jump passes over, each of which runs once.
/// What the others assign is unknown.
class RequirementFinder {
public:
  using Frame = core::PartialFrame<Term>;
  using Values = Frame::Values;

  RequirementFinder(Terms &terms, const core::Program &program)
      : terms(terms), program(program) {
    for (const core::Function &function : program.functions)
      for (const core::Instruction &instruction : function.code)
        mayHalt |= instruction.op == Op::HaltIf;
  }

  /// The results of the call.
  Values follow(unsigned function, const Values &arguments, unsigned depth);

  std::vector<Term> found;

private:
  std::optional<Term> step(const core::Instruction &instruction,
                           const Frame &registers);

  Terms &terms;
  const core::Program &program;
  int64_t stepsLeft = 1 << 18;
  bool mayHalt = false, hasHalted = false;
};
} // namespace

std::optional<Term>
RequirementFinder::step(const core::Instruction &instruction,
                        const Frame &registers) {
  Op op = instruction.op;
  bool isCheck = op == Op::Require || op == Op::UndefinedIf;
  if (!isCheck && op != Op::Input && op >= Op::Freeze)
    return std::nullopt;
  std::optional<Term> a = registers[instruction.a],
                      b = registers[instruction.b],
                      c = registers[instruction.c];
  if (op == Op::Move || op == Op::PoisonIf)
    return a;
  if (!a || !b || !c)
    return std::nullopt;
  if (op == Op::Input)
    return terms.isZero(*a) ? std::optional(terms.input(instruction.imm, *a))
                            : std::nullopt;
  if (!isCheck)
    return terms.make({op, Format::Integer, instruction.width, *a, *b, *c,
                       op == Op::Extract ? instruction.imm : 0});
  Term holds = op == Op::Require
                   ? terms.apply(comparisonOf(instruction), *a, *b)
                   : terms.invert(*a);
  if (holds.isNode() && !llvm::is_contained(found, holds))
    found.push_back(holds);
  return std::nullopt;
}

RequirementFinder::Values RequirementFinder::follow(unsigned index,
                                                    const Values &arguments,
                                                    unsigned depth) {
  const core::Function &function = program.functions[index];
  stepsLeft -= function.code.size();
  constexpr unsigned maxDepth = 8;
  if (depth > maxDepth || stepsLeft < 0)
    return {};
  // Summed up to an instruction, the number of jumps that pass over it.
  std::vector<int> spans(function.code.size() + 1);
  for (auto [pc, instruction] : llvm::enumerate(function.code)) {
    if (isJump(instruction.op)) {
      ++spans[std::min<uint64_t>(pc, instruction.imm)];
      --spans[std::max<uint64_t>(pc, instruction.imm)];
    }
  }

  Frame frame(function, arguments,
              [&](const llvm::APInt &value) { return terms.constant(value); });
  int passing = 0;
  for (auto [pc, instruction] : llvm::enumerate(function.code)) {
    passing += spans[pc];
    if (instruction.op == Op::Return)
      return passing ? Values() : frame.listedOperands(instruction);
    // What follows a possible halt is not required of every input.
    hasHalted |= instruction.op == Op::HaltIf ||
                 (passing && instruction.op == Op::Call && mayHalt);
    if (passing || hasHalted)
      frame.setResults(instruction, {});
    else if (instruction.op == Op::Call)
      frame.setResults(instruction,
                       follow(instruction.imm,
                              frame.listedOperands(instruction), depth + 1));
    else
      frame.setResults(instruction, step(instruction, frame));
  }
  return {};
}

std::vector<Term> findRequirements(Terms &terms, const core::Program &program) {
  RequirementFinder finder(terms, program);
  finder.follow(core::Program::entry, {}, 0);
  return std::move(finder.found);
}

} // namespace assay::smt
