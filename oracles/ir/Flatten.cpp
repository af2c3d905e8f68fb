#include "oracles/ir/Flatten.h"

#include <utility>

using namespace assay::core;

namespace {
class Flattener {
public:
  explicit Flattener(Function &function)
      : function(function), code(function.code) {}
  void run();

private:
  /// An If or a Loop whose End is still to come.
  struct Bracket {
    const Statement *opener;
    /// The jump that lands after it, or at its Else.
    size_t exit;
    // Of a loop: where a turn begins, and the registers that each turn steps.
    size_t head = 0;
    llvm::SmallVector<std::pair<Reg, Reg>, 4> increments = {};
  };

  void append(const Instruction &instruction) {
    code.push_back(instruction);
    function.origins.push_back(origin);
  }
  Reg assign(Reg dst, Op op, Reg a, Reg b = 0, Reg c = 0) {
    append(function.instruction(op, dst, a, b, c));
    return dst;
  }
  Reg compute(Op op, Reg a, Reg b, Reg c = 0) {
    unsigned width = isTest(op) ? 1 : function.widths[b];
    return assign(function.addRegister(width), op, a, b, c);
  }
  /// A jump that `land` will complete. Without a condition it is always taken.
  size_t jumpUnless(Reg condition = 0) {
    append(function.instruction(condition ? Op::JumpUnless : Op::Jump, 0,
                                condition));
    return code.size() - 1;
  }
  void land(size_t jump) { code[jump].imm = code.size(); }

  void beginLoop(const Statement &loop);
  void reorder(const Statement &loop, Reg counter, Reg variant);
  void end(const Bracket &bracket);
  bool movesFreshSum(const Statement &move);

  Function &function;
  std::vector<Instruction> &code;
  const void *origin = nullptr;
  llvm::SmallVector<Bracket, 4> open;
  /// How often the body names each register. Empty until it is needed.
  std::vector<unsigned> mentions;
};
} // namespace

void Flattener::beginLoop(const Statement &loop) {
  Reg counter = loop.dst, variant = 0;
  if (loop.flags & Reordered) {
    counter = function.addRegister(loop.width);
    variant = assign(function.addRegister(64), Op::Variant, 0);
  }
  Bracket &bracket = open.emplace_back(Bracket{&loop, 0});
  for (const Statement *next = &loop + 1;
       next->op != Op::Loop && next->op != Op::If && next->op != Op::End;
       ++next)
    if (next->op == Op::Cursor)
      bracket.increments.emplace_back(assign(next->dst, Op::Move, next->a),
                                      next->c);
  bracket.increments.emplace_back(assign(counter, Op::Move, loop.a), loop.c);
  bracket.head = code.size();
  bracket.exit = jumpUnless(
      compute(loop.flags & Unsigned ? Op::ULt : Op::SLt, counter, loop.b));
  if (variant)
    reorder(loop, counter, variant);
}

/// Sets the index of a loop. The odd variants change the order: the first runs
/// backwards, and the other starts in the middle.
void Flattener::reorder(const Statement &loop, Reg counter, Reg variant) {
  auto number = [&](uint64_t value, unsigned width) {
    return function.addConstant(llvm::APInt(width, value));
  };
  auto positionOf = [&](Reg index) {
    return compute(Op::UDiv, compute(Op::Sub, index, loop.a), loop.c);
  };
  assign(loop.dst, Op::Move, counter);
  size_t usual =
      jumpUnless(assign(function.addRegister(1), Op::Extract, variant));
  Reg one = number(1, loop.width), position = positionOf(counter);
  Reg last = positionOf(compute(Op::Sub, loop.b, one));
  Reg count = compute(Op::Add, last, one);
  Reg shifted = compute(Op::Add, position, compute(Op::LShr, count, one));
  Reg rotated = compute(Op::URem, shifted, count);
  Reg reversed = compute(Op::Sub, last, position);
  Reg picked = compute(Op::Select, compute(Op::Eq, variant, number(1, 64)),
                       reversed, rotated);
  assign(loop.dst, Op::Add, loop.a, compute(Op::Mul, picked, loop.c));
  land(usual);
}

void Flattener::end(const Bracket &bracket) {
  for (auto [reg, step] : bracket.increments)
    assign(reg, Op::Add, reg, step);
  if (bracket.opener->op == Op::Loop)
    code[jumpUnless()].imm = bracket.head;
  land(bracket.exit);
}

/// Whether the statement before `move` is a sum that nothing else reads. That
/// is how most loops update what they carry.
bool Flattener::movesFreshSum(const Statement &move) {
  const Statement *before = &move == function.body.data() ? &move : &move - 1;
  if (before->op != Op::Add || before->dst != move.a)
    return false;
  if (mentions.empty()) {
    mentions.resize(function.widths.size());
    for (const Statement &statement : function.body)
      if (!hasListedOperands(statement.op))
        for (Reg reg : {statement.dst, statement.a, statement.b, statement.c})
          ++mentions[reg];
    for (Reg reg : function.lists)
      ++mentions[reg];
  }
  return mentions[move.a] == 2;
}

void Flattener::run() {
  // A loop grows by a few instructions.
  code.reserve(function.body.size() * 5 / 4);
  function.origins.reserve(code.capacity());
  llvm::SmallVector<unsigned, 32> places(function.targetCount), jumps;
  for (const Statement &statement : function.body) {
    origin = statement.origin;
    switch (statement.op) {
    case Op::Loop:
      beginLoop(statement);
      break;
    case Op::Cursor:
      // Its loop steps it.
    case Op::Dimension:
      break;
    case Op::If:
      open.push_back({&statement, jumpUnless(statement.a)});
      break;
    case Op::Else:
      land(std::exchange(open.back().exit, jumpUnless()));
      break;
    case Op::End:
      end(open.back());
      open.pop_back();
      break;
    case Op::Place:
      places[statement.imm] = code.size();
      break;
    default:
      if (isJump(statement.op))
        jumps.push_back(code.size());
      if (statement.op == Op::Move && movesFreshSum(statement))
        code.back().dst = statement.dst;
      else
        append(statement);
    }
  }
  for (unsigned jump : jumps)
    code[jump].imm = places[code[jump].imm];
}

void assay::core::flatten(Program &program) {
  for (Function &function : program.functions)
    if (function.code.empty())
      Flattener(function).run();
}
