// The rules for arithmetic and comparisons. Each takes constant time; sums and
// products are regrouped only when terms are compared (Regroup.h). A constant
// operand of a commutative op comes second.

#include "oracles/smt/Ranges.h"
#include "oracles/smt/Terms.h"

using llvm::APInt;
using llvm::ConstantRange;

namespace assay::smt {

bool isCommutative(Op op) {
  switch (op) {
  case Op::Add:
  case Op::Mul:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
  case Op::Eq:
  case Op::SAddOverflows:
  case Op::UAddOverflows:
  case Op::SMulOverflows:
  case Op::UMulOverflows:
  case Op::AddMod:
  case Op::MulMod:
  case Op::FAdd:
  case Op::FMul:
  case Op::FFma:
  case Op::FMinimum:
  case Op::FMaximum:
    return true;
  default:
    return false;
  }
}

std::optional<Term> Terms::foldSmall(Op op, Term a, Term b) {
  int64_t x = a.smallValue(), y = b.smallValue();
  unsigned width = a.smallWidth();
  auto truth = [](bool holds) { return holds ? always : never; };
  switch (op) {
  case Op::Add:
    return constant(width, x + y);
  case Op::Sub:
    return constant(width, x - y);
  case Op::Mul:
    return constant(width, x * y);
  case Op::And:
    return constant(width, x & y);
  case Op::Or:
    return constant(width, x | y);
  case Op::Xor:
    return constant(width, x ^ y);
  case Op::SMin:
    return x < y ? a : b;
  case Op::SMax:
    return x < y ? b : a;
  case Op::Eq:
    return truth(x == y);
  case Op::Ne:
    return truth(x != y);
  case Op::SLt:
    return truth(x < y);
  case Op::SLe:
    return truth(x <= y);
  case Op::ULt:
    return truth(static_cast<uint64_t>(x) < static_cast<uint64_t>(y));
  case Op::ULe:
    return truth(static_cast<uint64_t>(x) <= static_cast<uint64_t>(y));
  case Op::SAddOverflows:
    return truth(!llvm::isIntN(width, x + y));
  case Op::SSubOverflows:
    return truth(!llvm::isIntN(width, x - y));
  case Op::SMulOverflows:
    return truth(!llvm::isIntN(width, x * y));
  default:
    return std::nullopt;
  }
}

Term Terms::apply(Op op, Term a, Term b, Term c) {
  if (!a.isNode() && !b.isNode())
    if (std::optional<Term> folded = foldSmall(op, a, b))
      return *folded;
  unsigned width = core::isTest(op) ? 1 : widthOf(a);
  return make({.op = op, .width = width, .a = a, .b = b, .c = c});
}

/// An op on choices of constants is a choice of constants. That keeps counters
/// and addresses out of the solver after paths have merged.
std::optional<Term> Terms::liftOverChoices(const Node &node) {
  unsigned count = leavesOf(node.a) * leavesOf(node.b) * leavesOf(node.c);
  if (count == 0)
    return std::nullopt;
  Term condition;
  for (Term operand : {node.a, node.b, node.c})
    if (opOf(operand) == Op::Select)
      condition = std::max(condition, nodes[operand.index()].a);
  // Operands that merged together choose together.
  bool inStep = opOf(node.a) == Op::Select && opOf(node.b) == Op::Select &&
                nodes[node.a.index()].a == nodes[node.b.index()].a;
  if (count > maxLeaves && !inStep)
    return std::nullopt;
  return descend(node, [&] {
    auto given = [&](bool holds) {
      Node part = node;
      for (Term *operand : {&part.a, &part.b, &part.c})
        if (Node choice = this->node(*operand);
            choice.op == Op::Select && choice.a == condition)
          *operand = holds ? choice.b : choice.c;
      return make(part);
    };
    Term ifTrue = given(true);
    return select(condition, ifTrue, given(false));
  });
}

Term Terms::make(const Node &given) {
  Node node = given;
  switch (node.op) {
  case Op::Input:
  case Op::Unspecified:
    return intern(node);
  case Op::Select:
    return select(node.a, node.b, node.c);
  case Op::Extract:
    return extract(node.a, node.imm, node.width);
  case Op::Concat:
    return concat(node.a, node.b);
  case Op::ZExt:
    return zext(node.a, node.width);
  case Op::SExt:
    return sext(node.a, node.width);
  case Op::Ne:
    return ne(node.a, node.b);
  case Op::ULe:
    return invert(ult(node.b, node.a));
  case Op::SLe:
    return invert(apply(Op::SLt, node.b, node.a));
  case Op::Mix:
    return intern(node);
  default:
    break;
  }
  if (isConstant(node.a) && isConstant(node.b) && isConstant(node.c))
    return constant(
        compute(node, valueOf(node.a), valueOf(node.b), valueOf(node.c)));
  if (isCommutative(node.op) &&
      (isConstant(node.a) || (node.a < node.b && !isConstant(node.b))))
    std::swap(node.a, node.b);
  if (std::optional<Term> lifted = liftOverChoices(node))
    return *lifted;

  switch (node.op) {
  case Op::Add:
  case Op::Sub:
    return makeSum(node);
  case Op::Mul:
    return makeProduct(node);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return makeDivision(node);
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return makeBitwise(node);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return makeShift(node);
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
    return makeExtremum(node);
  case Op::Eq:
    return makeEquality(node);
  case Op::ULt:
  case Op::SLt:
    return makeOrdering(node);
  case Op::SAddOverflows:
  case Op::UAddOverflows:
  case Op::SSubOverflows:
  case Op::SMulOverflows:
  case Op::UMulOverflows:
    return makeOverflow(node);
  case Op::AddMod:
  case Op::MulMod:
    return makeModular(node);
  default:
    return core::isFloatOp(node.op) ? makeFloat(node) : intern(node);
  }
}

Term Terms::makeSum(const Node &sum) {
  if (isZero(sum.b))
    return sum.a;
  if (sum.width == 1)
    return apply(Op::Xor, sum.a, sum.b);
  Node left = node(sum.a), right = node(sum.b);
  if (sum.op == Op::Sub) {
    if (sum.a == sum.b)
      return zero(sum.width);
    if (isConstant(sum.b))
      return add(sum.a, constant(-valueOf(sum.b)));
    if (left.op == Op::Add && (left.a == sum.b || left.b == sum.b))
      return left.a == sum.b ? left.b : left.a;
  }
  // Constants move outwards, where they meet.
  if (left.op == Op::Add && isConstant(left.b))
    return isConstant(sum.b) ? add(left.a, add(left.b, sum.b))
                             : add(apply(sum.op, left.a, sum.b), left.b);
  if (right.op == Op::Add && isConstant(right.b))
    return apply(sum.op, apply(sum.op, sum.a, right.a), right.b);
  return intern(sum);
}

Term Terms::makeProduct(const Node &product) {
  if (product.width == 1)
    return both(product.a, product.b);
  if (!isConstant(product.b))
    return intern(product);
  if (isZero(product.b))
    return product.b;
  if (valueOf(product.b).isOne())
    return product.a;
  Node left = node(product.a);
  if (left.op == Op::Mul && isConstant(left.b))
    return apply(Op::Mul, left.a, apply(Op::Mul, left.b, product.b));
  if (left.op == Op::Add && isConstant(left.b)) {
    Term scaled = apply(Op::Mul, left.a, product.b);
    return add(scaled, apply(Op::Mul, left.b, product.b));
  }
  return intern(product);
}

Term Terms::makeDivision(const Node &node) {
  if (!isConstant(node.b) || node.width == 1)
    return intern(node);
  APInt divisor = valueOf(node.b);
  bool isQuotient = node.op == Op::UDiv || node.op == Op::SDiv;
  if (divisor.isOne())
    return isQuotient ? node.a : zero(node.width);
  if (node.op == Op::UDiv && divisor.isPowerOf2())
    return apply(Op::LShr, node.a, constant(node.width, divisor.logBase2()));
  if (node.op == Op::URem && divisor.isPowerOf2())
    return apply(Op::And, node.a, constant(divisor - 1));
  if (node.op == Op::URem && ult(node.a, node.b) == always)
    return node.a;
  return intern(node);
}

Term Terms::makeEquality(const Node &test) {
  if (test.a == test.b)
    return always;
  if (widthOf(test.a) == 1)
    return invert(apply(Op::Xor, test.a, test.b));
  Node left = node(test.a), right = node(test.b);
  if (left.op == Op::Add && isConstant(left.b)) {
    if (left.a == test.b)
      return never;
    if (isConstant(test.b))
      return eq(left.a, apply(Op::Sub, test.b, left.b));
    if (right.op == Op::Add && right.a == left.a)
      return eq(left.b, right.b);
  }
  if (!isConstant(test.b))
    return intern(test);

  if (left.op == Op::Concat && isConstant(left.a)) {
    unsigned seam = widthOf(left.b);
    if (extract(test.b, seam, left.width - seam) != left.a)
      return never;
    return eq(left.b, extract(test.b, 0, seam));
  }
  if (left.op == Op::SExt) {
    unsigned narrow = widthOf(left.a);
    if (!valueOf(test.b).isSignedIntN(narrow))
      return never;
    return eq(left.a, extract(test.b, 0, narrow));
  }
  ConstantRange range = ranges().of(test.a);
  if (!range.contains(valueOf(test.b)))
    return never;
  return range.isSingleElement() ? always : intern(test);
}

Term Terms::makeOrdering(const Node &test) {
  if (test.a == test.b)
    return never;
  ConstantRange left = ranges().of(test.a), right = ranges().of(test.b);
  ConstantRange outcome = rangeOfOp(test, left, right, right);
  return outcome.isSingleElement() ? constant(outcome.getLower())
                                   : intern(test);
}

Term Terms::makeExtremum(const Node &node) {
  if (node.a == node.b)
    return node.a;
  if (!isConstant(node.b))
    return intern(node);
  bool isSigned = node.op == Op::SMin || node.op == Op::SMax;
  bool isMin = node.op == Op::SMin || node.op == Op::UMin;
  for (auto [x, y] : {std::pair(node.a, node.b), std::pair(node.b, node.a)})
    if (apply(isSigned ? Op::SLe : Op::ULe, x, y) == always)
      return isMin ? x : y;
  return intern(node);
}

Term Terms::makeOverflow(const Node &node) {
  // Exact in twice the width.
  bool isSigned = node.op != Op::UAddOverflows && node.op != Op::UMulOverflows;
  unsigned width = widthOf(node.a), wide = 2 * width + 2;
  auto widen = [&](Term term) {
    ConstantRange range = ranges().of(term);
    return isSigned ? range.signExtend(wide) : range.zeroExtend(wide);
  };
  ConstantRange a = widen(node.a), b = widen(node.b);
  bool isProduct = node.op == Op::SMulOverflows || node.op == Op::UMulOverflows;
  ConstantRange result = isProduct                      ? a.multiply(b)
                         : node.op == Op::SSubOverflows ? a.sub(b)
                                                        : a.add(b);
  if ((isSigned ? result.getMinSignedBits() : result.getActiveBits()) <= width)
    return never;
  return intern(node);
}

Term Terms::makeModular(const Node &node) {
  if (isZero(node.b))
    return node.op == Op::AddMod ? node.a : node.b;
  if (node.op == Op::MulMod && isConstant(node.b) && valueOf(node.b).isOne())
    return node.a;
  return intern(node);
}

} // namespace assay::smt
