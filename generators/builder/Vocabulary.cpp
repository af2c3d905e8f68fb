#include "generators/builder/Vocabulary.h"

#include "generators/builder/Literals.h"
#include "generators/builder/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

Type Vocabulary::indexType(ProgramBuilder &b) const {
  return b.ops.getIndexType();
}

Value Vocabulary::make(ProgramBuilder &b, Type type) const {
  TypedAttr literal = drawLiteral(b.choices, type);
  return literal ? constant(b, literal) : Value();
}

/// A longer vector is folded by a few vector ops, and not lane by lane.
static constexpr int64_t maxExtractedLanes = 4;

/// A sum in which each lane has an odd weight of its own.
static Value weighLanes(ProgramBuilder &b, Value lanes) {
  auto type = cast<VectorType>(lanes.getType());
  if (type.getRank() > 1) {
    type = VectorType::get(type.getNumElements(), type.getElementType());
    lanes = b.create<vector::ShapeCastOp>(type, lanes);
  }
  if (isa<FloatType>(type.getElementType()))
    lanes = b.create<arith::BitcastOp>(
        type.clone(b.ops.getIntegerType(integerWidth(type))), lanes);
  type = type.clone(b.ops.getI64Type());
  SmallVector<uint64_t> weights{1};
  while (std::ssize(weights) < type.getNumElements())
    weights.push_back(weights.back() * 33);
  lanes = b.vocabulary.resize(b, lanes, type);
  Value factors =
      b.vocabulary.constant(b, DenseElementsAttr::get(type, ArrayRef(weights)));
  return b.create<vector::ReductionOp>(
      vector::CombiningKind::ADD, b.binary(IntegerOp::Mul, lanes, factors));
}

Value Vocabulary::toWord(ProgramBuilder &b, Value value) const {
  Type type = value.getType();
  if (auto vectorType = dyn_cast<VectorType>(type)) {
    if (vectorType.getNumElements() > maxExtractedLanes)
      return toWord(b, weighLanes(b, value));
    SmallVector<int64_t> strides = computeStrides(vectorType.getShape());
    Value word;
    for (int64_t lane = 0; lane < vectorType.getNumElements(); ++lane)
      word = b.mix(word, toWord(b, b.create<vector::ExtractOp>(
                                       value, delinearize(lane, strides))));
    return word;
  }
  if (isa<FloatType>(type))
    return b.integerToWord(b.create<arith::BitcastOp>(
        b.ops.getIntegerType(type.getIntOrFloatBitWidth()), value));
  return type.isSignlessIntOrIndex() ? b.integerToWord(value) : Value();
}

Value Vocabulary::constant(ProgramBuilder &b, TypedAttr value) const {
  return b.create<arith::ConstantOp>(value.getType(), value);
}

Value Vocabulary::binary(ProgramBuilder &b, IntegerOp op, Value left,
                         Value right) const {
  static constexpr StringLiteral names[] = {
      "arith.addi", "arith.subi", "arith.muli",  "arith.andi",
      "arith.ori",  "arith.xori", "arith.remui", "arith.shrui"};
  return b.compute(names[static_cast<unsigned>(op)], {left, right},
                   left.getType());
}

Value Vocabulary::compare(ProgramBuilder &b, Comparison comparison, Value left,
                          Value right) const {
  return b.create<arith::CmpIOp>(static_cast<arith::CmpIPredicate>(comparison),
                                 left, right);
}

Value Vocabulary::select(ProgramBuilder &b, Value condition, Value ifTrue,
                         Value ifFalse) const {
  return b.create<arith::SelectOp>(ifTrue.getType(), condition, ifTrue,
                                   ifFalse);
}

Value Vocabulary::resize(ProgramBuilder &b, Value value, Type type) const {
  Type from = value.getType();
  if (from == type)
    return value;
  if (getElementTypeOrSelf(from).isIndex() ||
      getElementTypeOrSelf(type).isIndex())
    return b.create<arith::IndexCastUIOp>(type, value);
  return b.compute(integerWidth(from) < integerWidth(type) ? "arith.extui"
                                                           : "arith.trunci",
                   value, type);
}

void Vocabulary::branch(ProgramBuilder &b, const BranchEdge &edge) const {
  b.create<cf::BranchOp>(edge.block, edge.operands);
}

void Vocabulary::branchIf(ProgramBuilder &b, Value condition,
                          const BranchEdge &ifTrue,
                          const BranchEdge &ifFalse) const {
  b.create<cf::CondBranchOp>(condition, ifTrue.block, ifTrue.operands,
                             ifFalse.block, ifFalse.operands);
}

void Vocabulary::branchOn(ProgramBuilder &b, Value flag,
                          const BranchEdge &otherwise, ArrayRef<APInt> values,
                          BlockRange blocks,
                          ArrayRef<ValueRange> operands) const {
  b.create<cf::SwitchOp>(flag, otherwise.block, otherwise.operands, values,
                         blocks, operands);
}

SmallVector<Type> Vocabulary::returns(ProgramBuilder &b,
                                      ValueRange values) const {
  b.create<func::ReturnOp>(values);
  return llvm::to_vector(values.getTypes());
}

Operation *Vocabulary::function(ProgramBuilder &b, StringRef name,
                                TypeRange arguments, TypeRange results,
                                bool isPublic) const {
  auto made =
      b.create<func::FuncOp>(name, b.ops.getFunctionType(arguments, results));
  if (!isPublic)
    made.setPrivate();
  return made;
}

ValueRange Vocabulary::call(ProgramBuilder &b, Operation *callee,
                            ValueRange arguments) const {
  return b.create<func::CallOp>(cast<func::FuncOp>(callee), arguments)
      .getResults();
}

const Vocabulary &assay::standardVocabulary() {
  static const Vocabulary vocabulary;
  return vocabulary;
}
