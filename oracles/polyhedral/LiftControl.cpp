// Lifts loops and conditions, and the values that they carry or merge.

#include "oracles/polyhedral/Lifter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::poly;
using core::Reg;
using core::Statement;

/// A register, or a known word of memory, as a loop sees it.
struct Lifter::Carried {
  Guesses::Place place;
  Reg reg;
  Cells::key_type cell;
  Term first;
  /// What each turn adds. If that is null, a register lives in `array`.
  Term increment;
  Array *array = nullptr;
  /// Its value at the start of a turn.
  Term present = nullptr;
};

static llvm::SmallSetVector<Reg, 32>
assignedIn(const core::Function &function, llvm::ArrayRef<Statement> body) {
  llvm::SmallSetVector<Reg, 32> assigned;
  for (const Statement &in : body)
    assigned.insert_range(function.resultsOf(in));
  return assigned;
}

Scope &Lifter::nestedScope() {
  Scope &nested = model.scopes.emplace_back(*scope);
  scope = &nested;
  return nested;
}

/// Enters a loop, and gives its index. `turns` gets how many came before.
Term Lifter::openLoop(Term lower, Term upper, int64_t step, Term *turns) {
  std::optional<Number> first = arithmetic.signedOf(lower),
                        end = arithmetic.signedOf(upper);
  if (!first || !end)
    refuse(first ? upper : lower, "a loop's bound");
  steerBy(*first);
  steerBy(*end);
  constexpr unsigned maxDepth = 32;
  if (scope->depth() == maxDepth)
    throw Unproved{"too many loops in one nest"};
  unsigned width = lower->op.width;
  Scope &inner = nestedScope();
  inner.loops.push_back(++lifting.loops);
  Term variable = terms.leaf(Op::Loop, width, lifting.loops, inner.depth());
  Term stride = terms.constant(step, width), index = variable;
  Term passed = terms.apply(Op::Sub, variable, terms.withoutPoison(lower));
  Aff position = inputs.index(inner.depth());
  Set isMet = inputs.everywhere(inner.depth());
  if (step > 1 && lower->is(Op::Move)) {
    // Counting the turns spares isl a division.
    index = terms.apply(Op::Add, lower, terms.apply(Op::Mul, variable, stride));
    passed = variable;
    arithmetic.define(
        variable, llvm::DynamicAPInt(0),
        floorDiv(end->most - 1 - first->least, llvm::DynamicAPInt(step)));
    position = arithmetic.numberOf(index)->value;
  } else {
    arithmetic.define(variable, first->least, end->most - 1);
    if (step > 1) {
      isMet = isl_pw_aff_zero_set(isl_pw_aff_mod_val(
          position - first->value, inputs.number(llvm::APInt(64, step))));
      passed = terms.apply(Op::UDiv, passed, stride);
    }
  }
  // A bound by a minimum is a conjunction, and needs no pieces.
  auto bound = [&](auto &self, Term limit, bool isUpper) -> Set {
    if (limit->is(isUpper ? Op::SMin : Op::SMax))
      return self(self, limit->a(), isUpper) & self(self, limit->b(), isUpper);
    return combine(isUpper ? isl_pw_aff_lt_set : isl_pw_aff_ge_set, position,
                   arithmetic.numberOf(limit)->value);
  };
  inner.domain = isl_set_coalesce(inputs.narrow(inner.domain & isMet &
                                                bound(bound, lower, false) &
                                                bound(bound, upper, true)));
  if (turns)
    *turns = passed;
  return index;
}

/// Enters a loop for each size but those of one, and gives the indices.
Lifter::Terms4 Lifter::openBox(llvm::ArrayRef<Term> sizes) {
  Term zero = terms.constant(0);
  return Terms4(llvm::map_range(sizes, [&](Term size) {
    return size->constant() == 1 ? zero : openLoop(zero, size, 1);
  }));
}

std::vector<Lifter::Carried> Lifter::findCarried(const Statement &loop,
                                                 Body body) {
  std::vector<Carried> all;
  auto add = [&](const void *origin, int64_t number, Reg reg,
                 Cells::key_type cell, Term value) {
    Guesses::Place place{&loop, origin, number};
    auto guess = lifting.guesses.increments.find(place);
    bool isData = value->readsMemory || value->op.width > 64;
    all.push_back({place, reg, cell, value,
                   guess != lifting.guesses.increments.end() ? guess->second
                   : isData ? nullptr
                            : terms.constant(0, value->op.width)});
  };
  for (Reg reg : assignedIn(frame->function, body))
    if (Term value = frame->registers[reg])
      add(nullptr, reg, reg, {}, value);
  for (auto [cell, value] : cells)
    add(model.arrays[cell.first].origin, cell.second, 0, cell, value);
  return all;
}

/// Whether the guess at `carried` holds for the turn that has just ended.
bool Lifter::endTurn(Carried &carried) {
  auto cell = cells.find(carried.cell);
  Term last = carried.reg           ? valueOf(carried.reg)
              : cell == cells.end() ? nullptr
                                    : cell->second;
  Term zero = terms.constant(0);
  if (carried.array)
    write(*carried.array, zero, last);
  if (!carried.increment ||
      (last == carried.present && carried.increment->constant() == 0))
    return true;

  // A tensor has one owner, so a new one may as well take the old one's place.
  if (last && carried.reg && last->is(Op::Alloc) &&
      carried.first->is(Op::Alloc)) {
    Array &old = arrayOf(carried.first), &fresh = arrayOf(last);
    if (old.kind != core::BlockKind::Value || fresh.kind != old.kind ||
        fresh.scope->depth() < scope->depth() ||
        !llvm::equal(old.sizes, fresh.sizes, [&](Term a, Term b) {
          return arithmetic.areEqual(a, b, scope->domain);
        }))
      throw Unproved{"a loop that carries several buffers"};
    copy(old, zero, fresh, zero, old.bytes);
    return true;
  }

  Term increment = nullptr;
  if (last && !last->readsMemory && last->op.width == carried.first->op.width) {
    Term expected = terms.apply(Op::Add, carried.present, carried.increment);
    std::vector<Product> error =
        polynomialOf(terms.apply(Op::Sub, last, expected));
    // What cancels out may still be poison.
    std::optional<Number> before = arithmetic.numberOf(expected),
                          after = arithmetic.numberOf(last);
    bool isPlain = !last->mayBePoison && !expected->mayBePoison;
    bool isClear = before && after &&
                   !((before->mayPoison | after->mayPoison | before->armPoison |
                      after->armPoison) &
                     ~scope->cleared) &&
                   isFaithful(*before) && isFaithful(*after);
    if ((error.empty() && (isPlain || isClear)) ||
        (isClear && arithmetic.areEqual(last, expected, scope->domain)))
      return true;
    increment = terms.termOf(error, last->op.width);
    // Only the first guess may be followed by another.
    if (lifting.guesses.increments.contains(carried.place) ||
        increment->depth >= scope->depth() || error.empty() ||
        increment->mayBePoison ||
        llvm::any_of(error, [&](const Product &product) {
          return llvm::any_of(product.factors, [&](Term factor) {
            return !arithmetic.numberOf(factor);
          });
        }))
      increment = nullptr;
  }
  lifting.guesses.increments[carried.place] = increment;
  return false;
}

void Lifter::runLoop(const Statement &loop, Body body) {
  Term lower = valueOf(loop.a), upper = valueOf(loop.b);
  std::optional<int64_t> step =
      arithmetic.constantOn(valueOf(loop.c), scope->domain);
  if (!step || *step <= 0)
    refuse(valueOf(loop.c), "a loop with a step");
  unsigned width = loop.width;
  Term zero = terms.constant(0, width);
  if (loop.flags & core::Unsigned)
    for (Term bound : {lower, upper}) {
      std::optional<Truth> isHuge =
          arithmetic.truthOf(terms.apply(Op::SLt, bound, zero));
      if (!isHuge || inputs.allow(scope->domain & isHuge->where))
        refuse(bound, "an unsigned bound");
    }
  std::vector<Reg> locals;
  llvm::copy_if(assignedIn(frame->function, body), std::back_inserter(locals),
                [&](Reg reg) { return !frame->registers[reg]; });
  auto runTurn = [&](Term index) {
    frame->registers[loop.dst] = index;
    runBody(body);
    frame->registers[loop.dst] = nullptr;
  };
  auto dropLocals = [&] {
    for (Reg reg : locals)
      frame->registers[reg] = nullptr;
  };
  size_t stackSize = frame->stack.size();

  if (std::optional<int64_t> first = lower->constant(), end = upper->constant();
      first && end && llvm::isInt<32>(*first) && llvm::isInt<32>(*end) &&
      llvm::isInt<32>(*step)) {
    constexpr int64_t maxThreads = 16;
    int64_t count = llvm::divideCeilSigned(*end - *first, *step);
    bool areThreads =
        count > 1 && count <= maxThreads && !scope->iterations.empty() &&
        loop.flags & core::Parallel && scope->iterations.back().begin == 0;
    lifting.guesses.hasThreads |= areThreads;
    if (count <= 1 || (areThreads && lifting.guesses.unrollsThreads)) {
      for (int64_t index = *first; index < *end; index += *step, dropLocals()) {
        llvm::SaveAndRestore outside(scope);
        runTurn(terms.constant(index, width));
      }
      return;
    }
  }

  std::vector<Carried> all = findCarried(loop, body);
  Term start = terms.constant(0);
  for (Carried &carried : all)
    if (carried.reg && !carried.increment) {
      Term bytes = terms.constant(
          static_cast<int64_t>(core::elementBytes(carried.first->op.width)));
      carried.array =
          &arrayOf(allocate({.kind = core::BlockKind::Value, .bytes = bytes}));
      write(*carried.array, start, carried.first);
    }
  auto setAll = [&](Term turns) {
    cells.clear();
    for (Carried &carried : all) {
      unsigned bits = carried.first->op.width;
      carried.present =
          carried.array ? read(*carried.array, start, bits) : carried.first;
      if (carried.increment && carried.increment->constant() != 0) {
        Term times =
            bits == width
                ? turns
                : terms.apply({.op = bits < width ? Op::Extract : Op::ZExt,
                               .width = bits},
                              turns);
        carried.present =
            terms.apply(Op::Add, carried.first,
                        terms.apply(Op::Mul, times, carried.increment));
      }
      if (carried.reg)
        frame->registers[carried.reg] = carried.present;
      else if (carried.increment)
        cells[carried.cell] = carried.present;
    }
  };

  const Scope *outer = scope;
  Term turns = nullptr, index = openLoop(lower, upper, *step, &turns);
  const Scope *inner = scope;
  // A guess must hold for the inputs that were left before it was used.
  Inputs before = inputs;
  setAll(turns);
  runTurn(index);
  scope = inner;
  std::swap(inputs, before);
  bool isRight = true;
  for (Carried &carried : all)
    isRight &= endTurn(carried);
  if (!isRight)
    throw Restart();
  inputs = std::move(before);
  // The slots of a loop's turns stay live, but nothing outside can name them.
  frame->stack.resize(std::min(stackSize, frame->stack.size()));
  dropLocals();
  scope = outer;

  // The bounds may be too far apart for their difference to be signed.
  Term span = terms.withoutPoison(
      terms.apply(Op::Sub, terms.apply(Op::SMax, upper, lower), lower));
  Term stride = terms.constant(*step, width);
  if (*step > 1) {
    Term rest = terms.apply(Op::Ne, terms.apply(Op::URem, span, stride), zero);
    span = terms.apply(Op::Add, terms.apply(Op::UDiv, span, stride),
                       terms.apply({.op = Op::ZExt, .width = width}, rest));
  }
  // As one factor, it can be the size of a stack's dimension.
  setAll(span->is(Op::SMax) ? span : terms.apply(Op::UMax, span, zero));
}

/// The value of a register after an If, from those at the ends of its arms.
Term Lifter::merge(Term condition, std::array<Side, 2> arms) {
  Term yes = arms[0].term, no = arms[1].term;
  if (!yes || !no || yes == no)
    return yes == no ? yes : nullptr;
  if (!yes->is(Op::Alloc) || !no->is(Op::Alloc))
    return terms.apply(Op::Select, condition, yes, no);

  // Tensors have no identity, so both arms may copy theirs to a new one.
  const Array &first = arrayOf(yes), &second = arrayOf(no);
  if (first.kind != core::BlockKind::Value || second.kind != first.kind ||
      first.cell != second.cell || first.cell == 0 ||
      first.sizes.size() != second.sizes.size())
    return terms.apply(Op::Select, condition, yes, no);
  Array merged{.kind = first.kind,
               .bytes = terms.constant(static_cast<int64_t>(first.cell)),
               .cell = first.cell};
  for (auto [a, b] : llvm::zip(first.sizes, second.sizes)) {
    merged.sizes.push_back(arithmetic.areEqual(a, b, arms[1].scope->domain)
                               ? a
                               : terms.apply(Op::Select, condition, a, b));
    merged.bytes = terms.apply(Op::Mul, merged.bytes, merged.sizes.back());
  }
  Term block = allocate(merged), zero = terms.constant(0);
  for (Side arm : arms) {
    llvm::SaveAndRestore inArm(scope, arm.scope);
    copy(arrayOf(block), zero, arrayOf(arm.term), zero,
         arrayOf(arm.term).bytes);
  }
  return block;
}

void Lifter::runIf(const Statement &in, Body then, Body otherwise) {
  Term condition = valueOf(in.a);
  if (std::optional<int64_t> known = condition->constant())
    return runBody(*known ? then : otherwise);
  std::optional<Truth> truth = arithmetic.truthOf(condition);
  if (!truth)
    wantParameters(condition);
  bool isAffine = truth && isFaithful(*truth);
  std::array<Set, 2> domains{scope->domain, scope->domain};
  if (isAffine) {
    steerBy(*truth);
    domains = {isl_set_coalesce(scope->domain & truth->where),
               isl_set_coalesce(scope->domain - truth->where)};
    for (unsigned arm : {0, 1})
      if (!inputs.allow(domains[!arm]))
        return runBody(arm ? otherwise : then);
  } else {
    // It is undefined to branch on poison, and this term is never true.
    Term never = terms.constant(0, 1),
         isPoison = terms.apply(Op::Select, condition, never, never);
    if (isPoison != never)
      model.checks.push_back(
          {scope->guard ? terms.apply(Op::Select, scope->guard, isPoison, never)
                        : isPoison,
           scope});
  }

  const Scope *outer = scope;
  auto assigned = assignedIn(
      frame->function, {then.begin(), std::max(then.end(), otherwise.end())});
  auto valuesNow = [&] {
    return Terms4(llvm::map_range(
        assigned, [&](Reg reg) { return frame->registers[reg]; }));
  };
  Terms4 before = valuesNow();
  std::array<Terms4, 2> after;
  std::array<Cells, 2> known{cells, cells};
  std::array<const Scope *, 2> scopes{};
  size_t stackSize = frame->stack.size();
  for (unsigned arm : {0, 1}) {
    Scope &inner = nestedScope();
    scopes[arm] = &inner;
    inner.domain = domains[arm];
    if (Term taken = arm ? terms.negation(condition) : condition; !isAffine)
      inner.guard = inner.guard ? terms.apply(Op::Select, inner.guard, taken,
                                              terms.constant(0, 1))
                                : taken;
    std::swap(cells, known[arm]);
    runBody(arm ? otherwise : then);
    std::swap(cells, known[arm]);
    after[arm] = valuesNow();
    for (auto [reg, value] : llvm::zip(assigned, before))
      frame->registers[reg] = value;
    frame->stack.resize(std::min(stackSize, frame->stack.size()));
    scope = outer;
  }
  for (auto [reg, yes, no] : llvm::zip(assigned, after[0], after[1]))
    frame->registers[reg] =
        merge(condition, {{{yes, scopes[0]}, {no, scopes[1]}}});
  cells.clear();
  for (auto [cell, yes] : known[0])
    if (auto no = known[1].find(cell);
        no != known[1].end() && no->second->op.width == yes->op.width)
      if (Term value = yes == no->second ? yes
                                         : terms.apply(Op::Select, condition,
                                                       yes, no->second);
          !value->readsMemory)
        cells[cell] = value;
}
