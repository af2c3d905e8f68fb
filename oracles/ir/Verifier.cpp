#include "oracles/ir/Verifier.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <optional>

using namespace assay::core;
using llvm::ArrayRef;

namespace {
/// Null if all is well.
using Fault = const char *;

/// The registers that have a value on every way to a statement. Nothing if no
/// way leads there.
using Assigned = std::optional<llvm::BitVector>;

class BodyVerifier {
public:
  BodyVerifier(const Program &program, const Function &function)
      : program(program), function(function), targets(function.targetCount) {}

  // The checks, in their order. The first two come for all functions before any
  // of the others, which look at callees.
  Fault checkHeader();
  Fault checkNames(const Statement &in) const;
  Fault checkWidths(const Statement &in);
  Fault checkBrackets(const Statement &in);
  Fault checkJumps(const Statement &in);
  Fault checkAssignments(const Statement &in);
  Fault checkEnd() const;

private:
  struct Bracket {
    const Statement *opener;
    /// What holds if its body, or its other branch, is left out.
    Assigned otherwise;
    /// The registers that a loop's body must leave alone.
    llvm::SmallVector<Reg, 4> fixed = {};
  };
  struct Destination {
    bool isPlaced = false;
    Assigned assigned;
    /// The innermost bracket around its Place.
    const Statement *bracket = nullptr;
    /// The innermost loop or parallel region around it and its jumps.
    std::optional<const Statement *> barrier;
    const Statement *firstJump = nullptr;
  };

  Fault checkImmediate(const Statement &in) const;
  Fault checkList(const Statement &in) const;
  bool holds(Reg reg, uint64_t value) const {
    return constants.contains(reg) && constants.at(reg) == value;
  }

  const Program &program;
  const Function &function;
  llvm::DenseMap<Reg, uint64_t> constants;
  Assigned assigned;
  llvm::SmallVector<Bracket> open;
  std::vector<Destination> targets;
  /// The last Loop, If or End. No other may come between a loop and its Cursor.
  const Statement *lastBracket = nullptr;
};
} // namespace

static void joinInto(Assigned &into, const Assigned &other) {
  if (!into)
    into = other;
  else if (other)
    *into &= *other;
}

/// The first Return of a function gives the widths of its results.
static std::optional<ArrayRef<Reg>> returnedBy(const Function &function) {
  for (const Statement &in : function.body)
    if (in.op == Op::Return)
      return function.listedOperands(in);
  return std::nullopt;
}

static llvm::SmallVector<unsigned> widthsIn(const Function &function,
                                            ArrayRef<Reg> regs) {
  llvm::SmallVector<unsigned> widths;
  for (Reg reg : regs)
    widths.push_back(function.widths[reg]);
  return widths;
}

Fault BodyVerifier::checkHeader() {
  assigned.emplace(function.widths.size());
  for (const auto &[reg, value] : function.constants) {
    if (reg >= function.widths.size() ||
        function.widths[reg] != value.getBitWidth())
      return "a constant does not fit its register";
    constants[reg] = value.getLimitedValue();
    assigned->set(reg);
  }
  for (Reg reg : function.parameters) {
    if (reg >= function.widths.size() || constants.contains(reg))
      return "a parameter is no variable";
    assigned->set(reg);
  }
  return nullptr;
}

Fault BodyVerifier::checkNames(const Statement &in) const {
  if (hasListedOperands(in.op) &&
      in.a + listedCountOf(in) + in.c > function.lists.size())
    return "its list of operands is too short";
  auto exists = [&](Reg reg) { return reg < function.widths.size(); };
  if (!llvm::all_of(function.operandsOf(in), exists) ||
      !llvm::all_of(function.resultsOf(in), exists))
    return "there is no such register";
  return checkImmediate(in);
}

static unsigned bitsOf(Width width, const Instruction &in) {
  switch (width) {
  case Width::I1:
    return 1;
  case Width::I8:
    return 8;
  case Width::I32:
    return 32;
  case Width::I64:
    return 64;
  case Width::AsA:
    return in.operandWidth;
  default:
    return in.width;
  }
}

Fault BodyVerifier::checkWidths(const Statement &in) {
  const OpInfo &info = infoOf(in.op);
  for (auto [reg, width] : {std::pair(in.dst, info.dst),
                            {in.a, info.a},
                            {in.b, info.b},
                            {in.c, info.c}}) {
    if (width == Width::List || (width == Width::Optional && !reg))
      continue;
    if ((width == Width::No) != !reg)
      return "it has the wrong number of operands or results";
    if (reg && width != Width::Any && function.widths[reg] != bitsOf(width, in))
      return "a register has the wrong width";
  }
  if (hasListedOperands(in.op))
    return checkList(in);
  unsigned a = function.widths[in.a], b = function.widths[in.b];
  if ((in.dst && function.widths[in.dst] != in.width) ||
      (in.a && a != in.operandWidth))
    return "it misstates the width of a register";
  if (((in.op == Op::ZExt || in.op == Op::SExt) && in.width <= a) ||
      (in.op == Op::Extract && in.imm + in.width > a) ||
      (in.op == Op::Concat && in.width != a + b))
    return "the width of its result does not go with its operands'";
  bool readsInteger = in.op == Op::SIToF || in.op == Op::UIToF;
  if (isFloatOp(in.op) && (in.format == Format::Integer ||
                           llvm::APFloat::getSizeInBits(semanticsOf(
                               in.format)) != (readsInteger ? in.width : a)))
    return "a float does not have the width of its format";
  return nullptr;
}

Fault BodyVerifier::checkList(const Statement &in) const {
  using Widths = llvm::SmallVector<unsigned>;
  Widths given = widthsIn(function, function.listedOperands(in)), wanted;
  if (in.op == Op::Copy) {
    wanted = {32, 64, 32, 64, 64};
  } else if (in.op == Op::Fill) {
    wanted = {32, 64, 64, 8};
  } else if (in.op == Op::Return) {
    wanted = assigned ? widthsIn(function, *returnedBy(function)) : given;
  } else {
    const Function &callee = program.functions[in.imm];
    wanted = widthsIn(callee, callee.parameters);
    if (std::optional<ArrayRef<Reg>> results = returnedBy(callee);
        results && widthsIn(callee, *results) !=
                       widthsIn(function, function.resultsOf(in)))
      return "its results are not those of the callee";
  }
  return given == wanted ? nullptr : "its list has the wrong operands";
}

Fault BodyVerifier::checkImmediate(const Statement &in) const {
  if (in.op == Op::Require && !isTest(comparisonOf(in)))
    return "it requires no comparison";
  switch (infoOf(in.op).imm) {
  case Immediate::No:
    return in.imm ? "it has an immediate" : nullptr;
  case Immediate::Number:
    return nullptr;
  case Immediate::Alignment:
    return llvm::isPowerOf2_64(in.imm) ? nullptr
                                       : "its alignment is no power of two";
  case Immediate::Target:
    return in.imm < targets.size() ? nullptr : "there is no such target";
  case Immediate::Function:
    return in.imm < program.functions.size() ? nullptr
                                             : "there is no such function";
  case Immediate::Reason:
    return in.imm < program.reasons.size() ? nullptr
                                           : "there is no such reason";
  case Immediate::Label:
    return in.imm < program.labels.size() ? nullptr : "there is no such label";
  }
  llvm_unreachable("the switch is complete");
}

Fault BodyVerifier::checkBrackets(const Statement &in) {
  Op around = open.empty() ? Op::End : open.back().opener->op;
  switch (in.op) {
  case Op::Loop:
    open.push_back({&in, assigned, {in.a, in.b, in.c}});
    break;
  case Op::If:
  case Op::ParallelBegin:
    open.push_back({&in, in.op == Op::If ? assigned : std::nullopt});
    break;
  case Op::Else:
    if (around != Op::If)
      return "it is in no If";
    open.back().opener = &in;
    std::swap(open.back().otherwise, assigned);
    break;
  case Op::End:
  case Op::ParallelEnd:
    if (open.empty() ||
        (around == Op::ParallelBegin) != (in.op == Op::ParallelEnd))
      return "it closes nothing that is open";
    joinInto(assigned, open.pop_back_val().otherwise);
    break;
  case Op::IterationBegin:
    if (llvm::none_of(open, [](const Bracket &bracket) {
          return bracket.opener->op == Op::ParallelBegin;
        }))
      return "it is in no parallel region";
    break;
  case Op::Cursor:
    if (around != Op::Loop || open.back().opener != lastBracket ||
        lastBracket->dst != in.b || lastBracket->flags & Reordered ||
        !holds(lastBracket->a, 0) || !holds(lastBracket->c, 1))
      return "it does not begin a loop that counts upwards from 0";
    for (Reg reg : {in.a, in.c}) {
      if (const Assigned &before = open.back().otherwise;
          before && !(*before)[reg])
        return "it reads what its loop computes";
      open.back().fixed.push_back(reg);
    }
    break;
  default:
    break;
  }
  if (in.op == Op::Loop || in.op == Op::If || in.op == Op::End)
    lastBracket = &in;
  return nullptr;
}

/// Only forward jumps count for what is assigned. That misses no fault where
/// each loop has one entry.
Fault BodyVerifier::checkJumps(const Statement &in) {
  if (infoOf(in.op).imm != Immediate::Target)
    return nullptr;
  Destination &target = targets[in.imm];
  const Statement *barrier = nullptr;
  for (const Bracket &bracket : open)
    if (bracket.opener->op == Op::Loop ||
        bracket.opener->op == Op::ParallelBegin)
      barrier = bracket.opener;
  if (std::exchange(target.barrier, barrier).value_or(barrier) != barrier)
    return "a jump enters or leaves a loop or a parallel region";
  bool entersIf = false;
  if (in.op == Op::Place) {
    if (std::exchange(target.isPlaced, true))
      return "its target has two places";
    target.bracket = open.empty() ? nullptr : open.back().opener;
    entersIf =
        target.bracket && target.firstJump && target.firstJump < target.bracket;
    joinInto(assigned, std::exchange(target.assigned, std::nullopt));
  } else if (target.isPlaced) {
    entersIf = target.bracket && llvm::none_of(open, [&](const Bracket &each) {
                 return each.opener == target.bracket;
               });
  } else {
    target.firstJump = target.firstJump ? target.firstJump : &in;
    joinInto(target.assigned, assigned);
  }
  return entersIf ? "a jump enters a branch of an If" : nullptr;
}

Fault BodyVerifier::checkAssignments(const Statement &in) {
  for (Reg reg : function.operandsOf(in))
    if (assigned && !(*assigned)[reg])
      return "it reads a register that may have no value";
  for (Reg reg : function.resultsOf(in)) {
    if (constants.contains(reg))
      return "it assigns a constant";
    for (const Bracket &bracket : open)
      if (bracket.opener != &in && (bracket.opener->dst == reg ||
                                    llvm::is_contained(bracket.fixed, reg)))
        return "it assigns the index, a bound or a step of a loop around it";
    if (assigned)
      assigned->set(reg);
  }
  bool stops = infoOf(in.op).imm == Immediate::Reason && in.op != Op::Require &&
               in.op != Op::OverflowIf && holds(in.a, 1);
  if (stops || in.op == Op::Jump || in.op == Op::Return)
    assigned.reset();
  return nullptr;
}

Fault BodyVerifier::checkEnd() const {
  if (!open.empty())
    return "a bracket is never closed";
  if (function.body.empty() || (function.body.back().op != Op::Return &&
                                function.body.back().op != Op::Jump))
    return "it ends in neither a Return nor a Jump";
  for (const Destination &target : targets)
    if (target.firstJump && !target.isPlaced)
      return "the target of a jump has no place";
  return nullptr;
}

llvm::Error assay::core::verify(const Program &program) {
  auto fail = [](size_t function, const llvm::Twine &where, Fault fault) {
    return llvm::createStringError("core function @" + llvm::Twine(function) +
                                   where + ": " + fault);
  };
  auto failAt = [&](size_t function, size_t position, Fault fault) {
    Op op = program.functions[function].body[position].op;
    return fail(function,
                ", statement " + llvm::Twine(position) + " (" +
                    infoOf(op).name + ")",
                fault);
  };
  std::vector<BodyVerifier> verifiers;
  for (auto [index, function] : llvm::enumerate(program.functions)) {
    BodyVerifier &verifier = verifiers.emplace_back(program, function);
    if (Fault fault = verifier.checkHeader())
      return fail(index, "", fault);
    for (auto [position, in] : llvm::enumerate(function.body))
      if (Fault fault = verifier.checkNames(in))
        return failAt(index, position, fault);
  }
  for (auto [index, function, verifier] :
       llvm::enumerate(program.functions, verifiers)) {
    for (auto [position, in] : llvm::enumerate(function.body))
      for (auto check :
           {&BodyVerifier::checkWidths, &BodyVerifier::checkBrackets,
            &BodyVerifier::checkJumps, &BodyVerifier::checkAssignments})
        if (Fault fault = (verifier.*check)(in))
          return failAt(index, position, fault);
    if (Fault fault = verifier.checkEnd())
      return fail(index, "", fault);
  }
  return llvm::Error::success();
}
