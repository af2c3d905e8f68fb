// The emitter's values: constants, and the pure ops with their folding.

#include "oracles/ir/Emitter.h"

#include "oracles/ir/Evaluate.h"

#include "llvm/ADT/DenseSet.h"

using namespace assay::core;
using llvm::APInt;
using llvm::ArrayRef;

Emitter::Emitter(Program &program, unsigned index)
    : program(program), function(program.functions[index]) {
  function.body.reserve(64);
  function.widths.reserve(64);
  constantIndices.reserve(64);
  // No op names register 0 as an operand that it uses, so it is not shared.
  function.constants.emplace_back(variable(1).reg, APInt(1, 0));
}

Scalar Emitter::appendWithResult(Instruction instruction) {
  Scalar result = variable(instruction.width);
  instruction.dst = result.reg;
  append(instruction);
  return result;
}

Scalar Emitter::variable(unsigned width) {
  constantIndices.push_back(-1);
  return {this, function.addRegister(width), width};
}

Scalar Emitter::constant(const APInt &value) {
  unsigned width = value.getBitWidth();
  Reg *shared = nullptr;
  if (value.getActiveBits() <= 64) {
    shared = &narrowConstants[{width, value.getZExtValue()}];
    if (*shared)
      return {this, *shared, width};
  }
  Scalar result = variable(width);
  constantIndices.back() = function.constants.size();
  function.constants.emplace_back(result.reg, value);
  if (shared)
    *shared = result.reg;
  return result;
}

Scalar Emitter::constant(unsigned width, int64_t value) {
  return constant(
      APInt(width, value, /*isSigned=*/true, /*implicitTrunc=*/true));
}

Scalar Emitter::floatConstant(Format format, double value) {
  if (isStorageFormat(format))
    return convert(Op::FConvert, {formatF64}, floatConstant(formatF64, value),
                   llvm::APFloat::getSizeInBits(semanticsOf(format)),
                   Conversion{format}.imm());
  llvm::APFloat number(value);
  bool losesInfo = false;
  number.convert(semanticsOf(format), llvm::APFloat::rmNearestTiesToEven,
                 &losesInfo);
  return constant(number.bitcastToAPInt());
}

Scalar Emitter::poison(unsigned width) {
  return poisonIf(boolean(true), constant(width, 0));
}

Scalar Emitter::unspecified(unsigned width) {
  return produce(Op::Unspecified, width);
}

const APInt *Emitter::constantOf(Scalar value) const {
  int32_t index = constantIndices[value.reg];
  return index < 0 ? nullptr : &function.constants[index].second;
}

std::optional<int64_t> Emitter::knownInt(Scalar value) const {
  const APInt *known = constantOf(value);
  return known ? known->trySExtValue() : std::nullopt;
}

Scalar Emitter::appendPure(Op op, unsigned width, Scalar a, Scalar b, Scalar c,
                           uint64_t imm) {
  Instruction instruction{op, Format::Integer, 0,     width, a.width,
                          0,  a.reg,           b.reg, c.reg, imm};
  const APInt *x = constantOf(a);
  const APInt *y = b ? constantOf(b) : x, *z = c ? constantOf(c) : x;
  if (x && y && z && op != Op::Mix && op != Op::PoisonIf)
    return constant(evaluateBits(instruction, *x, *y, *z));
  return appendWithResult(instruction);
}

/// Only identities fold: `x * 0` is poison where x is.
Scalar Emitter::simplify(Op op, Scalar a, Scalar b) {
  auto isIdentity = [&](Scalar operand, bool isOnRight) {
    const APInt *value = constantOf(operand);
    if (!value)
      return false;
    switch (op) {
    case Op::Add:
    case Op::Or:
    case Op::Xor:
      return value->isZero();
    case Op::Sub:
    case Op::Shl:
    case Op::LShr:
    case Op::AShr:
      return isOnRight && value->isZero();
    case Op::Mul:
      return value->isOne();
    case Op::UDiv:
    case Op::SDiv:
      return isOnRight && value->isOne();
    case Op::And:
      return value->isAllOnes();
    default:
      return false;
    }
  };
  if (isIdentity(b, true))
    return a;
  return isIdentity(a, false) ? b : Scalar();
}

Scalar Emitter::apply(Op op, Scalar a, Scalar b, Scalar c) {
  if (b && b.width != a.width && op != Op::PowMod) {
    // The executors rely on equal widths, so a faulty rule must stop here.
    giveUpIf(boolean(true), "the semantics of this op mix two widths");
    b = constant(a.width, 0);
  }
  if (Scalar simpler = b ? simplify(op, a, b) : Scalar())
    return simpler;
  return appendPure(op, isTest(op) ? 1 : a.width, a, b, c);
}

Scalar Emitter::isSignedMin(Scalar a) {
  return eq(a, constant(APInt::getSignMask(a.width)));
}

Scalar Emitter::floorDiv(Scalar a, Scalar b) {
  Scalar remainder = apply(Op::SRem, a, b);
  Scalar roundedUp = knownInt(b).value_or(0) > 0
                         ? isNegative(remainder)
                         : ~isZero(remainder) & isNegative(remainder ^ b);
  return apply(Op::SDiv, a, b) - zext(roundedUp, a.width);
}

Scalar Emitter::ceilDiv(Scalar a, Scalar b) {
  Scalar remainder = apply(Op::SRem, a, b);
  Scalar roundedDown = knownInt(b).value_or(0) > 0
                           ? slt(constant(a.width, 0), remainder)
                           : ~isZero(remainder) & ~isNegative(remainder ^ b);
  return apply(Op::SDiv, a, b) + zext(roundedDown, a.width);
}

Scalar Emitter::select(Scalar condition, Scalar ifTrue, Scalar ifFalse) {
  if (const APInt *known = constantOf(condition))
    return known->isZero() ? ifFalse : ifTrue;
  return appendPure(Op::Select, ifTrue.width, condition, ifTrue, ifFalse);
}

Scalar Emitter::zext(Scalar a, unsigned width) {
  return width <= a.width ? extract(a, 0, width)
                          : appendPure(Op::ZExt, width, a);
}

Scalar Emitter::sext(Scalar a, unsigned width) {
  return width <= a.width ? extract(a, 0, width)
                          : appendPure(Op::SExt, width, a);
}

Scalar Emitter::extract(Scalar a, unsigned lowBit, unsigned width) {
  return width == a.width ? a
                          : appendPure(Op::Extract, width, a, {}, {}, lowBit);
}

Scalar Emitter::concat(Scalar high, Scalar low) {
  return appendPure(Op::Concat, high.width + low.width, high, low);
}

Scalar Emitter::poisonIf(Scalar condition, Scalar value) {
  if (knownInt(condition) == 0)
    return value;
  return appendPure(Op::PoisonIf, value.width, value, condition);
}

Scalar Emitter::mix(uint64_t name, unsigned width, Scalar a, Scalar b) {
  return appendPure(Op::Mix, width, a, b, {}, name);
}

Scalar Emitter::mixFreely(uint64_t name, unsigned width, Scalar a, Scalar b) {
  Scalar result = mix(name, width, a, b);
  function.body.back().flags = 1;
  return result;
}

void Emitter::noteFreedoms(Op op, uint16_t flags) {
  uint16_t ofRing = Reassociate | Contract;
  uint16_t possible = op == Op::FDiv ? AnyLoosening
                      : op == Op::FSqrt || op == Op::FLibm
                          ? ofRing | Approximate
                      : op <= Op::FFma     ? ofRing
                      : op == Op::FConvert ? Contract
                                           : 0;
  program.hasLooseFloats |= (flags & AnyLoosening) != 0;
  program.grantedFreedoms |= flags & AnyLoosening;
  program.statedFreedoms |= flags >> 8;
  program.withheldFreedoms |= possible & ~flags;
}

Scalar Emitter::applyFloat(Op op, FloatMode mode, ArrayRef<Scalar> operands,
                           uint64_t imm) {
  auto reg = [&](size_t index) {
    return index < operands.size() ? operands[index].reg : 0;
  };
  noteFreedoms(op, mode.flags);
  unsigned width = operands[0].width;
  return appendWithResult({op, mode.format, mode.flags,
                           op == Op::FCompare ? 1 : width, width, 0, reg(0),
                           reg(1), reg(2), imm});
}

Scalar Emitter::convert(Op op, FloatMode mode, Scalar a, unsigned width,
                        uint64_t imm) {
  noteFreedoms(op, mode.flags);
  return appendWithResult(
      {op, mode.format, mode.flags, width, a.width, 0, a.reg, 0, 0, imm});
}

Scalar Emitter::copy(Scalar value) {
  Scalar result = variable(value.width);
  assign(result, value);
  return result;
}

Scalars Emitter::copy(ArrayRef<Scalar> values) {
  Scalars results;
  for (Scalar value : values)
    results.push_back(copy(value));
  return results;
}

void Emitter::assign(Scalar variable, Scalar value) {
  if (variable.width != value.width)
    return giveUpIf(boolean(true), "a value does not have its type's width");
  if (variable.reg != value.reg)
    append({Op::Move, Format::Integer, 0, value.width, value.width,
            variable.reg, value.reg});
}

void Emitter::assign(ArrayRef<Scalar> variables, ArrayRef<Scalar> values) {
  if (variables.size() != values.size())
    return giveUpIf(boolean(true), "values do not have their types' parts");
  // A value that an earlier assignment would overwrite is saved first.
  llvm::SmallDenseSet<Reg, 16> overwritten;
  Scalars saved(values);
  for (auto [variable, value] : llvm::zip(variables, saved)) {
    bool isKept = variable.reg == value.reg;
    if (overwritten.contains(value.reg))
      value = copy(value);
    if (!isKept)
      overwritten.insert(variable.reg);
  }
  for (auto [variable, value] : llvm::zip(variables, saved))
    assign(variable, value);
}
