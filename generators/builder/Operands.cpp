#include "generators/builder/Operands.h"

#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

Type assay::laneOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getElementType() : type;
}

Type assay::withElement(Type type, Type element) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(element) : element;
}

Type assay::booleansFor(Type type) {
  return withElement(type, IntegerType::get(type.getContext(), 1));
}

Type assay::pickCastType(ProgramBuilder &b, Type from, bool toFloat) {
  Type known = b.pickType([&](Type type) {
    return (toFloat ? holdsFloats(type) : holdsIntegers(type)) &&
           getElementTypeOrSelf(type) != getElementTypeOrSelf(from);
  });
  if (known && !b.choices.chance(20))
    return withElement(from, getElementTypeOrSelf(known));
  return withElement(from, toFloat ? drawFloatType(b.choices, b.context())
                                   : drawIntegerType(b.choices, b.context()));
}

Value assay::pickDivisor(ProgramBuilder &b, Type type) {
  if (b.risks())
    return b.value(type);
  if (b.choices.chance(50))
    return b.binary(IntegerOp::Or, b.value(type), 1);
  APInt divisor = drawInteger(b.choices, std::min(integerWidth(type), 64U));
  return b.integer(type, divisor.isZero() ? 1 : divisor.getSExtValue());
}

Value assay::pickShiftAmount(ProgramBuilder &b, Type type) {
  unsigned width = integerWidth(type);
  if (b.risks())
    return b.value(type);
  if (b.choices.chance(40))
    return b.binary(IntegerOp::And, b.value(type), llvm::bit_floor(width) - 1);
  return b.integer(type, b.choices.below(width));
}

bool UniformOps::operator()(ProgramBuilder &b) const {
  Type type = b.pickType(accepts);
  if (!type)
    return false;
  SmallVector<Value> operands = b.values(SmallVector<Type>(arity - 1, type));
  operands.push_back(pickLast ? pickLast(b, type) : b.value(type));
  b.define(
      b.vocabulary->withFlags(b.compute(b.choices.pickWord(names), operands,
                                        resultFor ? resultFor(type) : type)));
  return true;
}

bool assay::buildSelect(ProgramBuilder &b) {
  if (b.types.empty())
    return false;
  Type type = b.pickType();
  Value condition = isa<VectorType>(type) && b.choices.chance(50)
                        ? b.value(booleansFor(type))
                        : b.condition();
  SmallVector<Value> arms = b.values({type, type});
  b.define(b.vocabulary->select(condition, arms[0], arms[1]));
  return true;
}

Value assay::selectPoison(ProgramBuilder &b) {
  Type type = b.choices.chance(15) ? b.ops.getI1Type() : b.pickType();
  Value condition = b.condition();
  Value arms[] = {b.value(type), b.vocabulary->poison(type)};
  if (b.choices.chance(50))
    std::swap(arms[0], arms[1]);
  return b.vocabulary->select(condition, arms[0], arms[1]);
}

bool assay::buildConversions(ProgramBuilder &b) {
  Type first = b.pickType(holdsNumbers);
  if (!first)
    return false;
  Value current = b.value(first);
  for (int64_t left = b.choices.between(1, 3); left > 0; --left) {
    Type from = current.getType(), to = first;
    if (from == first || b.choices.chance(40))
      to = b.choices.chance(15)
               ? withElement(from, b.vocabulary->indexType())
               : pickCastType(b, from,
                              b.choices.chance(holdsFloats(from) ? 60 : 15));
    bool isAlike = holdsFloats(from) == holdsFloats(to);
    if (!laneOf(from).isIndex() && !laneOf(to).isIndex() &&
        integerWidth(from) == integerWidth(to) &&
        (isAlike || b.choices.chance(50)))
      current = b.define(b.vocabulary->bitcast(current, to));
    // A float may not fit an integer.
    else if (from != to && (isAlike || holdsFloats(to) || b.risks()))
      current = b.define(b.vocabulary->withFlags(
          b.vocabulary->convert(current, to, b.choices.chance(50))));
  }
  return true;
}
