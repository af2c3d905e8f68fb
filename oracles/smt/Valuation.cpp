#include "oracles/smt/Valuation.h"

#include "llvm/ADT/SmallVectorExtras.h"

using llvm::APInt;

namespace assay::smt {

APInt valueOn(Terms &terms, Term root, const core::Input &input) {
  std::vector<Term> order = terms.cone(root);
  std::vector<APInt> values;
  values.reserve(order.size());
  auto valueOf = [&](Term term) {
    if (terms.isConstant(term))
      return terms.valueOf(term);
    return values[llvm::lower_bound(order, term) - order.begin()];
  };
  for (Term term : order) {
    Node node = terms.node(term);
    if (node.op == Op::Move || node.op == Op::Unspecified)
      values.push_back(APInt::getZero(node.width));
    else if (node.op == Op::Input)
      values.push_back(input.element(terms.slots[node.imm], node.imm,
                                     valueOf(node.a).getLimitedValue()));
    else
      values.push_back(terms.compute(node, valueOf(node.a), valueOf(node.b),
                                     valueOf(node.c)));
  }
  return valueOf(root);
}

llvm::SmallVector<Term>
substitute(Terms &terms, llvm::ArrayRef<Term> roots,
           llvm::function_ref<std::optional<Term>(Term, const Node &)> replace,
           llvm::function_ref<bool(Term)> mayChange) {
  auto stays = [&](Term term) {
    return terms.isConstant(term) || (mayChange && !mayChange(term));
  };
  std::vector<Term> order = terms.cone(roots, stays), results;
  results.reserve(order.size());
  auto resultOf = [&](Term term) {
    return stays(term)
               ? term
               : results[llvm::lower_bound(order, term) - order.begin()];
  };
  for (Term term : order) {
    if (stays(term)) {
      results.push_back(term);
      continue;
    }
    Node old = terms.node(term), node = old;
    for (Term *operand : {&node.a, &node.b, &node.c})
      *operand = resultOf(*operand);
    if (node.op == Op::Input || node.op == Op::Unspecified)
      results.push_back(replace(term, node).value_or(terms.intern(node)));
    else
      results.push_back(node == old ? term : terms.make(node));
  }
  return llvm::map_to_vector(roots, resultOf);
}

llvm::SmallVector<unsigned> slotsOf(Terms &terms, llvm::ArrayRef<Term> roots) {
  llvm::SmallVector<unsigned> slots;
  for (Term term : terms.cone(roots))
    if (terms.opOf(term) == Op::Input)
      slots.push_back(terms.node(term).imm);
  llvm::sort(slots);
  slots.erase(llvm::unique(slots), slots.end());
  return slots;
}

llvm::SmallVector<unsigned> enumerableSlotsOf(Terms &terms,
                                              llvm::ArrayRef<Term> roots) {
  llvm::SmallVector<unsigned> slots = slotsOf(terms, roots);
  llvm::erase_if(slots, [&](unsigned index) {
    const core::InputSlot &slot = terms.slots[index];
    return slot.kind == core::InputSlot::Elements || slot.isQuirk() ||
           slot.isProbe || slot.format != Format::Integer;
  });
  return slots;
}

} // namespace assay::smt
