// The rules for floats. They may change which NaN results, and nothing else.

#include "oracles/smt/Terms.h"

namespace assay::smt {

/// Whether `value` is the identity of the minimum or maximum `op`.
static bool neverWins(Op op, const llvm::APFloat &value) {
  return op == Op::FMinimum   ? value.isPosInfinity()
         : op == Op::FMaximum ? value.isNegInfinity()
                              : value.isNaN();
}

Term Terms::makeFloat(Node node) {
  if (node.op == Op::FCompare) {
    constexpr unsigned any =
        core::Equal | core::Greater | core::Less | core::Unordered;
    if (node.imm == 0 || node.imm == any)
      return node.imm ? always : never;
    if (node.a < node.b) {
      std::swap(node.a, node.b);
      if (bool(node.imm & core::Greater) != bool(node.imm & core::Less))
        node.imm ^= core::Greater | core::Less;
    }
    if (node.imm & core::Unordered)
      return intern(node);
    node.imm ^= any;
    return invert(intern(node));
  }
  if (node.op == Op::FNeg && opOf(node.a) == Op::FNeg &&
      nodes[node.a.index()].format == node.format)
    return nodes[node.a.index()].a;
  const llvm::fltSemantics &semantics = core::semanticsOf(node.format);
  if (!llvm::APFloat::isIEEELikeFP(semantics))
    return intern(node);
  Node left = this->node(node.a), right = this->node(node.b);
  auto isNegation = [&](const Node &operand) {
    return operand.op == Op::FNeg && operand.format == node.format;
  };
  if (node.op == Op::FSub && isNegation(right))
    return make({Op::FAdd, node.format, node.width, node.a, right.a, never});
  if ((node.op == Op::FMul || node.op == Op::FDiv) && isNegation(left) &&
      isNegation(right))
    return make({node.op, node.format, node.width, left.a, right.a, never});
  if (node.op == Op::FConvert && left.op == Op::FConvert &&
      core::Conversion::of(left.imm).format == node.format &&
      core::Conversion::of(node.imm).format == left.format &&
      llvm::APFloat::isRepresentableBy(core::semanticsOf(left.format),
                                       semantics))
    return left.a;
  if (node.op >= Op::FMinimum && node.op <= Op::FMaxNum)
    for (auto [x, y] : {std::pair(node.a, node.b), std::pair(node.b, node.a)})
      if (isConstant(y) && neverWins(node.op, {semantics, valueOf(y)}))
        return x;
  if (node.op < Op::FAdd || node.op > Op::FDiv || !isConstant(node.b))
    return intern(node);

  llvm::APFloat operand(semantics, valueOf(node.b)), inverse(semantics);
  if (node.op == Op::FSub && !operand.isNaN()) {
    node.op = Op::FAdd;
    node.b = constant(llvm::neg(operand).bitcastToAPInt());
    return make(node);
  }
  if (node.op == Op::FDiv && operand.getExactInverse(&inverse)) {
    node.op = Op::FMul;
    node.b = constant(inverse.bitcastToAPInt());
    return make(node);
  }
  if ((node.op == Op::FAdd && operand.isNegZero()) ||
      (node.op == Op::FMul && operand.isExactlyValue(1)))
    return node.a;
  return intern(node);
}

} // namespace assay::smt
