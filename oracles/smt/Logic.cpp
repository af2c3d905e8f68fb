// The rules for truth values and choices. A disjunction is an inverted
// conjunction, and an inversion is an Xor with all ones.

#include "oracles/smt/Terms.h"

namespace assay::smt {

static Node conjunction(Term a, Term b) {
  return {.op = Op::And, .width = 1, .a = std::max(a, b), .b = std::min(a, b)};
}

std::optional<Term> Terms::inverted(Term a) const {
  if (opOf(a) == Op::Xor && isOnes(nodes[a.index()].b))
    return nodes[a.index()].a;
  return std::nullopt;
}

bool Terms::areOpposite(Term a, Term b) const {
  return inverted(a) == b || inverted(b) == a;
}

Term Terms::invert(Term a) {
  if (!a.isNode())
    return {a.id ^ always.id};
  if (std::optional<Term> operand = inverted(a))
    return *operand;
  unsigned width = widthOf(a);
  if (width == 1)
    return intern({.op = Op::Xor, .width = 1, .a = a, .b = always});
  return apply(Op::Xor, a, ones(width));
}

Term Terms::both(Term a, Term b) {
  if (a == always || a == b)
    return b;
  if (b == always)
    return a;
  if (a == never || b == never || areOpposite(a, b))
    return never;

  for (auto [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    if (Node all = node(x); all.op == Op::And) {
      if (all.a == y || all.b == y)
        return x;
      if (areOpposite(all.a, y) || areOpposite(all.b, y))
        return never;
    }
    Node notAll = node(inverted(x).value_or(never));
    if (notAll.op != Op::And)
      continue;
    if (areOpposite(notAll.a, y) || areOpposite(notAll.b, y))
      return y;
    if (notAll.a == y || notAll.b == y)
      return intern(
          conjunction(y, invert(notAll.a == y ? notAll.b : notAll.a)));
    // Two paths that parted on one condition meet again.
    Node other = node(inverted(y).value_or(never));
    if (other.op != Op::And)
      continue;
    for (auto [same, rest] :
         {std::pair(notAll.a, notAll.b), std::pair(notAll.b, notAll.a)})
      if ((same == other.a && areOpposite(rest, other.b)) ||
          (same == other.b && areOpposite(rest, other.a)))
        return invert(same);
  }
  return intern(conjunction(a, b));
}

Term Terms::select(Term condition, Term ifTrue, Term ifFalse) {
  if (condition == always || ifTrue == ifFalse)
    return ifTrue;
  if (condition == never)
    return ifFalse;
  if (std::optional<Term> opposite = inverted(condition)) {
    condition = *opposite;
    std::swap(ifTrue, ifFalse);
  }
  if (Node inner = node(ifTrue); inner.op == Op::Select && inner.a == condition)
    ifTrue = inner.b;
  if (Node inner = node(ifFalse);
      inner.op == Op::Select && inner.a == condition)
    ifFalse = inner.c;
  if (ifTrue == ifFalse)
    return ifTrue;

  unsigned width = widthOf(ifTrue);
  if (width == 1) {
    if (ifTrue == always || ifTrue == condition)
      return either(condition, ifFalse);
    if (ifFalse == never || ifFalse == condition)
      return both(condition, ifTrue);
    if (ifTrue == never)
      return both(invert(condition), ifFalse);
    if (ifFalse == always)
      return either(invert(condition), ifTrue);
    if (areOpposite(ifTrue, ifFalse))
      return apply(Op::Xor, condition, ifFalse);
  }

  Node choice{.op = Op::Select,
              .width = width,
              .a = condition,
              .b = ifTrue,
              .c = ifFalse};
  // What both choices share stays outside, as it does in memory.
  Node yes = node(ifTrue), no = node(ifFalse);
  if (yes.op == Op::Concat && no.op == Op::Concat &&
      (yes.a == no.a || yes.b == no.b))
    return descend(choice, [&] {
      return concat(select(condition, yes.a, no.a),
                    select(condition, yes.b, no.b));
    });
  return intern(choice);
}

Term Terms::isNaN(Term a, Format format) {
  return make({.op = Op::FCompare,
               .format = format,
               .width = 1,
               .a = a,
               .b = a,
               .imm = core::Unordered});
}

} // namespace assay::smt
