// EmitC's operators, which mean what they do in C.

#include "dialects/emitc/Numbers.h"

#include "dialects/arith/semantics/Floats.h"
#include "dialects/arith/semantics/Integers.h"
#include "dialects/emitc/Dialect.h"

#include "mlir/Dialect/EmitC/IR/EmitC.h"

using namespace mlir;

namespace assay {

using core::Op;

static constexpr unsigned intWidth = 32;

CType::CType(Translator &t, Type type)
    : width(t.widthOf(type)), format(t.formatOf(type)),
      isUnsigned(width == 1 || type.isUnsignedInteger() ||
                 isa<IndexType, emitc::SizeTType>(type)) {
  if (isa<ShapedType, emitc::PointerType>(type))
    t.unsupported("a C operator on an operand that is no number");
}

CType CType::promoted() const {
  CType type = *this;
  if (!isFloat() && width < intWidth) {
    type.width = intWidth;
    type.isUnsigned = false;
  }
  return type;
}

CType CType::commonWith(const CType &other) const {
  auto rank = [](const CType &type) {
    return std::tuple(type.isFloat(), type.width, type.isUnsigned);
  };
  return rank(promoted()) < rank(other.promoted()) ? other.promoted()
                                                   : promoted();
}

Scalar CNumber::isTrue() const {
  core::Emitter &e = *bits.emitter;
  return ~(type.isFloat() ? e.compareFloats(type.format, core::Equal, bits,
                                            e.floatConstant(type.format, 0))
                          : e.isZero(bits));
}

Scalar CNumber::convertedTo(const CType &other) const {
  core::Emitter &e = *bits.emitter;
  if (other.width == 1)
    return isTrue();
  if (type.isFloat() && other.isFloat())
    return type.format == other.format
               ? bits
               : convertFloat(e, {type.format}, other.format, bits);
  if (type.isFloat())
    return e.convert(other.isUnsigned ? Op::FToUI : Op::FToSI, {type.format},
                     bits, other.width);
  if (other.isFloat())
    return e.convert(type.isUnsigned ? Op::UIToF : Op::SIToF, {other.format},
                     bits, other.width);
  return type.isUnsigned ? e.zext(bits, other.width)
                         : e.sext(bits, other.width);
}

static void bindCNumber(Translator &t, Operation *op, const CNumber &number) {
  Value result = op->getResult(0);
  t.bind(result, number.convertedTo(CType(t, result.getType())));
}

namespace {
/// What an operator does on signed integers, on unsigned ones and on floats.
struct COperator {
  StringRef name;
  Op onSigned, onUnsigned;
  std::optional<Op> onFloats;
};
} // namespace

/// An overflow of signed integers gives poison, which is as undefined where it
/// is used.
static void applyCOperator(Translator &t, Operation *op,
                           const COperator &kind) {
  CNumber a(t, op->getOperand(0)), b(t, op->getOperand(1));
  bool shifts = kind.onUnsigned == Op::Shl || kind.onUnsigned == Op::LShr;
  CType type = shifts ? a.type.promoted() : a.type.commonWith(b.type);
  if (t.module.failure || (type.isFloat() && !kind.onFloats))
    return;
  Scalar x = a.convertedTo(type), y = b.convertedTo(type);
  if (type.isFloat())
    return bindCNumber(
        t, op, {floatOp(t, *kind.onFloats, type.format, {}, {x, y}), type});
  Scalar result =
      integerOp(t, type.isUnsigned ? kind.onUnsigned : kind.onSigned, x, y,
                {.noSignedWrap = !type.isUnsigned && !shifts});
  bindCNumber(t, op, {result, type});
}

static void compareCNumbers(Translator &t, emitc::CmpOp op) {
  using namespace core;
  CNumber a(t, op.getLhs()), b(t, op.getRhs());
  CType type = a.type.commonWith(b.type);
  // In the order of CmpPredicate, but for `<=>`.
  constexpr unsigned orderings[] = {Equal,   Less | Greater | Unordered,
                                    Less,    Less | Equal,
                                    Greater, Greater | Equal};
  auto predicate = static_cast<size_t>(op.getPredicate());
  if (t.module.failure || predicate >= std::size(orderings))
    return;
  Scalar x = a.convertedTo(type), y = b.convertedTo(type);
  using Integers = arith::CmpIPredicate;
  constexpr Integers onSigned[] = {Integers::eq,  Integers::ne,  Integers::slt,
                                   Integers::sle, Integers::sgt, Integers::sge},
                     onUnsigned[] = {Integers::eq,  Integers::ne,
                                     Integers::ult, Integers::ule,
                                     Integers::ugt, Integers::uge};
  Scalar holds =
      type.isFloat()
          ? t.compareFloats(type.format, orderings[predicate], x, y)
          : compareIntegers(
                t, (type.isUnsigned ? onUnsigned : onSigned)[predicate], x, y);
  bindCNumber(t, op, {holds, CType(t, IntegerType::get(op.getContext(), 1))});
}

static void addUnaryCOperator(SemanticsTable &table, StringRef name,
                              Scalar (*rule)(Translator &, const CNumber &)) {
  table.op(name, [rule](Translator &t, Operation *op) {
    CNumber a(t, op->getOperand(0));
    CType type = a.type.promoted();
    if (!t.module.failure)
      bindCNumber(t, op, {rule(t, {a.convertedTo(type), type}), type});
  });
}

static void addCLogic(SemanticsTable &table) {
  // The second operand counts only if the first does not decide.
  auto truth = [](Translator &t, Operation *op, unsigned operand) {
    return CNumber(t, op->getOperand(operand)).isTrue();
  };
  table.op("emitc.logical_and", [=](Translator &t, Operation *op) {
    Scalar first = truth(t, op, 0);
    t.bind(op->getResult(0),
           t.select(first, truth(t, op, 1), t.boolean(false)));
  });
  table.op("emitc.logical_or", [=](Translator &t, Operation *op) {
    Scalar first = truth(t, op, 0);
    t.bind(op->getResult(0), t.select(first, t.boolean(true), truth(t, op, 1)));
  });
  table.op("emitc.logical_not", [=](Translator &t, Operation *op) {
    t.bind(op->getResult(0), ~truth(t, op, 0));
  });
  table.op<emitc::ConditionalOp>([](Translator &t, emitc::ConditionalOp op) {
    CNumber yes(t, op.getTrueValue()), no(t, op.getFalseValue());
    if (!t.module.failure)
      t.bind(op, t.select(t.scalar(op.getCondition()), yes.bits, no.bits));
  });
}

void addEmitCOperators(SemanticsTable &table) {
  for (COperator kind : std::initializer_list<COperator>{
           {"emitc.add", Op::Add, Op::Add, Op::FAdd},
           {"emitc.sub", Op::Sub, Op::Sub, Op::FSub},
           {"emitc.mul", Op::Mul, Op::Mul, Op::FMul},
           {"emitc.div", Op::SDiv, Op::UDiv, Op::FDiv},
           {"emitc.rem", Op::SRem, Op::URem},
           {"emitc.bitwise_and", Op::And, Op::And},
           {"emitc.bitwise_or", Op::Or, Op::Or},
           {"emitc.bitwise_xor", Op::Xor, Op::Xor},
           {"emitc.bitwise_left_shift", Op::Shl, Op::Shl},
           {"emitc.bitwise_right_shift", Op::AShr, Op::LShr}})
    table.op(kind.name, [kind](Translator &t, Operation *op) {
      applyCOperator(t, op, kind);
    });
  table.op<emitc::CmpOp>(compareCNumbers);
  table.op<emitc::CastOp>([](Translator &t, emitc::CastOp op) {
    CNumber number(t, op.getSource());
    if (!t.module.failure)
      bindCNumber(t, op, number);
  });
  using N = const CNumber &;
  addUnaryCOperator(table, "emitc.unary_plus",
                    [](Translator &, N a) { return a.bits; });
  addUnaryCOperator(table, "emitc.bitwise_not",
                    [](Translator &, N a) { return ~a.bits; });
  addUnaryCOperator(table, "emitc.unary_minus", [](Translator &t, N a) {
    return a.type.isFloat()
               ? t.applyFloat(Op::FNeg, {a.type.format}, a.bits)
               : integerOp(t, Op::Sub, t.constant(a.type.width, 0), a.bits,
                           {.noSignedWrap = !a.type.isUnsigned});
  });
  addCLogic(table);
}

} // namespace assay
