// The float ops in Z3. Comparisons work on the bits, at every precision. Ops
// that round use Z3's theory of floats, which is slow, at Precision::Exact.

#include "oracles/smt/Encoder.h"

using llvm::APFloat;
using llvm::APInt;

namespace assay::smt {

static bool hasIeeeLayout(Format format) {
  return APFloat::isIEEELikeFP(core::semanticsOf(format));
}

static Z3_ast roundingMode(z3::context &context, llvm::RoundingMode mode) {
  switch (mode) {
  case llvm::RoundingMode::TowardZero:
    return Z3_mk_fpa_rtz(context);
  case llvm::RoundingMode::TowardPositive:
    return Z3_mk_fpa_rtp(context);
  case llvm::RoundingMode::TowardNegative:
    return Z3_mk_fpa_rtn(context);
  case llvm::RoundingMode::NearestTiesToAway:
    return Z3_mk_fpa_rna(context);
  default:
    return Z3_mk_fpa_rne(context);
  }
}

/// FCompare, and the minima and maxima.
z3::expr Encoder::encodeOrdering(const Node &node) {
  const llvm::fltSemantics &semantics = core::semanticsOf(node.format);
  unsigned width = terms.widthOf(node.a);
  z3::expr a = bitsOf(node.a), b = bitsOf(node.b);
  auto magnitude = [&](const z3::expr &x) { return x.extract(width - 2, 0); };
  z3::expr infinity =
      numeral(APFloat::getInf(semantics).bitcastToAPInt().trunc(width - 1));
  z3::expr aIsNaN = z3::ugt(magnitude(a), infinity);
  z3::expr bIsNaN = z3::ugt(magnitude(b), infinity);
  // As signed integers, in the order of the floats, with -0 below +0.
  auto rank = [&](const z3::expr &x) {
    return z3::ite(x < 0, x ^ numeral(APInt::getSignedMaxValue(width)), x);
  };
  z3::expr isBelow = rank(a) < rank(b);

  if (node.op == Op::FCompare) {
    auto wants = [&](unsigned ordering) {
      return context.bool_val(node.imm & ordering);
    };
    z3::expr isEqual = a == b || (magnitude(a) | magnitude(b)) == 0;
    return z3::ite(
        aIsNaN || bIsNaN, wants(core::Unordered),
        z3::ite(isEqual, wants(core::Equal),
                z3::ite(isBelow, wants(core::Less), wants(core::Greater))));
  }
  bool isMin = node.op == Op::FMinimum || node.op == Op::FMinNum;
  bool keepsNaN = node.op == Op::FMinimum || node.op == Op::FMaximum;
  return z3::ite(aIsNaN, keepsNaN ? a : b,
                 z3::ite(bIsNaN, keepsNaN ? b : a,
                         z3::ite(isBelow, isMin ? a : b, isMin ? b : a)));
}

std::optional<z3::expr> Encoder::encodeRounding(const Node &node) {
  Format result = core::resultFormatOf(terms.instructionOf(node));
  // A regrouped sum or product has a mark, and no definite value.
  if (!hasIeeeLayout(result) ||
      ((node.op == Op::FAdd || node.op == Op::FMul) && node.imm))
    return std::nullopt;
  auto floatSort = [&](Format format) {
    const llvm::fltSemantics &semantics = core::semanticsOf(format);
    unsigned precision = APFloat::semanticsPrecision(semantics);
    return context.fpa_sort(APFloat::getSizeInBits(semantics) - precision,
                            precision);
  };
  z3::sort from = floatSort(node.format), to = floatSort(result);
  auto read = [&](Term term) {
    return wrap(Z3_mk_fpa_to_fp_bv(context, bitsOf(term), from));
  };
  auto mode = [&](llvm::RoundingMode rounding) {
    return wrap(roundingMode(context, rounding));
  };
  auto bits = [&](Z3_ast ast) {
    z3::expr value = wrap(ast);
    z3::expr isNaN = wrap(Z3_mk_fpa_is_nan(context, value));
    return z3::ite(
        isNaN,
        numeral(APFloat::getQNaN(core::semanticsOf(result)).bitcastToAPInt()),
        wrap(Z3_mk_fpa_to_ieee_bv(context, value)));
  };
  z3::expr even = wrap(Z3_mk_fpa_rne(context));
  z3::expr towardZero = wrap(Z3_mk_fpa_rtz(context));

  switch (node.op) {
  case Op::FAdd:
    return bits(Z3_mk_fpa_add(context, even, read(node.a), read(node.b)));
  case Op::FSub:
    return bits(Z3_mk_fpa_sub(context, even, read(node.a), read(node.b)));
  case Op::FMul:
    return bits(Z3_mk_fpa_mul(context, even, read(node.a), read(node.b)));
  case Op::FDiv:
    return bits(Z3_mk_fpa_div(context, even, read(node.a), read(node.b)));
  case Op::FSqrt:
    return bits(Z3_mk_fpa_sqrt(context, even, read(node.a)));
  case Op::FRound:
    return bits(Z3_mk_fpa_round_to_integral(
        context, mode(static_cast<llvm::RoundingMode>(node.imm)),
        read(node.a)));
  case Op::FConvert:
    return bits(Z3_mk_fpa_to_fp_float(
        context, mode(core::Conversion::of(node.imm).mode), read(node.a), to));
  case Op::SIToF:
    return bits(
        Z3_mk_fpa_to_fp_signed(context, even, z3::sext(bitsOf(node.a), 1), to));
  case Op::UIToF:
    return bits(Z3_mk_fpa_to_fp_unsigned(context, even,
                                         z3::zext(bitsOf(node.a), 1), to));
  case Op::FToSI:
    return wrap(
        Z3_mk_fpa_to_sbv(context, towardZero, read(node.a), node.width));
  case Op::FToUI:
    return wrap(
        Z3_mk_fpa_to_ubv(context, towardZero, read(node.a), node.width));
  default:
    return std::nullopt;
  }
}

z3::expr Encoder::encodeFloat(const Node &node) {
  if (!hasIeeeLayout(node.format))
    return uninterpreted(node);
  if (node.op == Op::FNeg || node.op == Op::FAbs) {
    z3::expr sign = numeral(APInt::getSignMask(node.width));
    return node.op == Op::FNeg ? bitsOf(node.a) ^ sign : bitsOf(node.a) & ~sign;
  }
  if (node.op == Op::FCompare ||
      (node.op >= Op::FMinimum && node.op <= Op::FMaxNum))
    return encodeOrdering(node);
  if (query.precision == Precision::Exact)
    if (std::optional<z3::expr> exact = encodeRounding(node))
      return *exact;
  return uninterpreted(node);
}

} // namespace assay::smt
