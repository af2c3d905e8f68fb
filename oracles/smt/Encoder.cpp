#include "oracles/smt/Encoder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::APInt;

namespace assay::smt {

static std::pair<unsigned, uint64_t> rowOf(const Node &node) {
  return {static_cast<unsigned>(node.op), node.imm};
}

static bool isRowElement(Op op) {
  return op == Op::Input || op == Op::Unspecified;
}

Encoder::Encoder(z3::context &context, Terms &terms, const Query &query,
                 std::vector<Term> nodes)
    : assertions(context), context(context), terms(terms), query(query),
      cone(std::move(nodes)) {
  for (Term term : cone)
    if (Node node = terms.node(term);
        isRowElement(node.op) && !terms.isConstant(node.a))
      indexedRows.insert(rowOf(node));
  expressions.reserve(cone.size());
  for (Term term : cone) {
    Node node = terms.node(term);
    z3::expr value = encode(term, node);
    if (node.width == 1 && !value.is_bool())
      expressions.push_back(value == context.bv_val(1, 1));
    else
      expressions.push_back(value);
  }
  assertions.push_back(expressionOf(query.formula));
}

z3::expr Encoder::wrap(Z3_ast ast) {
  context.check_error();
  return {context, ast};
}

z3::sort Encoder::sortOf(unsigned width) {
  return width == 1 ? context.bool_sort() : context.bv_sort(width);
}

z3::expr Encoder::numeral(const APInt &value) {
  if (value.isIntN(64))
    return context.bv_val(value.getZExtValue(), value.getBitWidth());
  return context.bv_val(llvm::toString(value, 10, /*Signed=*/false).c_str(),
                        value.getBitWidth());
}

z3::expr Encoder::asBits(const z3::expr &value) {
  if (!value.is_bool())
    return value;
  return z3::ite(value, context.bv_val(1, 1), context.bv_val(0, 1));
}

z3::expr Encoder::expressionOf(Term term) {
  if (term == never || term == always)
    return context.bool_val(term == always);
  if (terms.isConstant(term))
    return numeral(terms.valueOf(term));
  return expressions[llvm::lower_bound(cone, term) - cone.begin()];
}

z3::expr Encoder::uninterpreted(const Node &node) {
  isExact &= isRowElement(node.op);
  std::string name = std::to_string(static_cast<unsigned>(node.op)) + "." +
                     std::to_string(static_cast<unsigned>(node.format)) + "." +
                     std::to_string(node.imm);
  z3::expr a = expressionOf(node.a), b = expressionOf(node.b),
           c = expressionOf(node.c);
  z3::func_decl function =
      context.function(name.c_str(), a.get_sort(), b.get_sort(), c.get_sort(),
                       sortOf(node.width));
  z3::expr result = function(a, b, c);
  if (isCommutative(node.op) && node.a != node.b)
    assertions.push_back(result == function(b, a, c));
  return result;
}

z3::expr Encoder::encodeLeaf(const Node &node) {
  bool isIndexed = isRowElement(node.op) && indexedRows.contains(rowOf(node));
  z3::expr value =
      isIndexed ? uninterpreted(node)
                : context.constant(context.int_symbol(expressions.size()),
                                   sortOf(node.width));
  if (node.op != Op::Input)
    return value;
  const core::InputSlot &slot = terms.slots[node.imm];
  if (slot.limit)
    assertions.push_back(z3::ult(asBits(value), numeral(*slot.limit)));
  if (slot.kind == core::InputSlot::Size ||
      slot.kind == core::InputSlot::Layout)
    assertions.push_back(asBits(value) >= 0);
  return value;
}

std::optional<z3::expr> Encoder::encodeLogic(const Node &node) {
  z3::expr a = expressionOf(node.a), b = expressionOf(node.b);
  if (node.op == Op::Select)
    return z3::ite(a, b, expressionOf(node.c));
  if (node.op == Op::Eq)
    return a == b;
  if (node.width == 1 && node.op == Op::And)
    return a && b;
  if (node.width == 1 && node.op == Op::Xor)
    return node.b == always ? !a : !(a == b);
  return std::nullopt;
}

z3::expr Encoder::encodeOverflow(const Node &node) {
  unsigned width = terms.widthOf(node.a);
  bool isSigned = node.op != Op::UAddOverflows && node.op != Op::UMulOverflows;
  bool isProduct = node.op == Op::SMulOverflows || node.op == Op::UMulOverflows;
  auto widen = [&](const z3::expr &value) {
    unsigned extra = isProduct ? width : 1;
    return isSigned ? z3::sext(value, extra) : z3::zext(value, extra);
  };
  z3::expr a = widen(bitsOf(node.a)), b = widen(bitsOf(node.b));
  z3::expr exact = isProduct                      ? a * b
                   : node.op == Op::SSubOverflows ? a - b
                                                  : a + b;
  return exact != widen(exact.extract(width - 1, 0));
}

z3::expr Encoder::encodeCount(const Node &node) {
  z3::expr a = bitsOf(node.a);
  unsigned width = node.width;
  z3::expr count = context.bv_val(node.op == Op::PopCount ? 0 : width, width);
  for (unsigned distance = width; distance--;) {
    unsigned place =
        node.op == Op::LeadingZeros ? width - 1 - distance : distance;
    z3::expr bit = a.extract(place, place);
    z3::expr next = node.op == Op::PopCount
                        ? count + z3::zext(bit, width - 1)
                        : z3::ite(bit == context.bv_val(1, 1),
                                  context.bv_val(distance, width), count);
    // Assigning from a temporary leaks the old value in Z3 4.8.
    count = next;
  }
  return count;
}

z3::expr Encoder::encodeModular(const Node &node) {
  z3::expr a = bitsOf(node.a), b = bitsOf(node.b), modulus = bitsOf(node.c);
  if (node.op == Op::AddMod && query.precision != Precision::Outline)
    return z3::ite(z3::uge(a, modulus - b), a + b - modulus, a + b);
  if (node.op == Op::MulMod && query.precision == Precision::Exact) {
    auto widen = [&](const z3::expr &x) { return z3::zext(x, node.width); };
    return z3::urem(widen(a) * widen(b), widen(modulus))
        .extract(node.width - 1, 0);
  }
  z3::expr result = asBits(uninterpreted(node));
  if (terms.isConstant(node.c) && !terms.isZero(node.c))
    assertions.push_back(z3::ult(result, modulus));
  return result;
}

z3::expr Encoder::encodeInteger(const Node &node) {
  z3::expr a = bitsOf(node.a), b = bitsOf(node.b);
  switch (node.op) {
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::UDiv:
    return z3::udiv(a, b);
  case Op::SDiv:
    return a / b;
  case Op::URem:
    return z3::urem(a, b);
  case Op::SRem:
    return z3::srem(a, b);
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::Shl:
    return z3::shl(a, b);
  case Op::LShr:
    return z3::lshr(a, b);
  case Op::AShr:
    return z3::ashr(a, b);
  case Op::SMin:
    return z3::ite(a < b, a, b);
  case Op::SMax:
    return z3::ite(a < b, b, a);
  case Op::UMin:
    return z3::ite(z3::ult(a, b), a, b);
  case Op::UMax:
    return z3::ite(z3::ult(a, b), b, a);
  case Op::ULt:
    return z3::ult(a, b);
  case Op::SLt:
    return a < b;
  case Op::SExt:
    return z3::sext(a, node.width - terms.widthOf(node.a));
  case Op::Extract:
    return a.extract(node.imm + node.width - 1, node.imm);
  case Op::Concat:
    return z3::concat(a, b);
  default:
    return uninterpreted(node);
  }
}

z3::expr Encoder::encode(Term term, const Node &node) {
  if (node.op == Op::Move)
    return expressionOf(term);
  if (query.isOpaque && query.isOpaque(term)) {
    isExact = false;
    return encodeLeaf({.width = node.width});
  }
  if (isRowElement(node.op))
    return encodeLeaf(node);
  if (isAbstract(terms, node, query.precision))
    return uninterpreted(node);
  if (std::optional<z3::expr> logic = encodeLogic(node))
    return *logic;
  if (core::isFloatOp(node.op))
    return encodeFloat(node);
  if (node.op >= Op::SAddOverflows && node.op <= Op::UMulOverflows)
    return encodeOverflow(node);
  if (node.op >= Op::PopCount && node.op <= Op::TrailingZeros)
    return encodeCount(node);
  if (node.op >= Op::AddMod && node.op <= Op::PowMod)
    return encodeModular(node);
  return encodeInteger(node);
}

void Encoder::read(const z3::model &model, Outcome &outcome) {
  constexpr uint64_t maxListed = 1 << 22;
  auto valueOf = [&](Term term) {
    z3::expr value = model.eval(bitsOf(term), /*model_completion=*/true);
    return APInt(terms.widthOf(term), Z3_get_numeral_string(context, value),
                 10);
  };
  core::Input &input = outcome.input;
  input.listed.resize(terms.slots.size());
  for (Term term : cone) {
    Node node = terms.node(term);
    if (node.op == Op::Unspecified)
      outcome.choices.emplace_back(term, valueOf(term));
    if (node.op != Op::Input || (query.isOpaque && query.isOpaque(term)))
      continue;
    // An input that lacks an element merely fails to replay.
    uint64_t index = valueOf(node.a).getLimitedValue();
    if (index >= maxListed)
      continue;
    auto &elements = input.listed[node.imm];
    if (elements.size() <= index)
      elements.resize(index + 1, APInt::getZero(node.width));
    elements[index] = valueOf(term);
  }
}

} // namespace assay::smt
