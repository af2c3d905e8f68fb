#include "oracles/polyhedral/Lifter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::poly;
using core::Statement;

void Lifter::run() {
  scope = &model.scopes.emplace_back(Scope{inputs.everywhere()});
  for (const core::Global &global : model.program.globals) {
    allocate({.kind = global.isConstant ? core::BlockKind::Constant
                                        : core::BlockKind::Global,
              .origin = &global,
              .bytes = terms.constant(static_cast<int64_t>(global.size)),
              .alignment = global.alignment,
              .global = &global});
    // The translation keeps its own counters in small globals.
    constexpr size_t most = 512, word = 8;
    if (global.data.size() <= most && !global.isConstant)
      for (size_t at = 0; at + word <= global.data.size(); at += word)
        cells[{model.arrays.size() - 1, at}] =
            terms.constant(llvm::support::endian::read<int64_t>(
                &global.data[at], llvm::endianness::little));
  }
  for (auto [term, value] :
       model.isTarget ? decltype(Guesses::fixed)() : lifting.guesses.fixed) {
    Truth differs = *arithmetic.truthOf(terms.apply(Op::Ne, term, value));
    steerBy(differs);
    inputs.exclude(differs.where);
  }
  for (unsigned function : {core::Program::initializer, core::Program::entry})
    call(model.program.functions[function], {});
}

Lifter::Terms4 Lifter::call(const core::Function &function,
                            llvm::ArrayRef<Term> arguments) {
  constexpr unsigned maxDepth = 16;
  if (callDepth == maxDepth)
    throw Unproved{"a recursion"};
  Frame callee{function, std::vector<Term>(function.widths.size())};
  lifting.budget -= static_cast<int64_t>(function.widths.size());
  for (const auto &[reg, value] : function.constants)
    callee.registers[reg] = terms.constant(value);
  for (auto [reg, value] : llvm::zip(function.parameters, arguments))
    callee.registers[reg] = value;
  llvm::SaveAndRestore inCallee(frame, &callee);
  llvm::SaveAndRestore deeper(callDepth, callDepth + 1), atTop(brackets, 0U);
  runBody(function.body);
  for (Array *array : callee.stack)
    release(*array);
  return callee.results.value_or(Terms4());
}

/// The distance from the first statement to the Else or End that matches it.
static size_t closerOf(llvm::ArrayRef<Statement> body) {
  size_t at = 1;
  for (unsigned open = 0;
       open > 0 || (body[at].op != Op::End && body[at].op != Op::Else); ++at)
    open += (body[at].op == Op::Loop || body[at].op == Op::If) -
            (body[at].op == Op::End);
  return at;
}

void Lifter::runBody(Body body) {
  while (!body.empty() && !frame->results) {
    const Statement &in = body.front();
    size_t length = 1;
    if (--lifting.budget < 0)
      exhausted();
    if (in.op == Op::Loop || in.op == Op::If) {
      llvm::SaveAndRestore inside(brackets, brackets + 1);
      size_t middle = closerOf(body);
      length +=
          middle +
          (body[middle].op == Op::Else ? closerOf(body.drop_front(middle)) : 0);
      Body first = body.slice(1, middle - 1);
      if (in.op == Op::Loop)
        runLoop(in, first);
      else if (!(in.flags & core::OnlyGrows))
        runIf(in, first,
              body.take_front(length - 1)
                  .drop_front(std::min(middle + 1, length - 1)));
    } else if (core::isJump(in.op)) {
      std::optional<int64_t> stays =
          in.op == Op::Jump ? 0 : valueOf(in.a)->constant();
      const Statement *place = llvm::find_if(body, [&](const Statement &other) {
        return other.op == Op::Place && other.imm == in.imm;
      });
      if (!stays || (!*stays && place == body.end()))
        throw Unproved{"a loop or a branch of jumps"};
      length = *stays ? 1 : place - body.begin();
    } else {
      execute(in);
    }
    body = body.drop_front(length);
  }
}

Term Lifter::valueOf(core::Reg reg) {
  if (reg == 0)
    return nullptr;
  if (!frame->registers[reg])
    throw Unproved{"a value that leaves its loop"};
  return frame->registers[reg];
}

Term Lifter::input(const Statement &in) {
  Term index = valueOf(in.a);
  if (!index->is(Op::Move))
    throw Unproved{"an external call in a loop"};
  bool isLayout = inputs.slots[in.imm].kind == core::InputSlot::Layout;
  lifting.fixesLayouts |= isLayout;
  if (std::optional<int64_t> fixed = isLayout ? 0 : lifting.quirks[in.imm])
    return terms.constant(*fixed, in.width);
  Term term = terms.apply(in, index),
       value = lifting.guesses.fixed.lookup(term);
  return value ? value : term;
}

void Lifter::execute(const Statement &in) {
  Term &result = frame->registers[in.dst];
  auto listed = [&] {
    return Terms4(llvm::map_range(frame->function.listedOperands(in),
                                  [&](core::Reg reg) { return valueOf(reg); }));
  };
  if (core::isPure(in.op) && in.op != Op::Freeze) {
    result = terms.apply(in, valueOf(in.a), valueOf(in.b), valueOf(in.c));
    if (Term value = lifting.guesses.fixed.lookup(result))
      result = value;
    return;
  }
  switch (in.op) {
  case Op::Place:
    return;
  case Op::Cursor:
    result = terms.apply(Op::Add, valueOf(in.a),
                         terms.apply(Op::Mul, valueOf(in.b), valueOf(in.c)));
    return;
  case Op::Unspecified:
    result = terms.leaf(Op::Unspecified, in.width, 0);
    return;
  case Op::Input:
    result = input(in);
    return;
  case Op::Variant:
    if (model.isTarget &&
        in.imm == static_cast<uint64_t>(core::OrderUse::Obliged))
      throw Unproved{"a parallel loop whose order may show"};
    result = terms.constant(0);
    return;
  case Op::Call:
    for (Terms4 results = call(model.program.functions[in.imm], listed());
         auto [reg, value] : llvm::zip(frame->function.resultsOf(in), results))
      frame->registers[reg] = value;
    return;
  case Op::Return:
    if (brackets > 0)
      throw Unproved{"an early return"};
    frame->results = listed();
    return;
  case Op::Require:
    return check(in, terms.negation(terms.apply(core::comparisonOf(in),
                                                valueOf(in.a), valueOf(in.b))));
  case Op::UndefinedIf:
  case Op::ExcludeIf:
  case Op::GiveUpIf:
  case Op::OverflowIf:
  case Op::HaltIf:
    return check(in, valueOf(in.a));
  case Op::ParallelBegin:
    nestedScope().iterations.push_back({++lifting.loops, scope->depth()});
    return;
  case Op::IterationBegin: {
    Scope &iteration = nestedScope();
    iteration.iterations.back().begin = ++lifting.loops;
    iteration.iterations.back().depth = scope->depth();
    return;
  }
  case Op::ParallelEnd:
    nestedScope().iterations.pop_back();
    return;
  default:
    executeOnMemory(in);
  }
}

void Lifter::undefinedAt(const Set &points, const std::string &reason) {
  if (model.isTarget && !scope->guard && inputs.allow(scope->domain & points))
    lifting.targetFault = reason;
  if (model.isTarget)
    inputs.forbid(scope->domain & points, "in the target, " + reason);
  else if (!scope->guard)
    inputs.exclude(scope->domain & points);
  else
    model.hasOtherChecks |= inputs.allow(scope->domain & points);
}

void Lifter::check(const Statement &in, Term fails) {
  // No input fills the address space, and a proof needs no memory.
  if (fails->constant() == 0 ||
      (in.op == Op::GiveUpIf && fails->is(Op::UMulOverflows)))
    return;
  // What the target rules out or wraps is compared all the same.
  if (model.isTarget &&
      (in.op == Op::ExcludeIf || (in.op == Op::OverflowIf && in.flags)))
    return;
  const char *reason = model.program.reasons[in.imm];
  bool isEnding = in.op == Op::HaltIf || in.op == Op::GiveUpIf;
  std::optional<Truth> truth = arithmetic.truthOf(fails);
  if (truth && isFaithful(*truth)) {
    Set points = scope->domain & truth->where;
    bool mayBeExcused = in.op == Op::OverflowIf && model.isTarget;
    if (!scope->guard || !inputs.allow(points)) {
      steerBy(*truth);
      if (isEnding)
        return inputs.forbid(points, reason);
      if (!mayBeExcused)
        return undefinedAt(points, reason);
      if (inputs.allow(points)) {
        undefinedAt(points & inputs.modest(), reason);
        inputs.exclude(points);
        model.excusesOverflow = true;
      }
      return;
    }
  }
  if (isEnding)
    throw Unproved{reason};
  if (!truth && fails->depth > 0)
    wantParameters(fails);
  model.checks.push_back(
      {scope->guard
           ? terms.apply(Op::Select, scope->guard, fails, terms.constant(0, 1))
           : fails,
       scope});
}

bool Lifter::isFaithful(const Caveats &caveats) const {
  return !caveats.unfaithful ||
         !inputs.allow(scope->domain & caveats.unfaithful);
}

void Lifter::steerBy(const Caveats &caveats) {
  if (caveats.unfaithful)
    inputs.forbid(scope->domain & caveats.unfaithful,
                  "a bound or a subscript that may wrap");
  if (model.isTarget) {
    if (caveats.allowPoison(inputs, scope->domain, ~scope->cleared))
      throw Unproved{"the target may branch on poison"};
    scope->cleared |= caveats.mayPoison;
  } else if (!scope->guard) {
    inputs.exclude(scope->domain, caveats.mustPoison & ~scope->cleared);
    scope->cleared |= caveats.mustPoison;
  }
}

/// Restarts if `term` may be affine with more parameters.
void Lifter::wantParameters(Term term) {
  constexpr size_t maxParameters = 24;
  std::vector<unsigned> wanted = lifting.guesses.parameters;
  llvm::SmallSetVector<Term, 16> seen;
  seen.insert(term);
  for (size_t next = 0; next < seen.size(); ++next) {
    Term part = seen[next];
    if (part->readsMemory || core::isFloatOp(part->op.op) ||
        part->op.width > 64)
      return;
    if (part->is(Op::Input) && !inputs.flagOf(part->op.imm) &&
        !llvm::is_contained(wanted, part->op.imm))
      wanted.push_back(part->op.imm);
    for (Term operand : part->operands)
      if (operand)
        seen.insert(operand);
  }
  if (wanted.size() > lifting.guesses.parameters.size() &&
      wanted.size() <= maxParameters) {
    lifting.guesses.parameters = std::move(wanted);
    throw Restart();
  }
}

void Lifter::wantConstant(Term term) {
  constexpr int64_t maxValues = 32, usualTiles = 8;
  constexpr size_t maxTerms = 3;
  std::optional<Number> number = arithmetic.signedOf(term);
  if (!number || !term->isClosed() || term->mayBePoison || term->is(Op::Move) ||
      lifting.guesses.fixed.size() == maxTerms ||
      lifting.guesses.fixed.count(term))
    return;
  if (number->most - number->least < maxValues)
    throw Enumerate{term, int64_t{number->least}, int64_t{number->most}, true};
  if (term->is(Op::Input) &&
      inputs.slots[term->op.imm].kind == core::InputSlot::Scalar)
    throw Enumerate{term, 1, usualTiles, false};
}

void Lifter::refuse(Term term, const std::string &what) {
  wantParameters(term);
  llvm::SmallSetVector<Term, 16> parts;
  parts.insert(term);
  wantConstant(term);
  for (size_t next = 0; next < parts.size() && !term->readsMemory; ++next) {
    Term part = parts[next];
    if (arithmetic.numberOf(part))
      continue;
    for (Term operand : llvm::reverse(part->operands)) {
      if (operand && parts.insert(operand) &&
          llvm::is_contained({Op::Mul, Op::SDiv, Op::UDiv, Op::SRem, Op::URem},
                             part->op.op))
        wantConstant(operand);
    }
  }
  if (Guesses &guesses = lifting.guesses;
      guesses.hasThreads && !term->readsMemory &&
      !std::exchange(guesses.unrollsThreads, true))
    throw Restart();
  throw Unproved{what + " that is not affine"};
}
