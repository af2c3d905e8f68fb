#include "oracles/smt/Regroup.h"

#include "llvm/ADT/STLExtras.h"

using llvm::APFloat;
using llvm::APInt;

namespace assay::smt {

static bool isIdempotent(Op op) {
  return op == Op::And || op == Op::Or || (op >= Op::SMin && op <= Op::UMax) ||
         op == Op::FMinimum || op == Op::FMaximum;
}

Op Regrouper::groupOf(Term term) const {
  Node node = terms.node(term);
  // Truth values are left to the solver.
  if (node.width == 1)
    return Op::Move;
  switch (node.op) {
  case Op::Add:
  case Op::Sub:
    return Op::Add;
  case Op::Mul:
    return terms.isConstant(node.b) ? Op::Add : Op::Mul;
  case Op::Concat: {
    Node high = terms.node(node.a);
    bool isShift = terms.isZero(node.b) && high.op == Op::Extract &&
                   high.imm == 0 && terms.widthOf(high.a) == node.width;
    return isShift ? Op::Add : Op::Move;
  }
  case Op::Xor:
  case Op::AddMod:
  case Op::MulMod:
    return node.op;
  case Op::FAdd:
  case Op::FMul:
    return isLoose(term) ? node.op : Op::Move;
  default:
    return isIdempotent(node.op) ? node.op : Op::Move;
  }
}

void Regrouper::open(Term member, const APInt &count, Parts &parts) const {
  Node node = terms.node(member);
  if (node.op == Op::Concat)
    parts.push_back({terms.node(node.a).a, count.shl(terms.widthOf(node.b))});
  else if (node.op == Op::Mul && terms.isConstant(node.b))
    parts.push_back({node.a, count * terms.valueOf(node.b)});
  else
    parts.append(
        {{node.a, count}, {node.b, node.op == Op::Sub ? -count : count}});
}

Regrouper::Parts Regrouper::flatten(Term head) {
  Op group = groupOf(head);
  if (group == Op::Move)
    return {};
  Node top = terms.node(head);
  auto isMember = [&](Term term) {
    Node node = terms.node(term);
    bool isScaled = group == Op::Mul && node.op == Op::Mul;
    return (isScaled || groupOf(term) == group) && node.c == top.c &&
           node.format == top.format;
  };

  // The newest term comes first, when all its uses have been counted.
  auto isOlder = [](const Part &a, const Part &b) { return a.term < b.term; };
  Parts heap{{head, APInt(group == Op::Add ? top.width : 64, 1)}}, leaves;
  while (!heap.empty()) {
    Part part{heap.front().term,
              APInt::getZero(heap.front().count.getBitWidth())};
    while (!heap.empty() && heap.front().term == part.term) {
      std::pop_heap(heap.begin(), heap.end(), isOlder);
      part.count += heap.pop_back_val().count;
    }
    if (budget == 0 || (group != Op::Add && !part.count.isIntN(32)))
      return {};
    --budget;
    if (!isMember(part.term)) {
      leaves.push_back(std::move(part));
      continue;
    }
    size_t before = heap.size();
    if (Node node = terms.node(part.term); group == Op::Mul)
      heap.append({{node.a, part.count}, {node.b, part.count}});
    else
      open(part.term, part.count, heap);
    while (before < heap.size())
      std::push_heap(heap.begin(), heap.begin() + ++before, isOlder);
  }
  return leaves;
}

void Regrouper::foldFloatConstants(const Node &head, Parts &parts) {
  const llvm::fltSemantics &semantics = core::semanticsOf(head.format);
  if (!APFloat::isIEEELikeFP(semantics))
    return;
  APFloat total(semantics, head.op == Op::FMul);
  auto isAbsorbed = [&](const Part &part) {
    constexpr uint64_t maxCount = 1 << 16;
    if (!terms.isConstant(part.term) || part.count.ugt(maxCount))
      return false;
    APFloat value(semantics, terms.valueOf(part.term)), next = total;
    for (uint64_t left = part.count.getZExtValue(); left; --left)
      if ((head.op == Op::FMul
               ? next.multiply(value, APFloat::rmNearestTiesToEven)
               : next.add(value, APFloat::rmNearestTiesToEven)) !=
          APFloat::opOK)
        return false;
    total = next;
    return true;
  };
  Parts rest;
  for (const Part &part : parts)
    if (!isAbsorbed(part))
      rest.push_back(part);
  bool isNeutral =
      head.op == Op::FMul ? total.isExactlyValue(1) : total.isZero();
  // Otherwise even a neutral one stays, so that the group has a regrouped op.
  if (!dropsNeutralFloats || !isNeutral || rest.empty())
    rest.push_back({terms.constant(total.bitcastToAPInt()), APInt(64, 1)});
  parts = std::move(rest);
}

Term Regrouper::rebuildSum(unsigned width, const Parts &parts) {
  Term sum = terms.zero(width);
  for (const Part &part : parts)
    sum = terms.add(
        sum, terms.apply(Op::Mul, part.term, terms.constant(part.count)));
  return sum;
}

/// `head.op` is the op of the group.
Term Regrouper::rebuild(const Node &head, Parts parts) {
  for (Part &part : parts) {
    part.term = resultOf(part.term);
    if (Node node = terms.node(part.term);
        head.op == Op::Add && node.op == Op::Mul && terms.isConstant(node.b))
      part = {node.a, part.count * terms.valueOf(node.b)};
  }
  // Constants come last, where the simplifier expects them.
  llvm::sort(parts, [&](const Part &a, const Part &b) {
    return std::pair(terms.isConstant(a.term), a.term) <
           std::pair(terms.isConstant(b.term), b.term);
  });
  Parts distinct;
  for (Part &part : parts) {
    if (!distinct.empty() && distinct.back().term == part.term)
      distinct.back().count += part.count;
    else
      distinct.push_back(std::move(part));
  }
  if (head.op == Op::Add)
    return rebuildSum(head.width, distinct);

  bool isInexact = head.op == Op::FAdd || head.op == Op::FMul;
  changedFloats |= isInexact;
  if (isInexact)
    foldFloatConstants(head, distinct);
  auto combine = [&](Term a, Term b) {
    Node node{head.op, head.format, head.width, a, b, resultOf(head.c)};
    node.imm = isInexact;
    return isInexact ? terms.intern(node) : terms.make(node);
  };
  std::optional<Term> result;
  for (const Part &part : distinct) {
    uint64_t count = isIdempotent(head.op) ? 1 : part.count.getZExtValue();
    if (head.op == Op::Xor)
      count %= 2;
    for (Term power = part.term; count; count /= 2) {
      if (count % 2)
        result = result ? combine(*result, power) : power;
      if (count > 1)
        power = combine(power, power);
    }
  }
  return result.value_or(terms.zero(head.width));
}

bool Regrouper::isDone(Term term) const {
  return terms.isConstant(term) || results.contains(term.id);
}

Term Regrouper::resultOf(Term term) const {
  return terms.isConstant(term) ? term : results.lookup(term.id);
}

Term Regrouper::operator()(Term root) {
  struct Task {
    Term term;
    bool isOpen = false;
    Parts parts;
  };
  std::vector<Task> tasks{{root}};
  while (!tasks.empty()) {
    Term term = tasks.back().term;
    Node node = terms.node(term);
    if (isDone(term)) {
      tasks.pop_back();
    } else if (!std::exchange(tasks.back().isOpen, true)) {
      llvm::SmallVector<Term> needed{node.c};
      tasks.back().parts = flatten(term);
      for (const Part &part : tasks.back().parts)
        needed.push_back(part.term);
      if (tasks.back().parts.empty())
        needed.append({node.a, node.b});
      for (Term operand : needed)
        if (!isDone(operand))
          tasks.push_back({operand});
    } else if (tasks.back().parts.empty()) {
      Node next = node;
      for (Term *operand : {&next.a, &next.b, &next.c})
        *operand = resultOf(*operand);
      results[term.id] = next == node ? term : terms.make(next);
    } else {
      node.op = groupOf(term);
      Term result = rebuild(node, std::move(tasks.back().parts));
      results[term.id] = result;
    }
  }
  return resultOf(root);
}

} // namespace assay::smt
