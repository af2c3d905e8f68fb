// The `llvm` dialect's integer and float instructions, and its numeric casts.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/arith/semantics/Integers.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Representation.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

static IntegerFlags integerFlagsOf(Operation *op) {
  IntegerFlags flags;
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    flags.noSignedWrap = wraps.hasNoSignedWrap();
    flags.noUnsignedWrap = wraps.hasNoUnsignedWrap();
  } else if (auto exact = dyn_cast<LLVM::ExactFlagInterface>(op)) {
    flags.isExact = exact.getIsExact();
  }
  return flags;
}

/// `a`, or poison if it is negative and `op` has the flag `nneg`.
static Scalar unlessNegative(Translator &t, Operation *op, Scalar a) {
  return cast<LLVM::NonNegFlagInterface>(op).getNonNeg()
             ? t.poisonIf(t.isNegative(a), a)
             : a;
}

static unsigned resultWidthOf(Translator &t, Operation *op) {
  return t.widthOf(op->getResult(0).getType());
}

static void addIntegerInstructions(SemanticsTable &table) {
  using core::Op;
  addIntegerOps(table,
                {{"llvm.add", Op::Add},
                 {"llvm.sub", Op::Sub},
                 {"llvm.mul", Op::Mul},
                 {"llvm.udiv", Op::UDiv},
                 {"llvm.sdiv", Op::SDiv},
                 {"llvm.urem", Op::URem},
                 {"llvm.srem", Op::SRem},
                 {"llvm.and", Op::And},
                 {"llvm.xor", Op::Xor},
                 {"llvm.shl", Op::Shl},
                 {"llvm.lshr", Op::LShr},
                 {"llvm.ashr", Op::AShr}},
                integerFlagsOf);
  table.binary("llvm.or", [](Translator &t, Operation *op, Scalar a, Scalar b) {
    return cast<LLVM::OrOp>(op).getIsDisjoint()
               ? t.poisonIf(~t.isZero(a & b), a | b)
               : a | b;
  });
  table.unary("llvm.trunc", [](Translator &t, Operation *op, Scalar a) {
    unsigned width = resultWidthOf(t, op);
    if (width >= a.width || numLanes(op->getOperand(0).getType()) !=
                                numLanes(op->getResult(0).getType())) {
      t.invalid("llvm.trunc does not narrow its operand");
      return t.poison(width);
    }
    return truncate(t, a, width, integerFlagsOf(op));
  });
  table.unary("llvm.zext", [](Translator &t, Operation *op, Scalar a) {
    return t.zext(unlessNegative(t, op, a), resultWidthOf(t, op));
  });
  table.unary("llvm.sext", [](Translator &t, Operation *op, Scalar a) {
    return t.sext(a, resultWidthOf(t, op));
  });
}

static void addFloatInstructions(SemanticsTable &table) {
  using core::Op;
  table.binary("llvm.fcmp", [](Translator &t, Operation *op, Scalar a,
                               Scalar b) {
    // The two dialects number their predicates alike.
    auto predicate = static_cast<arith::CmpFPredicate>(
        cast<LLVM::FCmpOp>(op).getPredicate());
    return compareFloats(t, predicate, t.formatOf(op->getOperand(0).getType()),
                         fastMathOf(op), a, b);
  });
  auto convert = [](Translator &t, Operation *op, Op kind, Scalar a) {
    core::Format from = t.formatOf(op->getOperand(0).getType());
    core::Format to = t.formatOf(op->getResult(0).getType());
    if (kind == Op::FConvert)
      return convertFloat(t, {from}, to, a);
    return t.convert(kind, {from == core::Format::Integer ? to : from}, a,
                     resultWidthOf(t, op));
  };
  static constexpr std::pair<StringLiteral, Op> conversions[] = {
      {"llvm.sitofp", Op::SIToF},   {"llvm.uitofp", Op::UIToF},
      {"llvm.fptosi", Op::FToSI},   {"llvm.fptoui", Op::FToUI},
      {"llvm.fpext", Op::FConvert}, {"llvm.fptrunc", Op::FConvert}};
  for (auto [name, kind] : conversions)
    table.unary(name, [=](Translator &t, Operation *op, Scalar a) {
      return convert(t, op, kind,
                     kind == Op::UIToF ? unlessNegative(t, op, a) : a);
    });
  addFloatOp(table, "llvm.fadd", Op::FAdd);
  addFloatOp(table, "llvm.fsub", Op::FSub);
  addFloatOp(table, "llvm.fmul", Op::FMul);
  addFloatOp(table, "llvm.fdiv", Op::FDiv);
  addFloatOp(table, "llvm.frem", Op::FRem);
  addFloatOp(table, "llvm.fneg", Op::FNeg);
}

static void translateLLVMBitcast(Translator &t, LLVM::BitcastOp op) {
  Representation bits(t, op);
  Type from = op.getArg().getType(), to = op.getType();
  if (bits.layout.bitsOf(from) != bits.layout.bitsOf(to))
    return t.invalid("llvm.bitcast from " + debugString(from) + " to " +
                     debugString(to) + " changes the size");
  Scalars parts = t.parts(op.getArg());
  if (isa<LLVM::LLVMPointerType>(getElementTypeOrSelf(from)))
    return t.bind(op, parts);
  t.bind(op, bits.regroup(parts, t.widthOf(to)));
}

static void translateLLVMSelect(Translator &t, LLVM::SelectOp op) {
  Scalars conditions = t.parts(op.getCondition()), results;
  Scalars ifTrue = t.parts(op.getTrueValue());
  Scalars ifFalse = t.parts(op.getFalseValue());
  unsigned lanes = conditions.size();
  if (lanes != 1 && lanes != numLanes(op.getType()))
    return t.invalid("llvm.select has a condition of another shape");
  for (auto [lane, condition] : llvm::enumerate(conditions))
    appendSelected(results, condition, laneOf(ifTrue, lanes, lane),
                   laneOf(ifFalse, lanes, lane));
  bindUnderFlags(t, op, results);
}

void llvmir::addArithmetic(SemanticsTable &table) {
  addIntegerInstructions(table);
  addFloatInstructions(table);
  table.op<LLVM::BitcastOp>(translateLLVMBitcast);
  table.op<LLVM::SelectOp>(translateLLVMSelect);
  table.op<LLVM::FreezeOp>([](Translator &t, LLVM::FreezeOp op) {
    Scalars parts = t.parts(op.getVal());
    for (Scalar &part : parts)
      part = t.apply(core::Op::Freeze, part);
    t.bind(op, parts);
  });
}
