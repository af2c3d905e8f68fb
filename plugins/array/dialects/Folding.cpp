// Constant folding. A felt whose type names no field has no prime, and does not
// fold.

#include "dialects/llzk/Primes.h"
#include "plugins/array/dialects/Dialects.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace assay::llzk;

static Operation *materialize(OpBuilder &builder, Attribute value, Type type,
                              Location location) {
  if (auto literal = dyn_cast<FeltConstAttr>(value))
    return ConstOp::create(builder, location, type, literal);
  return arith::ConstantOp::materialize(builder, value, type, location);
}

#define MATERIALIZE_CONSTANTS(Dialect)                                         \
  Operation *Dialect::materializeConstant(OpBuilder &builder, Attribute value, \
                                          Type type, Location location) {      \
    return materialize(builder, value, type, location);                        \
  }
MATERIALIZE_CONSTANTS(ArrayDialect)
MATERIALIZE_CONSTANTS(BoolDialect)
MATERIALIZE_CONSTANTS(CastDialect)
MATERIALIZE_CONSTANTS(FeltDialect)

/// The prime of `type` as seen from `op`, in a width that holds any product of
/// two elements as a non-negative number.
static std::optional<APInt> widePrime(Operation *op, Type type) {
  StringAttr name = cast<FeltType>(type).getField();
  if (!name)
    return std::nullopt;
  std::optional<APInt> prime = namedPrime(name);
  while (!prime && (op = op->getParentOfType<ModuleOp>()))
    if (Attribute fields = op->getAttr("llzk.fields"))
      fields.walk([&](FieldAttr field) {
        if (field.getFieldName() == name)
          prime = field.getPrime();
      });
  if (!prime)
    return std::nullopt;
  return prime->zext(2 * prime->getBitWidth() + 1);
}

static Attribute feltLiteral(Type type, const APInt &value) {
  return FeltConstAttr::get(type.getContext(),
                            value.trunc(value.getSignificantBits()), type);
}

using FeltFold = function_ref<OpFoldResult(ArrayRef<APInt>, const APInt &)>;

/// Gives `fold` the reduced operands and the prime, if they are all known.
static OpFoldResult foldFelts(Operation *op, ArrayRef<Attribute> operands,
                              FeltFold fold) {
  if (!llvm::all_of(operands, llvm::IsaAndPresentPred<FeltConstAttr>))
    return {};
  std::optional<APInt> prime = widePrime(op, op->getOperand(0).getType());
  if (!prime)
    return {};
  SmallVector<APInt, 2> values;
  for (Attribute operand : operands)
    values.push_back(reduce(cast<FeltConstAttr>(operand).getValue(), *prime));
  return fold(values, *prime);
}

/// `compute` takes the reduced operands, and need not reduce its result.
static OpFoldResult
foldArithmetic(Operation *op, ArrayRef<Attribute> operands,
               function_ref<APInt(ArrayRef<APInt>)> compute) {
  return foldFelts(op, operands, [&](ArrayRef<APInt> x, const APInt &prime) {
    return feltLiteral(op->getResult(0).getType(), reduce(compute(x), prime));
  });
}

OpFoldResult ConstOp::fold(FoldAdaptor) { return getValueAttr(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  return foldArithmetic(*this, adaptor.getOperands(),
                        [](ArrayRef<APInt> x) { return x[0] + x[1]; });
}

OpFoldResult SubOp::fold(FoldAdaptor adaptor) {
  return foldArithmetic(*this, adaptor.getOperands(),
                        [](ArrayRef<APInt> x) { return x[0] - x[1]; });
}

OpFoldResult MulOp::fold(FoldAdaptor adaptor) {
  return foldArithmetic(*this, adaptor.getOperands(),
                        [](ArrayRef<APInt> x) { return x[0] * x[1]; });
}

OpFoldResult NegOp::fold(FoldAdaptor adaptor) {
  return foldArithmetic(*this, adaptor.getOperands(),
                        [](ArrayRef<APInt> x) { return -x[0]; });
}

OpFoldResult DivOp::fold(FoldAdaptor adaptor) {
  auto divide = [&](ArrayRef<APInt> x, const APInt &prime) -> OpFoldResult {
    // Euclid's algorithm; rest = factor * divisor holds modulo the prime.
    APInt rest = prime, nextRest = x[1];
    APInt factor(prime.getBitWidth(), 0), nextFactor(prime.getBitWidth(), 1);
    while (!nextRest.isZero()) {
      APInt quotient = rest.udiv(nextRest);
      rest = std::exchange(nextRest, rest - quotient * nextRest);
      factor = std::exchange(nextFactor, factor - quotient * nextFactor);
    }
    if (!rest.isOne())
      return {};
    return feltLiteral(getType(), reduce(x[0] * factor, prime));
  };
  return foldFelts(*this, adaptor.getOperands(), divide);
}

OpFoldResult CmpOp::fold(FoldAdaptor adaptor) {
  return foldFelts(
      *this, adaptor.getOperands(), [&](ArrayRef<APInt> x, const APInt &) {
        // In the order of Predicate.
        bool holds[] = {x[0] == x[1],   x[0] != x[1],   x[0].ult(x[1]),
                        x[0].ule(x[1]), x[0].ugt(x[1]), x[0].uge(x[1])};
        return BoolAttr::get(getContext(),
                             holds[llvm::to_underlying(getPredicate())]);
      });
}

OpFoldResult ToIndexOp::fold(FoldAdaptor adaptor) {
  return foldFelts(*this, adaptor.getOperands(),
                   [&](ArrayRef<APInt> x, const APInt &) -> OpFoldResult {
                     if (std::optional<int64_t> index = x[0].trySExtValue())
                       return IntegerAttr::get(getType(), *index);
                     return {};
                   });
}

OpFoldResult ToFeltOp::fold(FoldAdaptor adaptor) {
  auto constant = dyn_cast_if_present<IntegerAttr>(adaptor.getValue());
  std::optional<APInt> prime = widePrime(*this, getType());
  if (!constant || !prime)
    return {};
  // An i1 is 0 or 1. What lies outside the field is left to the overflow mode.
  APInt value = constant.getValue().zext(64);
  if (value.isNegative() || prime->ule(value.getZExtValue()))
    return {};
  return feltLiteral(getType(), value);
}

OpFoldResult LenOp::fold(FoldAdaptor adaptor) {
  auto dimension = dyn_cast_if_present<IntegerAttr>(adaptor.getDimension());
  ArrayType array = getArray().getType();
  if (!dimension || dimension.getValue().uge(array.getRank()) ||
      !array.getStaticSize(dimension.getInt()))
    return {};
  return array.getDimensions()[dimension.getInt()];
}
