// The rules that move bits. Extensions, constant shifts and masks all become
// Extract and Concat, so a value that went through memory in bytes, and one
// that was put together with shifts, are the same term. The high operand of a
// Concat is no Concat.

#include "oracles/smt/Ranges.h"
#include "oracles/smt/Terms.h"

using llvm::APInt;

namespace assay::smt {

Term Terms::zext(Term a, unsigned width) {
  unsigned from = widthOf(a);
  if (width <= from)
    return extract(a, 0, width);
  return concat(zero(width - from), a);
}

Term Terms::sext(Term a, unsigned width) {
  if (width <= widthOf(a))
    return extract(a, 0, width);
  if (isConstant(a))
    return constant(valueOf(a).sext(width));
  Node from = node(a), result{.op = Op::SExt, .width = width, .a = a};
  if (from.op == Op::SExt)
    return sext(from.a, width);
  if (from.op == Op::Concat && isZero(from.a))
    return zext(a, width);
  if (from.op == Op::Extract && from.imm == 0 && widthOf(from.a) == width &&
      ranges().of(from.a).getMinSignedBits() <= from.width)
    return from.a;
  if (std::optional<Term> lifted = liftOverChoices(result))
    return *lifted;
  return intern(result);
}

Term Terms::extract(Term a, unsigned lowBit, unsigned width) {
  if (width == widthOf(a))
    return a;
  if (isConstant(a))
    return constant(valueOf(a).extractBits(width, lowBit));
  Node from = node(a);
  Node key{.op = Op::Extract, .width = width, .a = a, .imm = lowBit};
  switch (from.op) {
  case Op::Extract:
    return extract(from.a, from.imm + lowBit, width);
  case Op::Concat:
  case Op::SExt:
  case Op::Select:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Add:
    return descend(key, [&] { return extractWithin(from, key); });
  default:
    return intern(key);
  }
}

Term Terms::extractWithin(const Node &from, const Node &key) {
  unsigned lowBit = key.imm, width = key.width, end = lowBit + width;
  auto part = [&](Term whole) { return extract(whole, lowBit, width); };
  switch (from.op) {
  case Op::Concat: {
    // A long chain is walked without recursion.
    Node rest = from;
    while (end <= widthOf(rest.b) && opOf(rest.b) == Op::Concat)
      rest = node(rest.b);
    unsigned seam = widthOf(rest.b);
    if (end <= seam)
      return part(rest.b);
    if (lowBit >= seam)
      return extract(rest.a, lowBit - seam, width);
    return concat(extract(rest.a, 0, end - seam),
                  extract(rest.b, lowBit, seam - lowBit));
  }
  case Op::SExt: {
    unsigned narrow = widthOf(from.a);
    if (end <= narrow)
      return part(from.a);
    return lowBit == 0 ? sext(from.a, width) : intern(key);
  }
  case Op::Select:
    return select(from.a, part(from.b), part(from.c));
  case Op::Add:
    // An address loses its block.
    if (lowBit == 0 && isConstant(from.b) &&
        valueOf(from.b).countr_zero() >= width)
      return part(from.a);
    return intern(key);
  default:
    // Slices of other bitwise ops stay whole, so that they fuse again.
    if (isConstant(from.b) && from.op != Op::Xor)
      return apply(from.op, part(from.a), part(from.b));
    return intern(key);
  }
}

std::optional<Term> Terms::fuse(Term high, Term low) {
  if (isConstant(high) && isConstant(low))
    return constant(valueOf(high).concat(valueOf(low)));
  Node above = node(high), below = node(low);
  unsigned width = above.width + below.width;
  if (above.op == Op::Extract && above.imm >= below.width &&
      (below.op == Op::Extract
           ? below.a == above.a && below.imm + below.width == above.imm
           : opOf(above.a) == Op::SExt && above.imm == below.width &&
                 extract(above.a, 0, below.width) == low))
    return extract(above.a, above.imm - below.width, width);

  Node key{.op = Op::Concat, .width = width, .a = high, .b = low};
  if (above.op == Op::Select && below.op == Op::Select && above.a == below.a)
    return descend(key, [&] {
      // Not select(), which could take the choices apart again.
      return intern({.op = Op::Select,
                     .width = width,
                     .a = above.a,
                     .b = concat(above.b, below.b),
                     .c = concat(above.c, below.c)});
    });
  return liftOverChoices(key);
}

Term Terms::concat(Term high, Term low) {
  llvm::SmallVector<Term, 8> pieces;
  for (; opOf(high) == Op::Concat; high = node(high).b)
    pieces.push_back(node(high).a);
  pieces.push_back(high);

  for (Term piece : llvm::reverse(pieces)) {
    Node rest = node(low);
    bool isChain = rest.op == Op::Concat;
    std::optional<Term> fused = fuse(piece, isChain ? rest.a : low);
    if (fused && opOf(*fused) != Op::Concat)
      low = isChain ? concat(*fused, rest.b) : *fused;
    else
      low = intern({.op = Op::Concat,
                    .width = widthOf(piece) + rest.width,
                    .a = piece,
                    .b = low});
  }
  return low;
}

unsigned Terms::seamOf(Term a) {
  if (isConstant(a)) {
    APInt value = valueOf(a);
    constexpr unsigned maxEdges = 4;
    if ((value ^ value.ashr(1)).popcount() > maxEdges)
      return 0;
    return value.getBitWidth() - value.getNumSignBits();
  }
  for (Node chain = node(a); chain.op == Op::Concat; chain = node(chain.b))
    if (isZero(chain.a) || isZero(chain.b))
      return widthOf(chain.b);
  return 0;
}

Term Terms::makeBitwise(const Node &node) {
  auto [op, format, width, a, b, c, imm] = node;
  if (width == 1 && op != Op::Xor)
    return op == Op::And ? both(a, b) : either(a, b);
  if (a == b)
    return op == Op::Xor ? zero(width) : a;
  if (isZero(b))
    return op == Op::And ? b : a;
  if (isOnes(b) && op != Op::Xor)
    return op == Op::And ? a : b;
  if (areOpposite(a, b))
    return op == Op::And ? zero(width) : ones(width);

  // Constants move outwards, where they meet.
  if (op == Op::Xor) {
    for (auto [x, y] : {std::pair(a, b), std::pair(b, a)}) {
      Node inner = this->node(x);
      if (inner.op == op && isConstant(inner.b))
        return isConstant(y) ? apply(op, inner.a, apply(op, inner.b, y))
                             : apply(op, apply(op, inner.a, y), inner.b);
    }
    if (isConstant(b))
      return intern(node);
  }
  for (auto [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    Node inner = this->node(x);
    if (inner.op == op && (inner.a == y || inner.b == y))
      return op != Op::Xor ? x : inner.a == y ? inner.b : inner.a;
  }

  unsigned seam = std::max(seamOf(a), seamOf(b));
  if (seam == 0 || op == Op::Xor)
    return intern(node);
  return descend(node, [&] {
    auto part = [&](unsigned lowBit, unsigned count) {
      return apply(node.op, extract(node.a, lowBit, count),
                   extract(node.b, lowBit, count));
    };
    Term high = part(seam, node.width - seam);
    return concat(high, part(0, seam));
  });
}

Term Terms::makeShift(const Node &node) {
  if (isZero(node.a))
    return node.a;
  if (!isConstant(node.b))
    return intern(node);
  unsigned width = node.width;
  unsigned amount = valueOf(node.b).getLimitedValue(width);
  if (node.op == Op::AShr) {
    amount = std::min(amount, width - 1);
    return sext(extract(node.a, amount, width - amount), width);
  }
  if (amount == 0 || amount == width)
    return amount ? zero(width) : node.a;
  if (node.op == Op::Shl)
    return concat(extract(node.a, 0, width - amount), zero(amount));
  return zext(extract(node.a, amount, width - amount), width);
}

} // namespace assay::smt
