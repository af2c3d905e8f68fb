#include "oracles/ir/BodyAnalysis.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace assay::core;

/// A longer sum stays a factor, which keeps the work linear.
static constexpr size_t maxTerms = 32;

std::optional<int64_t> AffineSum::constant() const {
  if (terms.empty())
    return 0;
  if (terms.back().stride || terms.back().factor)
    return std::nullopt;
  return terms.back().coefficient;
}

/// `sum + scale * other`, in `width` bits.
static AffineSum addScaled(AffineSum sum, uint64_t scale,
                           const AffineSum &other, unsigned width) {
  for (const AffineSum::Term &term : other.terms) {
    auto keyOf = [](const AffineSum::Term &of) {
      return std::pair(of.stride, of.factor);
    };
    auto *same = llvm::partition_point(sum.terms, [&](const auto &known) {
      return keyOf(known) < keyOf(term);
    });
    if (same == sum.terms.end() || keyOf(*same) != keyOf(term))
      same = sum.terms.insert(same, {term.stride, term.factor, 0});
    same->coefficient =
        llvm::SignExtend64(same->coefficient + scale * term.coefficient, width);
    if (same->coefficient == 0)
      sum.terms.erase(same);
  }
  return sum;
}

BodyAnalysis::BodyAnalysis(const Function &function)
    : function(function), registers(function.widths.size()),
      ends(function.body.size()) {
  for (Reg reg : function.parameters)
    registers[reg].isParameter = true;
  for (const auto &[reg, value] : function.constants)
    if (unsigned width = value.getBitWidth(); width > 0 && width <= 64)
      registers[reg].sum =
          addScaled({}, value.getZExtValue(), {{{0, 0, 1}}}, width);

  unsigned current = nowhere;
  for (auto [position, statement] : llvm::enumerate(function.body)) {
    parents.push_back(current);
    for (Reg reg : function.resultsOf(statement))
      registers[reg].assignments.push_back(position);
    if (statement.op == Op::Loop || statement.op == Op::If)
      current = position;
    else if (statement.op == Op::End)
      ends[std::exchange(current, parents[current])] = position;
    else if (statement.op == Op::Place)
      places.push_back(position);
  }

  for (auto [position, statement] : llvm::enumerate(function.body)) {
    if (!definitionOf(statement.dst))
      continue;
    Register &result = registers[statement.dst];
    result.dependsOnIndex =
        statement.op == Op::Loop ||
        llvm::any_of(function.operandsOf(statement),
                     [&](Reg reg) { return registers[reg].dependsOnIndex; });
    std::optional<AffineSum> sum = expand(statement);
    if (!sum || sum->terms.size() > maxTerms)
      continue;
    for (const AffineSum::Term &term : sum->terms)
      result.expiry =
          std::min({result.expiry, nextChange(term.factor, position),
                    nextChange(term.stride, position)});
    result.sum = std::move(sum);
  }
}

const Statement *BodyAnalysis::definitionOf(Reg reg) const {
  const Register &known = registers[reg];
  return known.assignments.size() == 1 && !known.isParameter
             ? &function.body[known.assignments.front()]
             : nullptr;
}

/// The first statement that may find another value in `reg` than the one at
/// `position` did, although that has not run again.
unsigned BodyAnalysis::nextChange(Reg reg, unsigned position) const {
  const auto &assignments = registers[reg].assignments;
  if (assignments.empty() || definitionOf(reg))
    return nowhere;
  // A jump may come from anywhere.
  auto place = llvm::upper_bound(places, position);
  unsigned change = place == places.end() ? nowhere : *place;
  const unsigned *next = llvm::upper_bound(assignments, position);
  if (next == assignments.end())
    return change;
  change = std::min(change, *next + 1);
  for (unsigned around = parents[*next]; around != nowhere && around > position;
       around = parents[around])
    if (function.body[around].op == Op::Loop)
      change = std::min(change, around);
  return change;
}

AffineSum BodyAnalysis::sumOf(Reg reg, const Statement &user) const {
  const Register &known = registers[reg];
  if (known.sum && positionOf(user) < known.expiry)
    return *known.sum;
  return {{{0, reg, 1}}};
}

AffineSum BodyAnalysis::productOf(Reg a, Reg b, const Statement &user) const {
  // A view multiplies a subscript by a stride, and others may write it the
  // other way round.
  if (sumOf(a, user).constant() ||
      (registers[b].dependsOnIndex && !registers[a].dependsOnIndex))
    std::swap(a, b);
  AffineSum subscript = sumOf(a, user), stride = sumOf(b, user);
  if (std::optional<int64_t> scale = stride.constant())
    return addScaled({}, *scale, subscript, user.width);
  if (stride.terms.size() > 1 || stride.terms.front().stride)
    stride = {{{0, b, 1}}};
  if (!subscript.terms.empty() && subscript.terms.back().stride)
    subscript = {{{0, a, 1}}};
  for (AffineSum::Term &term : subscript.terms)
    term.stride = stride.terms.front().factor;
  return addScaled({}, stride.terms.front().coefficient, subscript, user.width);
}

std::optional<AffineSum> BodyAnalysis::expand(const Statement &in) const {
  if (in.width == 0 || in.width > 64)
    return std::nullopt;
  AffineSum a = sumOf(in.a, in), b = sumOf(in.b, in);
  switch (in.op) {
  case Op::Move:
    return a;
  case Op::Add:
    return addScaled(a, 1, b, in.width);
  case Op::Sub:
    return addScaled(a, -1, b, in.width);
  case Op::Mul:
    return productOf(in.a, in.b, in);
  case Op::Cursor:
    return addScaled(a, 1, productOf(in.b, in.c, in), in.width);
  case Op::Shl:
    if (uint64_t shift = b.constant().value_or(-1); shift < in.width)
      return addScaled({}, uint64_t{1} << shift, a, in.width);
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

llvm::ArrayRef<Statement> BodyAnalysis::inside(const Statement &opener) const {
  return {&opener + 1, &function.body[ends[positionOf(opener)]]};
}

static bool isAssociativeOp(Op op) {
  using enum Op;
  return llvm::is_contained({Add, Mul, And, Or, Xor, SMin, SMax, UMin, UMax,
                             FAdd, FMul, FMinimum, FMaximum, FMinNum, FMaxNum},
                            op);
}

llvm::SmallVector<Carried>
BodyAnalysis::carriedBy(const Statement &loop) const {
  llvm::DenseMap<Reg, unsigned> reads, writes;
  for (const Statement &statement : inside(loop)) {
    for (Reg reg : function.operandsOf(statement))
      ++reads[reg];
    for (Reg reg : function.resultsOf(statement))
      ++writes[reg];
  }
  llvm::SmallVector<Carried> carried;
  for (const Statement &statement : inside(loop))
    for (Reg reg : function.resultsOf(statement)) {
      unsigned count = std::exchange(writes[reg], 0);
      if (!count || !(registers[reg].isParameter ||
                      registers[reg].assignments.front() < positionOf(loop)))
        continue;
      const Statement *update =
          statement.op == Op::Move ? definitionOf(statement.a) : nullptr;
      bool reduces =
          update && update > &loop && isAssociativeOp(update->op) &&
          (update->a == reg || update->b == reg) && count == 1 &&
          reads[reg] == 1 && reads[update->dst] == 1 &&
          parents[positionOf(*update)] == parents[positionOf(statement)];
      carried.push_back(
          {reg, reduces ? std::optional(update->op) : std::nullopt});
    }
  return carried;
}
