#include "oracles/enclosures/Recipe.h"

#include "oracles/enclosures/HostFloat.h"
#include "oracles/ir/Evaluate.h"

using namespace assay::core;

namespace {
/// Strict arithmetic on the bits of one format.
struct StrictFloats {
  uint64_t operator()(Op op, uint64_t a, uint64_t b, uint64_t c = 0) const {
    auto valueOf = [&](uint64_t bits) {
      return Value(llvm::APInt(width, bits));
    };
    return evaluateFloat({op, format, 0, width, width, 0, 1, 1, 1}, valueOf(a),
                         valueOf(b), valueOf(c))
        .bits.getZExtValue();
  }
  Prepared negated(Prepared value) const {
    Recipe &recipe = value.recipe;
    value.bits = (*this)(Op::FNeg, value.bits, 0);
    if (recipe.op == Op::FConvert || recipe.format != format)
      return {value.bits};
    recipe.a = (*this)(Op::FNeg, recipe.a, 0);
    if (recipe.op == Op::FAdd)
      recipe.b = (*this)(Op::FNeg, recipe.b, 0);
    return value;
  }

  Format format;
  unsigned width;
};
} // namespace

/// An FAdd or an FMul.
static Prepared regroupOrFuse(const StrictFloats &apply, Op op,
                              uint16_t freedoms, const Prepared &a,
                              const Prepared &b, unsigned variant) {
  for (auto [inner, outer] :
       {std::pair(a.recipe, b.bits), {b.recipe, a.bits}}) {
    uint16_t shared =
        inner.format == apply.format ? inner.freedoms & freedoms : 0;
    if (op == Op::FAdd && inner.op == Op::FMul && shared & Contract)
      return {apply(Op::FFma, inner.a, inner.b, outer)};
    if (inner.op != op || !(shared & Reassociate))
      continue;
    // The first operand comes last, or each one does in turn.
    uint64_t last = variant % 2 ? inner.a : inner.b;
    uint64_t rest = apply(op, variant % 2 ? inner.b : inner.a, outer);
    return {apply(op, last, rest),
            {op, apply.format, shared, variant == 3 ? rest : last,
             variant == 3 ? last : rest}};
  }
  return {apply(op, a.bits, b.bits),
          {op, apply.format, freedoms, a.bits, b.bits}};
}

Prepared assay::core::useFreedoms(const Instruction &in,
                                  const std::array<Prepared, 3> &operands,
                                  uint64_t nominal, unsigned variant) {
  const auto &[a, b, c] = operands;
  Op op = in.op;
  if (op == Op::Move || op == Op::PoisonIf)
    return {nominal, a.recipe};
  if (op == Op::Select)
    return {nominal, (a.bits ? b : c).recipe};
  const HostFloat &host = HostFloat::of(in.format);
  if (!isFloatOp(op) || !host.fits || in.width > 64)
    return {nominal};
  StrictFloats apply{in.format, in.width};
  if (op == Op::FNeg)
    return {nominal, apply.negated(a).recipe};
  uint16_t freedoms = statedFreedoms(in);
  if (!freedoms)
    return {nominal};

  if (op == Op::FAdd || op == Op::FSub || op == Op::FMul)
    return regroupOrFuse(apply, op == Op::FMul ? op : Op::FAdd, freedoms, a,
                         op == Op::FSub ? apply.negated(b) : b, variant);
  if (op == Op::FConvert) {
    bool cancels = a.recipe.op == op && in.width > in.operandWidth &&
                   a.recipe.format == resultFormatOf(in);
    return cancels ? Prepared{a.recipe.a}
                   : Prepared{nominal, {op, in.format, freedoms, a.bits}};
  }
  if (op == Op::FFma && freedoms & Contract)
    return {apply(Op::FAdd, apply(Op::FMul, a.bits, b.bits), c.bits)};
  if (op == Op::FDiv && freedoms & Reciprocal)
    return {apply(Op::FMul, a.bits, apply(Op::FDiv, host.bitsOf(1), b.bits))};
  double magnitude = std::fabs(host.read(nominal));
  if (freedoms & Approximate && magnitude > host.leastNormal &&
      magnitude < host.largest)
    return {variant % 2 ? nominal + 1 : nominal - 1};
  return {nominal};
}
