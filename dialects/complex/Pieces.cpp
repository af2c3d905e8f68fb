// Pieces of the `complex` dialect.

#include "generators/builder/Pieces.h"
#include "generators/builder/Operands.h"

using namespace assay;
using namespace mlir;

static ComplexType pickComplexType(ProgramBuilder &b) {
  return cast_if_present<ComplexType>(b.pickType(llvm::IsaPred<ComplexType>));
}

static Value complexOperand(ProgramBuilder &b, ComplexType type) {
  Type part = type.getElementType();
  if (b.choices.chance(15))
    return b.compute("complex.create", b.values({part, part}), type);
  if (!b.choices.chance(15))
    return b.value(type);
  Attribute parts[] = {drawLiteral(b.choices, part),
                       b.choices.chance(40) ? b.ops.getZeroAttr(part)
                                            : drawLiteral(b.choices, part)};
  return b.compute("complex.constant", {}, type,
                   {{"value", b.ops.getArrayAttr(parts)}});
}

namespace {
enum class ComplexResult { Complex, Real, Boolean };
} // namespace

static Piece complexPiece(StringRef name, unsigned weight, unsigned arity,
                          ArrayRef<StringLiteral> names, ComplexResult gives) {
  return {name, weight, [=](ProgramBuilder &b) {
            ComplexType type = pickComplexType(b);
            if (!type)
              return false;
            SmallVector<Value> operands(arity);
            for (Value &operand : operands)
              operand = complexOperand(b, type);
            Type result = type;
            if (gives != ComplexResult::Complex)
              result = gives == ComplexResult::Real ? type.getElementType()
                                                    : b.ops.getI1Type();
            b.define(withArithFlags(
                b, b.compute(b.choices.pick(names), operands, result)));
            return true;
          }};
}

/// To an integer or a float of the same size, and perhaps back.
static bool buildComplexBitcasts(ProgramBuilder &b) {
  ComplexType type = pickComplexType(b);
  if (!type)
    return false;
  unsigned width = 2 * type.getElementType().getIntOrFloatBitWidth();
  Type whole = b.ops.getIntegerType(width);
  if (width == 64 && b.choices.chance(30))
    whole = b.ops.getF64Type();
  Value bits = b.choices.chance(50)
                   ? b.value(whole)
                   : b.define(b.compute("complex.bitcast",
                                        complexOperand(b, type), whole));
  if (b.choices.chance(60))
    b.define(b.compute("complex.bitcast", bits, type));
  return true;
}

ArrayRef<Piece> assay::complexPieces() {
  static constexpr StringLiteral sums[] = {"complex.add", "complex.sub"};
  static constexpr StringLiteral products[] = {"complex.mul", "complex.div"};
  static constexpr StringLiteral signs[] = {"complex.neg", "complex.conj"};
  static constexpr StringLiteral parts[] = {"complex.re", "complex.im"};
  static constexpr StringLiteral polar[] = {"complex.abs", "complex.angle"};
  static constexpr StringLiteral tests[] = {"complex.eq", "complex.neq"};
  static constexpr StringLiteral functions[] = {
      "complex.exp",  "complex.log",  "complex.expm1", "complex.log1p",
      "complex.sqrt", "complex.sign", "complex.sin",   "complex.cos",
      "complex.tan",  "complex.tanh"};
  using Gives = ComplexResult;
  static const Piece pieces[] = {
      complexPiece("complex-sum", 14, 2, sums, Gives::Complex),
      complexPiece("complex-product", 10, 2, products, Gives::Complex),
      complexPiece("complex-sign", 8, 1, signs, Gives::Complex),
      complexPiece("complex-part", 8, 1, parts, Gives::Real),
      complexPiece("complex-polar", 3, 1, polar, Gives::Real),
      complexPiece("complex-test", 4, 2, tests, Gives::Boolean),
      complexPiece("complex-function", 5, 1, functions, Gives::Complex),
      {"complex-bitcast", 3, buildComplexBitcasts},
  };
  return pieces;
}
