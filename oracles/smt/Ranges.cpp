#include "oracles/smt/Ranges.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using llvm::APInt;
using llvm::ConstantRange;

namespace assay::smt {

/// Whether the facts about an op follow from those about its operands.
static bool looksAtOperands(Op op) {
  return (op >= Op::Add && op <= Op::UMax) ||
         (op >= Op::SExt && op <= Op::Select) || op == Op::AddMod ||
         op == Op::MulMod || op == Op::PowMod;
}

Ranges::Facts Ranges::known(Term term) const {
  if (terms.isConstant(term)) {
    APInt value = terms.valueOf(term);
    return {value, std::min(value.getBitWidth(), 64U), value.getRawData()[0]};
  }
  if (auto found = facts.find(term.id); found != facts.end())
    return found->second;
  Node node = terms.node(term);
  APInt zero = APInt::getZero(node.width);
  if (node.op == Op::Input && terms.slots[node.imm].limit)
    return {ConstantRange::getNonEmpty(zero, *terms.slots[node.imm].limit)};
  if (node.op >= Op::PopCount && node.op <= Op::TrailingZeros)
    return {
        ConstantRange::getNonEmpty(zero, APInt(node.width, node.width) + 1)};
  return {ConstantRange::getFull(node.width)};
}

ConstantRange rangeOfOp(const Node &node, const ConstantRange &a,
                        const ConstantRange &b, const ConstantRange &c) {
  ConstantRange full = ConstantRange::getFull(node.width);
  // LLVM's ranges leave out what is undefined there, and has a value here.
  bool mayBeZero = b.contains(APInt::getZero(b.getBitWidth()));
  bool mayBeLong = b.getUnsignedMax().uge(node.width);
  auto outcomeOf = [&](llvm::CmpInst::Predicate test) {
    bool holds = a.icmp(test, b);
    return holds || a.icmp(llvm::CmpInst::getInversePredicate(test), b)
               ? ConstantRange(APInt(1, holds))
               : full;
  };
  switch (node.op) {
  case Op::Add:
    return a.add(b);
  case Op::Sub:
    return a.sub(b);
  case Op::Mul:
    return a.multiply(b);
  case Op::UDiv:
    return mayBeZero ? full : a.udiv(b);
  case Op::URem:
    return mayBeZero ? full : a.urem(b);
  case Op::SDiv:
    return mayBeZero || !b.isAllNonNegative() ? full : a.sdiv(b);
  case Op::SRem:
    return mayBeZero ? full : a.srem(b);
  case Op::And:
    return a.binaryAnd(b);
  case Op::Or:
    return a.binaryOr(b);
  case Op::Xor:
    return a.binaryXor(b);
  case Op::LShr:
    return mayBeLong ? full : a.lshr(b);
  case Op::SMin:
    return a.smin(b);
  case Op::SMax:
    return a.smax(b);
  case Op::UMin:
    return a.umin(b);
  case Op::UMax:
    return a.umax(b);
  case Op::SExt:
    return a.signExtend(node.width);
  case Op::Extract:
    return a.lshr(APInt(a.getBitWidth(), node.imm)).truncate(node.width);
  case Op::Concat:
    return ConstantRange::getNonEmpty(
        a.getUnsignedMin().concat(b.getUnsignedMin()),
        a.getUnsignedMax().concat(b.getUnsignedMax()) + 1);
  case Op::Select:
    return b.unionWith(c);
  case Op::Eq:
    return outcomeOf(llvm::CmpInst::ICMP_EQ);
  case Op::ULt:
    return outcomeOf(llvm::CmpInst::ICMP_ULT);
  case Op::SLt:
    return outcomeOf(llvm::CmpInst::ICMP_SLT);
  default:
    return full;
  }
}

Ranges::Facts Ranges::derive(const Node &node) const {
  Facts a = known(node.a), b = known(node.b), c = known(node.c);
  Facts result{rangeOfOp(node, a.range, b.range, c.range)};
  switch (node.op) {
  case Op::Add:
  case Op::Sub:
    result.knownBits = std::min(a.knownBits, b.knownBits);
    result.residue =
        node.op == Op::Add ? a.residue + b.residue : a.residue - b.residue;
    break;
  case Op::Mul: {
    auto zeros = [](const Facts &of) {
      return std::min<unsigned>(of.knownBits, llvm::countr_zero(of.residue));
    };
    result.knownBits = std::min({zeros(a) + zeros(b), node.width, 64U});
    break;
  }
  case Op::SExt:
  case Op::Concat: {
    const Facts &low = node.op == Op::SExt ? a : b;
    result.knownBits = low.knownBits;
    result.residue = low.residue;
    break;
  }
  case Op::Select: {
    result.knownBits =
        std::min<unsigned>(std::min(b.knownBits, c.knownBits),
                           llvm::countr_zero(b.residue ^ c.residue));
    result.residue = b.residue;
    break;
  }
  default:
    break;
  }
  return result;
}

Ranges::Facts Ranges::factsOf(Term root) {
  auto isSettled = [&](Term term) {
    return !looksAtOperands(terms.opOf(term)) || terms.widthOf(term) == 1 ||
           facts.contains(term.id);
  };
  if (!isSettled(root))
    for (Term term : terms.cone(root, isSettled))
      if (!isSettled(term))
        facts.try_emplace(term.id, derive(terms.node(term)));
  return known(root);
}

ConstantRange Ranges::of(Term term) { return factsOf(term).range; }

bool Ranges::isMultipleOf(Term term, uint64_t factor) {
  if (!term.isNode())
    return (term.smallValue() & (factor - 1)) == 0;
  Facts all = factsOf(term);
  return all.knownBits >= llvm::Log2_64(factor) && all.residue % factor == 0;
}

bool Ranges::collect(Term root, uint64_t scale, uint64_t shift, size_t &budget,
                     std::vector<int64_t> &values) {
  llvm::SmallVector<std::tuple<Term, uint64_t, uint64_t>> work{
      {root, scale, shift}};
  llvm::DenseSet<std::tuple<uint32_t, uint64_t, uint64_t>> seen;
  unsigned width = terms.widthOf(root);
  while (!work.empty()) {
    auto [term, times, plus] = work.pop_back_val();
    if (!seen.insert({term.id, times, plus}).second)
      continue;
    Node node = terms.node(term);
    bool isAffine =
        (node.op == Op::Add || node.op == Op::Mul) && terms.isConstant(node.b);
    if (node.op == Op::Select) {
      work.append({{node.b, times, plus}, {node.c, times, plus}});
    } else if (isAffine && node.op == Op::Add) {
      work.push_back({node.a, times, plus + times * terms.intOf(node.b)});
    } else if (isAffine) {
      work.push_back({node.a, times * terms.intOf(node.b), plus});
    } else {
      ConstantRange range = of(term);
      if (range.isSizeLargerThan(budget) || range.isFullSet())
        return false;
      for (APInt value = range.getLower(); value != range.getUpper();
           ++value, --budget)
        values.push_back(
            llvm::SignExtend64(value.getZExtValue() * times + plus, width));
    }
    if (budget-- == 0)
      return false;
  }
  return true;
}

std::optional<std::vector<int64_t>>
Ranges::valuesOf(Term term, int64_t low, int64_t high, size_t limit) {
  Facts all = factsOf(term);
  low = std::max(low, all.range.getSignedMin().getSExtValue());
  high = std::min(high, all.range.getSignedMax().getSExtValue());
  uint64_t step = uint64_t{1} << std::min(all.knownBits, 32U);
  auto isImpossible = [&](int64_t value) {
    return value < low || value > high || ((value - all.residue) & (step - 1));
  };

  std::vector<int64_t> values;
  if (size_t budget = 4 * limit; collect(term, 1, 0, budget, values)) {
    llvm::erase_if(values, isImpossible);
    llvm::sort(values);
    values.erase(llvm::unique(values), values.end());
    return values.size() <= limit ? std::optional(values) : std::nullopt;
  }
  values.clear();
  if (low > high)
    return values;
  uint64_t span = static_cast<uint64_t>(high) - low;
  if (span / step >= limit)
    return std::nullopt;
  for (uint64_t at = (all.residue - low) & (step - 1); at <= span; at += step)
    values.push_back(low + at);
  return values;
}

} // namespace assay::smt
