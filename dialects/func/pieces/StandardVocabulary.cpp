#include "dialects/func/pieces/StandardVocabulary.h"

#include "dialects/func/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace assay;
using namespace mlir;

StandardVocabulary::StandardVocabulary(ProgramBuilder &b) : Vocabulary(b) {
  b.context()->getOrLoadDialect<arith::ArithDialect>();
}

Type StandardVocabulary::indexType() { return b.ops.getIndexType(); }

Value StandardVocabulary::make(Type type) {
  TypedAttr literal = drawLiteral(b.choices, type);
  return literal ? constant(literal) : Value();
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
  lanes = b.vocabulary->convert(lanes, type);
  Value factors =
      b.vocabulary->constant(DenseElementsAttr::get(type, ArrayRef(weights)));
  return b.create<vector::ReductionOp>(
      vector::CombiningKind::ADD, b.binary(IntegerOp::Mul, lanes, factors));
}

SmallVector<Value> StandardVocabulary::partsOf(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type)
    return {};
  if (type.getNumElements() > maxExtractedLanes)
    return {weighLanes(b, value)};
  SmallVector<Value> lanes;
  for (int64_t lane : llvm::seq(type.getNumElements()))
    lanes.push_back(b.create<vector::ExtractOp>(
        value, delinearize(lane, computeStrides(type.getShape()))));
  return lanes;
}

Value StandardVocabulary::poison(Type type) {
  return b.compute("ub.poison", {}, type);
}

Value StandardVocabulary::constant(TypedAttr value) {
  return b.create<arith::ConstantOp>(value.getType(), value);
}

Value StandardVocabulary::binary(IntegerOp op, Value left, Value right) {
  static constexpr StringLiteral names[] = {
      "arith.addi", "arith.subi", "arith.muli",  "arith.andi",
      "arith.ori",  "arith.xori", "arith.remui", "arith.shrui"};
  return b.compute(names[static_cast<unsigned>(op)], {left, right},
                   left.getType());
}

Value StandardVocabulary::compare(Comparison comparison, Value left,
                                  Value right) {
  return b.create<arith::CmpIOp>(static_cast<arith::CmpIPredicate>(comparison),
                                 left, right);
}

Value StandardVocabulary::select(Value condition, Value ifTrue, Value ifFalse) {
  return b.create<arith::SelectOp>(ifTrue.getType(), condition, ifTrue,
                                   ifFalse);
}

Value StandardVocabulary::convert(Value value, Type type, bool isSigned) {
  Type from = value.getType();
  if (from == type)
    return value;
  bool widens = integerWidth(from) < integerWidth(type);
  StringRef name;
  if (laneOf(from).isIndex() || laneOf(type).isIndex()) {
    if (holdsFloats(from) || holdsFloats(type))
      return convert(
          convert(value, withElement(type, b.ops.getI32Type()), isSigned), type,
          isSigned);
    name = isSigned ? "arith.index_cast" : "arith.index_castui";
  } else if (holdsFloats(from) && holdsFloats(type)) {
    name = widens ? "arith.extf" : "arith.truncf";
  } else if (holdsFloats(from)) {
    name = isSigned ? "arith.fptosi" : "arith.fptoui";
  } else if (holdsFloats(type)) {
    name = isSigned ? "arith.sitofp" : "arith.uitofp";
  } else {
    name = !widens ? "arith.trunci" : isSigned ? "arith.extsi" : "arith.extui";
  }
  return b.compute(name, value, type);
}

Value StandardVocabulary::bitcast(Value value, Type type) {
  return b.compute("arith.bitcast", value, type);
}

Value StandardVocabulary::withFlags(Value value) {
  if (!b.risks())
    return value;
  Operation *op = value.getDefiningOp();
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    auto flags =
        static_cast<arith::IntegerOverflowFlags>(b.choices.between(1, 3));
    op->setAttr(wraps.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(b.context(), flags));
  } else if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op)) {
    auto flags = static_cast<arith::FastMathFlags>(
        b.choices.below(static_cast<unsigned>(arith::FastMathFlags::fast) + 1));
    op->setAttr(fast.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(b.context(), flags));
  } else if (isa<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp,
                 arith::ShRUIOp>(op)) {
    op->setAttr("isExact", b.ops.getUnitAttr());
  }
  return value;
}

void StandardVocabulary::branch(const BranchEdge &edge) {
  b.create<cf::BranchOp>(edge.block, edge.operands);
}

void StandardVocabulary::branchIf(Value condition, const BranchEdge &ifTrue,
                                  const BranchEdge &ifFalse) {
  b.create<cf::CondBranchOp>(condition, ifTrue.block, ifTrue.operands,
                             ifFalse.block, ifFalse.operands);
}

void StandardVocabulary::branchOn(Value flag, const BranchEdge &otherwise,
                                  ArrayRef<APInt> values, BlockRange blocks,
                                  ArrayRef<ValueRange> operands) {
  b.create<cf::SwitchOp>(flag, otherwise.block, otherwise.operands, values,
                         blocks, operands);
}

Operation *StandardVocabulary::loop(const LoopRange &range,
                                    ValueRange initial) {
  ValueRange operands = range.operands;
  if (!range.isAffine())
    return b.create<scf::ForOp>(operands[0], operands[1], operands[2], initial);
  return b.create<affine::AffineForOp>(
      operands.take_front(range.lower.getNumInputs()), range.lower,
      operands.take_back(range.upper.getNumInputs()), range.upper,
      range.affineStep, initial);
}

Operation *StandardVocabulary::conditional(Value condition, TypeRange results) {
  return b.create("scf.if", condition, results, {}, /*numRegions=*/2);
}

void StandardVocabulary::yield(Operation *parent, ValueRange values) {
  if (isa<memref::AllocaScopeOp>(parent))
    b.create<memref::AllocaScopeReturnOp>(values);
  else
    b.create((parent->getName().getDialectNamespace() + ".yield").str(),
             values);
}

SmallVector<Type> StandardVocabulary::returns(ValueRange values) {
  b.create<func::ReturnOp>(values);
  return llvm::to_vector(values.getTypes());
}

Operation *StandardVocabulary::function(StringRef name, TypeRange arguments,
                                        TypeRange results, bool isPublic) {
  auto made =
      b.create<func::FuncOp>(name, b.ops.getFunctionType(arguments, results));
  if (!isPublic)
    made.setPrivate();
  return made;
}

ValueRange StandardVocabulary::call(Operation *callee, ValueRange arguments) {
  return b.create<func::CallOp>(cast<func::FuncOp>(callee), arguments)
      .getResults();
}

void assay::addStandardVocabulary(GeneratorTable &table) {
  table.makeVocabulary = [](ProgramBuilder &b) -> std::unique_ptr<Vocabulary> {
    return std::make_unique<StandardVocabulary>(b);
  };
}
