// Pieces of the `complex` dialect.

#include "dialects/complex/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

using namespace assay;
using namespace mlir;

static bool isComplex(Type type) { return isa<ComplexType>(type); }

static Type partOfComplex(Type type) {
  return cast<ComplexType>(type).getElementType();
}

static Value complexOperand(ProgramBuilder &b, Type type) {
  Type part = partOfComplex(type);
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

/// To an integer or a float of the same size, and perhaps back.
static bool buildComplexBitcasts(ProgramBuilder &b) {
  Type type = b.pickType(isComplex);
  if (!type)
    return false;
  unsigned width = 2 * partOfComplex(type).getIntOrFloatBitWidth();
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

static void complexArithmetic(ProgramBuilder &b) {
  Type part = b.choices.chance(30) ? b.ops.getF64Type() : b.ops.getF32Type();
  b.types = {ComplexType::get(part)};
  b.policy.riskPercent = b.choices.pick({0, 0, 30});
  b.policy.constantPercent = b.choices.pick({0, 30});
  b.policy.makeRoomForShapes();
  b.enableSome("complex");
  for (unsigned count = b.choices.below(3); count > 0; --count)
    b.offer(complexOperand(b, b.types[0]));
  b.fillEntry(1, 6);
}

void assay::addComplexPieces(GeneratorTable &table) {
  auto ops = [](StringRef names, unsigned arity,
                Type (*resultFor)(Type) = nullptr) {
    return UniformOps{names, isComplex, arity, complexOperand, resultFor};
  };
  table.addPieces(
      "complex",
      {{"sum", 14, ops("complex.add complex.sub", 2)},
       {"product", 10, ops("complex.mul complex.div", 2)},
       {"sign", 8, ops("complex.neg complex.conj", 1)},
       {"part", 8, ops("complex.re complex.im", 1, partOfComplex)},
       {"polar", 3, ops("complex.abs complex.angle", 1, partOfComplex)},
       {"test", 4, ops("complex.eq complex.neq", 2, booleansFor)},
       {"function", 5,
        ops("complex.exp complex.log complex.expm1 complex.log1p complex.sqrt "
            "complex.sign complex.sin complex.cos complex.tan complex.tanh",
            1)},
       {"bitcast", 3, buildComplexBitcasts}});
  table.addKind("complex", complexArithmetic);
}
