// The `llvm` dialect's access to the members of structs, arrays and vectors.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Types.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

/// How many parts of `type` lie before the member at `position`.
static size_t firstPartOf(Translator &t, Type type,
                          ArrayRef<int64_t> position) {
  size_t first = 0;
  for (int64_t index : position) {
    if (isa<LLVM::LLVMArrayType>(type))
      first += index * t.info(memberType(type, 0)).parts.size();
    else
      for (int64_t field = 0; field < index; ++field)
        first += t.info(memberType(type, field)).parts.size();
    type = memberType(type, index);
  }
  return first;
}

/// Whether the unsigned `position` is `lane`, however narrow it is.
static Scalar isLane(Translator &t, Scalar position, unsigned lane) {
  if (!llvm::isUIntN(std::min(position.width, 64U), lane))
    return t.boolean(false);
  return t.eq(position, t.constant(position.width, lane));
}

static void translateExtractElement(Translator &t, LLVM::ExtractElementOp op) {
  Scalars vector = t.parts(op.getVector());
  Scalar position = t.scalar(op.getPosition());
  unsigned lanes = numLanes(op.getVector().getType());
  if (const APInt *known = t.constantOf(position); known && known->ult(lanes))
    return t.bind(op, laneOf(vector, lanes, known->getZExtValue()));
  Scalars result = t.poisonOf(op.getType());
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Scalars others = std::exchange(result, {});
    appendSelected(result, isLane(t, position, lane),
                   laneOf(vector, lanes, lane), others);
  }
  t.bind(op, result);
}

static void translateInsertElement(Translator &t, LLVM::InsertElementOp op) {
  Scalars vector = t.parts(op.getVector()), value = t.parts(op.getValue());
  Scalar position = t.scalar(op.getPosition()), isInside = t.boolean(false);
  unsigned lanes = numLanes(op.getType());
  Scalars result;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Scalar isHere = isLane(t, position, lane);
    isInside = isInside | isHere;
    appendSelected(result, isHere, value, laneOf(vector, lanes, lane));
  }
  for (Scalar &part : result)
    part = t.poisonIf(~isInside, part);
  t.bind(op, result);
}

static void translateShuffle(Translator &t, LLVM::ShuffleVectorOp op) {
  Scalars both = t.parts(op->getOperands()), result;
  int32_t lanes = 2 * numLanes(op.getV1().getType());
  for (int32_t lane : op.getMask()) {
    if (lane >= lanes)
      return t.invalid("llvm.shufflevector names a lane that does not exist");
    if (lane < 0)
      result.append(t.poisonOf(op.getType().getElementType()));
    else
      llvm::append_range(result, laneOf(both, lanes, lane));
  }
  t.bind(op, result);
}

void llvmir::addAggregates(SemanticsTable &table) {
  table.op<LLVM::ExtractValueOp>([](Translator &t, LLVM::ExtractValueOp op) {
    Scalars parts = t.parts(op.getContainer());
    size_t first =
        firstPartOf(t, op.getContainer().getType(), op.getPosition());
    t.bind(op, ArrayRef(parts).slice(first, t.info(op.getType()).parts.size()));
  });
  table.op<LLVM::InsertValueOp>([](Translator &t, LLVM::InsertValueOp op) {
    Scalars parts = t.parts(op.getContainer());
    llvm::copy(t.parts(op.getValue()),
               parts.begin() + firstPartOf(t, op.getType(), op.getPosition()));
    t.bind(op, parts);
  });
  table.op<LLVM::ExtractElementOp>(translateExtractElement);
  table.op<LLVM::InsertElementOp>(translateInsertElement);
  table.op<LLVM::ShuffleVectorOp>(translateShuffle);
}
