// Pieces of the `math` dialect.

#include "generators/builder/Pieces.h"
#include "generators/builder/Operands.h"

using namespace assay;
using namespace mlir;

/// A piece that applies one of `names` to `arity` values of one type. A test
/// gives booleans, and any other op that type.
static Piece mathPiece(StringRef name, unsigned weight, bool (*accepts)(Type),
                       unsigned arity, std::vector<StringRef> names,
                       bool isTest = false) {
  // Pieces are copied for each program, so they share their list.
  auto shared = std::make_shared<std::vector<StringRef>>(std::move(names));
  return {name, weight, [=](ProgramBuilder &b) {
            Type type = b.pickType(accepts);
            if (!type)
              return false;
            SmallVector<Value> operands =
                b.values(SmallVector<Type>(arity, type));
            Type result = isTest ? withElement(type, b.ops.getI1Type()) : type;
            b.define(withArithFlags(
                b, b.compute(b.choices.pick(*shared), operands, result)));
            return true;
          }};
}

ArrayRef<Piece> assay::exactMathPieces() {
  static const Piece pieces[] = {
      mathPiece("math-bits", 8, holdsIntegers, 1,
                {"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}),
      mathPiece("math-rounding", 8, holdsFloats, 1,
                {"math.absf", "math.ceil", "math.floor", "math.round",
                 "math.roundeven", "math.trunc", "math.sqrt"}),
      mathPiece("math-copysign", 2, holdsFloats, 2, {"math.copysign"}),
      mathPiece("math-fma", 2, holdsFloats, 3, {"math.fma"}),
      mathPiece("math-class", 3, holdsFloats, 1,
                {"math.isnan", "math.isinf", "math.isfinite", "math.isnormal"},
                /*isTest=*/true),
  };
  return pieces;
}

ArrayRef<Piece> assay::libmPieces() {
  static const Piece pieces[] = {
      mathPiece("math-function", 8, holdsFloats, 1,
                {"math.exp", "math.exp2", "math.expm1", "math.log", "math.log2",
                 "math.log10", "math.log1p", "math.sin", "math.cos", "math.tan",
                 "math.tanh", "math.atan", "math.erf", "math.cbrt"}),
      mathPiece("math-power", 3, holdsFloats, 2, {"math.powf", "math.atan2"}),
  };
  return pieces;
}
