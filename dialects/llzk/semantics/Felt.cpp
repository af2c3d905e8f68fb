// LLZK's field elements, truth values and casts. A felt is held as its
// representative, the number in [0, prime). The ops may be unregistered, and so
// unverified: each rule checks its op's form.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/Primes.h"
#include "dialects/llzk/semantics/Spelling.h"
#include "oracles/translate/Translator.h"

#include "llvm/ADT/StringSwitch.h"

using namespace assay;
using namespace mlir;

static std::optional<TypeInfo> describeFelt(ModuleTranslator &module,
                                            Type type) {
  constexpr unsigned maxPrimeBits = 512;
  std::optional<std::string> name = llzk::readFieldName(type);
  if (!name)
    return std::nullopt;
  if (name->empty()) {
    name = "bn254";
    module.assume("a !felt.type that names no field is taken to be bn254");
  }
  std::optional<APInt> prime = llzk::findPrime(module.root, *name);
  if (!prime || prime->getBitWidth() > maxPrimeBits)
    return std::nullopt;
  TypeInfo info = TypeInfo::scalar(prime->getBitWidth());
  info.limit = prime;
  return info;
}

namespace {

/// Emits arithmetic modulo the prime of one type.
struct PrimeField {
  PrimeField(Translator &t, Type type)
      : t(t), modulus(*t.info(type).limit), prime(t.constant(modulus)) {}

  Scalar number(int64_t value) const {
    return t.constant(llzk::reduce(APInt(64, value, true), modulus));
  }
  Scalar add(Scalar a, Scalar b) const {
    return t.apply(core::Op::AddMod, a, b, prime);
  }
  Scalar mul(Scalar a, Scalar b) const {
    return t.apply(core::Op::MulMod, a, b, prime);
  }
  Scalar pow(Scalar a, Scalar b) const {
    return t.apply(core::Op::PowMod, a, b, prime);
  }
  Scalar neg(Scalar a) const { return t.select(t.isZero(a), a, prime - a); }
  Scalar divisor(Scalar a) const {
    t.undefinedIf(t.isZero(a), "division by zero");
    return a;
  }
  Scalar inverse(Scalar a) const { return pow(divisor(a), prime - 2); }
  /// Of a number below twice the prime.
  Scalar reduce(Scalar a) const {
    return t.select(t.ult(a, prime), a, a - prime);
  }
  /// Applies a signed op, to which the upper half of the field is negative.
  Scalar applySigned(core::Op op, Scalar a, Scalar b) const {
    auto toSigned = [&](Scalar x) {
      return t.select(t.ule(x, t.constant(modulus.lshr(1))), x, x - prime);
    };
    Scalar result = t.apply(op, toSigned(a), toSigned(divisor(b)));
    return t.select(t.isNegative(result), result + prime, result);
  }

  Translator &t;
  APInt modulus;
  Scalar prime;
};

} // namespace

static bool isFeltType(Translator &t, Type type) {
  return !t.info(type).isBuffer() && t.info(type).limit;
}

/// Whether `op` has one result, and `count` operands of one type.
static bool hasUniformOperands(Operation *op, unsigned count) {
  return op->getNumResults() == 1 && op->getNumOperands() == count &&
         llvm::all_equal(op->getOperandTypes());
}

/// An op whose `count` operands and whose result have one felt type. `rule`
/// gets the first and the last operand.
static void addFeltOp(SemanticsTable &table, StringRef name, unsigned count,
                      Scalar (*rule)(const PrimeField &, Scalar, Scalar)) {
  table.op(name, [count, rule](Translator &t, Operation *op) {
    if (!hasUniformOperands(op, count) ||
        op->getOperand(0).getType() != op->getResult(0).getType() ||
        !isFeltType(t, op->getResult(0).getType()))
      return t.invalid("the operands and the result must be of one felt type");
    PrimeField field(t, op->getResult(0).getType());
    t.bind(op->getResult(0), rule(field, t.scalar(op->getOperand(0)),
                                  t.scalar(op->getOperand(count - 1))));
  });
}

static void addFeltArithmetic(SemanticsTable &table) {
#define FELT_OP(NAME, COUNT, VALUE)                                            \
  addFeltOp(table, NAME, COUNT,                                                \
            [](const PrimeField &f, Scalar a, Scalar b) { return VALUE; })
  FELT_OP("felt.add", 2, f.add(a, b));
  FELT_OP("felt.sub", 2, f.add(a, f.neg(b)));
  FELT_OP("felt.mul", 2, f.mul(a, b));
  FELT_OP("felt.div", 2, f.mul(a, f.inverse(b)));
  FELT_OP("felt.pow", 2, f.pow(a, b));
  FELT_OP("felt.neg", 1, f.neg(a));
  FELT_OP("felt.inv", 1, f.inverse(a));
  FELT_OP("felt.uintdiv", 2, f.t.apply(core::Op::UDiv, a, f.divisor(b)));
  FELT_OP("felt.umod", 2, f.t.apply(core::Op::URem, a, f.divisor(b)));
  FELT_OP("felt.sintdiv", 2, f.applySigned(core::Op::SDiv, a, b));
  FELT_OP("felt.smod", 2, f.applySigned(core::Op::SRem, a, b));
  FELT_OP("felt.bit_and", 2, (a & b));
  FELT_OP("felt.bit_or", 2, f.reduce(a | b));
  FELT_OP("felt.bit_xor", 2, f.reduce(a ^ b));
  FELT_OP("felt.bit_not", 1,
          f.reduce(a ^ f.t.constant(APInt::getLowBitsSet(
                           a.width, f.modulus.getActiveBits()))));
  FELT_OP("felt.shl", 2, f.mul(a, f.pow(f.number(2), b)));
  FELT_OP("felt.shr", 2, f.t.apply(core::Op::LShr, a, b));
#undef FELT_OP
}

static void translateFeltConstant(Translator &t, Operation *op) {
  Attribute value = op->getAttr("value");
  std::optional<APInt> literal =
      value ? llzk::readLiteral(value) : std::nullopt;
  if (!literal || !hasUniformOperands(op, 0) ||
      !isFeltType(t, op->getResult(0).getType()))
    return t.invalid("it needs a 'value' of #felt<const N>, and a felt result");
  const APInt &prime = *t.info(op->getResult(0).getType()).limit;
  t.bind(op->getResult(0), t.constant(llzk::reduce(*literal, prime)));
}

static void translateFeltComparison(Translator &t, Operation *op) {
  std::string predicate = llzk::readKeyword(op->getAttr("predicate"));
  auto comparison = llvm::StringSwitch<std::optional<core::Op>>(predicate)
                        .Case("eq", core::Op::Eq)
                        .Case("ne", core::Op::Ne)
                        .Cases({"lt", "gt"}, core::Op::ULt)
                        .Cases({"le", "ge"}, core::Op::ULe)
                        .Default(std::nullopt);
  if (!comparison || !hasUniformOperands(op, 2) ||
      !isFeltType(t, op->getOperand(0).getType()) ||
      !op->getResult(0).getType().isInteger(1))
    return t.invalid("it needs a 'predicate', two felts of one type and an i1 "
                     "result");
  Scalar a = t.scalar(op->getOperand(0)), b = t.scalar(op->getOperand(1));
  if (predicate.front() == 'g')
    std::swap(a, b);
  t.bind(op->getResult(0), t.apply(*comparison, a, b));
}

/// An op on `count` truth values. With one, the other operand is true.
static void addBoolOp(SemanticsTable &table, StringRef name, unsigned count,
                      core::Op operation) {
  table.op(name, [count, operation](Translator &t, Operation *op) {
    if (!hasUniformOperands(op, count) ||
        !op->getOperand(0).getType().isInteger(1) ||
        !op->getResult(0).getType().isInteger(1))
      return t.invalid("the operands and the result must be i1");
    Scalar other = count == 2 ? t.scalar(op->getOperand(1)) : t.boolean(true);
    t.bind(op->getResult(0),
           t.apply(operation, t.scalar(op->getOperand(0)), other));
  });
}

static void translateBoolAssert(Translator &t, Operation *op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 0 ||
      !op->getOperand(0).getType().isInteger(1))
    return t.invalid("it needs one i1, and has no result");
  t.undefinedIf(~t.scalar(op->getOperand(0)), "failed assertion");
}

static bool assertsOnOverflow(Operation *cast) {
  Attribute mode = cast->getAttr("overflow");
  return !mode || llzk::readKeyword(mode) == "assert";
}

/// LLZK does not say what its other overflow modes give.
static Scalar unspecifiedUnless(Translator &t, Scalar fits, Scalar value) {
  t.module.assume("a cast that overflows with sat, wrap or trunc gives an "
                  "unspecified value");
  return t.select(fits, value, t.unspecified(value.width));
}

static void translateToIndex(Translator &t, Operation *op) {
  if (!hasUniformOperands(op, 1) ||
      !isFeltType(t, op->getOperand(0).getType()) ||
      !op->getResult(0).getType().isIndex())
    return t.invalid("it needs a felt and an index result");
  Scalar felt = t.scalar(op->getOperand(0));
  Scalar index = t.zext(felt, 64);
  if (t.info(op->getOperand(0).getType()).limit->getActiveBits() >= 64) {
    Scalar fits = t.ule(felt, t.constant(felt.width, INT64_MAX));
    if (assertsOnOverflow(op))
      t.undefinedIf(~fits, "the felt does not fit an index");
    else
      index = unspecifiedUnless(t, fits, index);
  }
  t.bind(op->getResult(0), index);
}

/// An index is signed, and an i1 is 0 or 1.
static void translateToFelt(Translator &t, Operation *op) {
  if (!hasUniformOperands(op, 1) || !isFeltType(t, op->getResult(0).getType()))
    return t.invalid("it needs one operand and a felt result");
  Type from = op->getOperand(0).getType();
  PrimeField field(t, op->getResult(0).getType());
  unsigned width = field.prime.width;
  if (from.isInteger(1))
    return t.bind(op->getResult(0), t.zext(t.scalar(op->getOperand(0)), width));
  if (!from.isIndex())
    return t.invalid("the operand must be an index or an i1");

  Scalar index = t.scalar(op->getOperand(0));
  Scalar isNegative = t.isNegative(index);
  Scalar magnitude = t.select(isNegative, t.i64(0) - index, index);
  Scalar fits = ~isNegative;
  if (width <= 64) {
    Scalar prime = t.zext(field.prime, 64);
    fits = fits & t.ult(magnitude, prime);
    magnitude = t.apply(core::Op::URem, magnitude, prime);
  }
  Scalar felt = t.zext(magnitude, width);
  felt = t.select(isNegative, field.neg(felt), felt);
  t.bind(op->getResult(0),
         assertsOnOverflow(op) ? felt : unspecifiedUnless(t, fits, felt));
}

void assay::addFeltSemantics(SemanticsTable &table) {
  table.type("felt.type", describeFelt);
  table.op("felt.const", translateFeltConstant);
  addFeltArithmetic(table);

  table.op("bool.cmp", translateFeltComparison);
  addBoolOp(table, "bool.and", 2, core::Op::And);
  addBoolOp(table, "bool.or", 2, core::Op::Or);
  addBoolOp(table, "bool.xor", 2, core::Op::Xor);
  addBoolOp(table, "bool.not", 1, core::Op::Xor);
  table.op("bool.assert", translateBoolAssert);

  table.op("cast.toindex", translateToIndex);
  table.op("cast.tofelt", translateToFelt);
}
