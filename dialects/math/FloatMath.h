// The functions of the math dialect, which the C library and others share.

#ifndef ASSAY_DIALECTS_MATH_FLOATMATH_H
#define ASSAY_DIALECTS_MATH_FLOATMATH_H

#include "dialects/arith/semantics/Floats.h"

namespace assay {

/// Computes on floats of one format, under one set of fast-math flags.
struct FloatMath {
  FloatMath(Translator &t, core::Format format,
            mlir::arith::FastMathFlags flags = {})
      : t(t), format(format), flags(flags) {}
  /// With the format of the op's first operand, and with its flags.
  FloatMath(Translator &t, mlir::Operation *op)
      : FloatMath(t, t.formatOf(op->getOperand(0).getType()), fastMathOf(op)) {}

  Scalar apply(core::Op op, llvm::ArrayRef<Scalar> operands,
               uint64_t imm = 0) const {
    return floatOp(t, op, format, flags, operands, imm);
  }
  /// `name` is among core::libmFunctions().
  Scalar libm(llvm::StringRef name, llvm::ArrayRef<Scalar> operands) const;
  Scalar constant(double value) const { return t.floatConstant(format, value); }
  /// Whether the core::Ordering of a and b is among `orderings`.
  Scalar compare(unsigned orderings, Scalar a, Scalar b) const {
    return t.compareFloats(format, orderings, a, b);
  }
  Scalar copySign(Scalar magnitude, Scalar sign) const;
  /// `value`, give or take the error of an approximation of `scale`.
  Scalar loosen(Scalar value, Scalar scale) const {
    return t.applyFloat(core::Op::FLoosen, {format, core::Approximate},
                        {value, scale});
  }
  /// By repeated squaring. Any other order of the products is as right.
  Scalar integerPower(Scalar base, Scalar exponent) const;

  Translator &t;
  core::Format format;
  mlir::arith::FastMathFlags flags;
};

} // namespace assay

#endif // ASSAY_DIALECTS_MATH_FLOATMATH_H
