#include "oracles/smt/Requirements.h"

#include "oracles/smt/ControlFlow.h"

namespace assay::smt {

namespace {
/// Follows the instructions that no jump passes over, each of which runs once.
/// What the others assign is unknown.
class RequirementFinder {
public:
  using Values = std::vector<std::optional<Term>>;

  RequirementFinder(Terms &terms, const core::Program &program)
      : terms(terms), program(program) {}

  /// The results of the call; those missing at the end are unknown.
  Values follow(unsigned function, const Values &arguments, unsigned depth);

  std::vector<Term> found;

private:
  std::optional<Term> step(const core::Instruction &instruction,
                           const Values &registers);

  Terms &terms;
  const core::Program &program;
  int64_t stepsLeft = 1 << 18;
};
} // namespace

std::optional<Term>
RequirementFinder::step(const core::Instruction &instruction,
                        const Values &registers) {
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
                   ? terms.apply(static_cast<Op>(instruction.flags), *a, *b)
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

  Values registers(function.widths.size());
  for (const auto &[reg, value] : function.constants)
    registers[reg] = terms.constant(value);
  registers[0] = never;
  for (auto [reg, value] : llvm::zip(function.parameters, arguments))
    registers[reg] = value;
  auto listed = [&](const core::Instruction &instruction) {
    Values values;
    for (unsigned next = 0; next < instruction.b; ++next)
      values.push_back(registers[function.lists[instruction.a + next]]);
    return values;
  };

  int passing = 0;
  for (auto [pc, instruction] : llvm::enumerate(function.code)) {
    passing += spans[pc];
    if (instruction.op == Op::Return)
      return passing ? Values() : listed(instruction);
    Values results;
    if (!passing && instruction.op == Op::Call)
      results = follow(instruction.imm, listed(instruction), depth + 1);
    else if (!passing)
      results = {step(instruction, registers)};
    size_t next = 0;
    forEachResult(function, instruction, [&](core::Reg reg) {
      registers[reg] = next < results.size() ? results[next++] : std::nullopt;
    });
  }
  return {};
}

std::vector<Term> findRequirements(Terms &terms, const core::Program &program) {
  RequirementFinder finder(terms, program);
  finder.follow(core::Program::entry, {}, 0);
  return std::move(finder.found);
}

} // namespace assay::smt
