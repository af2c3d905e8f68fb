// Unspecified values as free variables. One that is frozen is one value for all
// its uses; one that is `undef` is replaced at each.

#include "oracles/smt/Symbols.h"
#include "oracles/smt/Valuation.h"

namespace assay::smt {

Term Symbols::newChoice(unsigned width, bool isFrozen) {
  if (isFrozen)
    frozenRows.insert(terms.rowCount());
  return terms.fresh(width);
}

bool Symbols::hasUndef(Term term) {
  if (!term.isNode())
    return false;
  auto isKnownTo = [&](Term operand) {
    return operand.isNode() && undefNodes[operand.index()];
  };
  while (undefNodes.size() <= term.index()) {
    Node node =
        terms.node({static_cast<uint32_t>(undefNodes.size()) | Term::nodeTag});
    undefNodes.push_back(
        (node.op == Op::Unspecified && !frozenRows.contains(node.imm)) ||
        isKnownTo(node.a) || isKnownTo(node.b) || isKnownTo(node.c));
  }
  return isKnownTo(term);
}

Symbol Symbols::chooseAgain(Symbol a, bool freezes) {
  llvm::SmallVector<Term> parts = {a.bits, a.poison, a.mask, a.provenance,
                                   a.computed};
  auto mayChange = [&](Term term) { return hasUndef(term); };
  if (!choosesPerUse || llvm::none_of(parts, mayChange))
    return a;
  parts = substitute(
      terms, parts,
      [&](Term, const Node &node) -> std::optional<Term> {
        if (node.op == Op::Input)
          return std::nullopt;
        return newChoice(node.width, freezes);
      },
      mayChange);
  return {parts[0], parts[1], parts[2], parts[3], parts[4], a.format};
}

Symbol Symbols::freeze(const Symbol &a) {
  Symbol result = chooseAgain(a, /*freezes=*/true);
  Term poison = std::exchange(result.poison, never);
  bool chooses = poison != never || result.mask != never;
  hasFrozen |= chooses || hasUnspecified(a) != never;
  hasCoarseMask |= chooses;
  usedReading |= poison != never;
  if (!chooses || reading == Reading::Masked || reading == Reading::Poison)
    return unspecifiedIf(poison, result);
  Term choice = newChoice(widthOf(a), /*isFrozen=*/true);
  if (Term mask = std::exchange(result.mask, never); mask != never)
    result.bits = terms.apply(
        Op::Or, terms.apply(Op::And, result.bits, terms.invert(mask)),
        terms.apply(Op::And, choice, mask));
  return choose(poison, {choice}, result);
}

} // namespace assay::smt
