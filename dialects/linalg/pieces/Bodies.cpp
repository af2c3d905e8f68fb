#include "dialects/linalg/pieces/Bodies.h"

#include "dialects/linalg/pieces/TensorProgram.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;
using namespace mlir;

Value assay::convertScalar(ProgramBuilder &b, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (from.isIndex()) {
    Type integer = isa<FloatType>(type) ? b.ops.getI32Type() : type;
    return convertScalar(b, b.compute("arith.index_cast", value, integer),
                         type);
  }
  bool widens = from.getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth();
  if (isa<FloatType>(from))
    return b.compute(widens ? "arith.extf" : "arith.truncf", value, type);
  if (isa<FloatType>(type))
    return b.compute("arith.sitofp", value, type);
  return b.compute(widens ? b.choices.pick({"arith.extsi", "arith.extui"})
                          : "arith.trunci",
                   value, type);
}

Value assay::mixScalars(ProgramBuilder &b, ValueRange terms, Type type) {
  if (terms.empty())
    return b.value(type);
  Value mixed = convertScalar(b, terms.front(), type);
  for (Value next : terms.drop_front()) {
    Value term = convertScalar(b, next, type);
    if (isa<FloatType>(type)) {
      mixed =
          b.compute(b.choices.pick({"arith.subf", "arith.mulf", "arith.addf"}),
                    {mixed, term}, type);
      continue;
    }
    if (b.choices.chance(30))
      mixed = b.binary(IntegerOp::Mul, mixed, 5);
    mixed = b.binary(b.choices.pick({IntegerOp::Sub, IntegerOp::Add,
                                     IntegerOp::Mul, IntegerOp::Xor}),
                     mixed, term);
  }
  return mixed;
}

static Value accumulateInOrder(ProgramBuilder &b, Value accumulator,
                               Value term) {
  Type type = term.getType();
  if (type.isInteger() && b.choices.chance(20)) {
    Value wins = b.create<arith::CmpIOp>(
        b.choices.pick({arith::CmpIPredicate::sgt, arith::CmpIPredicate::ule,
                        arith::CmpIPredicate::ne}),
        term, accumulator);
    return b.vocabulary.select(b, wins, term, accumulator);
  }
  if (b.choices.chance(50))
    return b.compute(isa<FloatType>(type) ? "arith.subf" : "arith.subi",
                     {term, accumulator}, type);
  // The accumulator feeds the term as well as the combiner.
  if (b.choices.chance(50))
    term = mixScalars(b, {term, accumulator}, type);
  else
    accumulator = mixScalars(b, {accumulator, term}, type);
  return b.compute(isa<FloatType>(type) ? "arith.addf" : "arith.addi",
                   {accumulator, term}, type);
}

Value assay::accumulate(ProgramBuilder &b, const TensorTraits &traits,
                        Value accumulator, Value term, unsigned numLoops) {
  if (numLoops == 1 && traits.orderedReductions && b.choices.chance(60))
    return accumulateInOrder(b, accumulator, term);
  Type type = term.getType();
  StringRef name = isa<FloatType>(type) ? "arith.addf" : "arith.addi";
  if (b.choices.chance(50))
    name =
        isa<FloatType>(type)
            ? b.choices.pick({"arith.mulf", "arith.maximumf", "arith.minimumf",
                              "arith.maxnumf", "arith.minnumf"})
            : b.choices.pick({"arith.muli", "arith.xori", "arith.andi",
                              "arith.ori", "arith.maxsi", "arith.minsi",
                              "arith.maxui", "arith.minui"});
  if (b.choices.chance(40))
    std::swap(accumulator, term);
  Value next = b.compute(name, {accumulator, term}, type);
  if (numLoops == 1 && traits.overflowFlags &&
      isa<arith::AddIOp, arith::MulIOp>(next.getDefiningOp()))
    next.getDefiningOp()->setAttr(
        "overflowFlags",
        arith::IntegerOverflowFlagsAttr::get(
            b.context(), b.choices.pick({arith::IntegerOverflowFlags::nsw,
                                         arith::IntegerOverflowFlags::nuw})));
  return next;
}
