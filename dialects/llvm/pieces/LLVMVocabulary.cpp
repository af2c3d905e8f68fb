#include "dialects/llvm/pieces/LLVMVocabulary.h"

#include "dialects/func/pieces/StandardVocabulary.h"
#include "dialects/llvm/semantics/TypeLayout.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace mlir;

/// The types of the fields or elements of a struct or an array.
static SmallVector<Type> memberTypes(Type aggregate) {
  SmallVector<Type> types(numMembers(aggregate));
  for (auto [index, type] : llvm::enumerate(types))
    type = memberType(aggregate, index);
  return types;
}

static Value packMembers(ProgramBuilder &b, Type type, ValueRange members) {
  Value packed = b.compute(
      b.choices.pick({"llvm.mlir.undef", "llvm.mlir.zero", "llvm.mlir.poison"}),
      {}, type);
  for (auto [index, member] : llvm::enumerate(members))
    packed = b.create<LLVM::InsertValueOp>(
        packed, member, ArrayRef<int64_t>(static_cast<int64_t>(index)));
  return packed;
}

namespace {

class LLVMInFuncVocabulary : public StandardVocabulary {
public:
  using StandardVocabulary::StandardVocabulary;

  Type indexType() override { return b.ops.getI64Type(); }

  bool isArgumentType(Type type) override {
    return isa<IntegerType, FloatType, VectorType>(type);
  }

  Value make(Type type) override {
    if (isArgumentType(type))
      return StandardVocabulary::make(type);
    if (isa<LLVM::LLVMPointerType>(type) || b.choices.chance(15))
      return b.create<LLVM::ZeroOp>(type);
    return packMembers(b, type, b.values(memberTypes(type)));
  }

  SmallVector<Value> partsOf(Value value) override {
    Type type = value.getType();
    if (isa<VectorType>(type))
      return extractLanes(b, value);
    SmallVector<Value> members;
    for (int64_t index : llvm::seq<int64_t>(numMembers(type)))
      members.push_back(b.create<LLVM::ExtractValueOp>(value, ArrayRef(index)));
    return members;
  }

  Value poison(Type type) override {
    return b.compute(b.choices.pickWord("llvm.mlir.poison llvm.mlir.undef"), {},
                     type);
  }

  Value constant(TypedAttr value) override {
    return b.create<LLVM::ConstantOp>(value.getType(), value);
  }

  Value binary(IntegerOp op, Value left, Value right) override {
    static constexpr StringLiteral names[] = {
        "llvm.add", "llvm.sub", "llvm.mul",  "llvm.and",
        "llvm.or",  "llvm.xor", "llvm.urem", "llvm.lshr"};
    return b.compute(names[static_cast<unsigned>(op)], {left, right},
                     left.getType());
  }

  Value compare(Comparison comparison, Value left, Value right) override {
    return b.create<LLVM::ICmpOp>(static_cast<LLVM::ICmpPredicate>(comparison),
                                  left, right);
  }

  Value select(Value condition, Value ifTrue, Value ifFalse) override {
    return b.compute("llvm.select", {condition, ifTrue, ifFalse},
                     ifTrue.getType());
  }

  Value convert(Value value, Type type, bool isSigned) override {
    Type from = value.getType();
    if (from == type)
      return value;
    bool widens = integerWidth(from) < integerWidth(type);
    StringRef name = !widens    ? "llvm.trunc"
                     : isSigned ? "llvm.sext"
                                : "llvm.zext";
    if (holdsFloats(from) && holdsFloats(type))
      name = widens ? "llvm.fpext" : "llvm.fptrunc";
    else if (holdsFloats(from))
      name = isSigned ? "llvm.fptosi" : "llvm.fptoui";
    else if (holdsFloats(type))
      name = isSigned ? "llvm.sitofp" : "llvm.uitofp";
    return b.compute(name, value, type);
  }

  Value bitcast(Value value, Type type) override {
    return b.create<LLVM::BitcastOp>(type, value);
  }

  Value withFlags(Value value) override {
    if (!b.risks())
      return value;
    Operation *op = value.getDefiningOp();
    if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
      wraps.setOverflowFlags(
          static_cast<LLVM::IntegerOverflowFlags>(b.choices.between(1, 3)));
    else if (auto exact = dyn_cast<LLVM::ExactFlagInterface>(op))
      exact.setIsExact(true);
    else if (auto disjoint = dyn_cast<LLVM::DisjointFlagInterface>(op))
      disjoint.setIsDisjoint(true);
    else if (auto nonNegative = dyn_cast<LLVM::NonNegFlagInterface>(op))
      nonNegative.setNonNeg(true);
    return value;
  }

  void branch(const BranchEdge &edge) override {
    b.create<LLVM::BrOp>(edge.operands, edge.block);
  }

  void branchIf(Value condition, const BranchEdge &ifTrue,
                const BranchEdge &ifFalse) override {
    b.create<LLVM::CondBrOp>(condition, ifTrue.block, ifTrue.operands,
                             ifFalse.block, ifFalse.operands);
  }

  void branchOn(Value flag, const BranchEdge &otherwise, ArrayRef<APInt> values,
                BlockRange blocks, ArrayRef<ValueRange> operands) override {
    b.create<LLVM::SwitchOp>(flag, otherwise.block, otherwise.operands, values,
                             blocks, operands);
  }
};

class LLVMVocabulary : public LLVMInFuncVocabulary {
public:
  using LLVMInFuncVocabulary::LLVMInFuncVocabulary;

  SmallVector<Type> returns(ValueRange values) override {
    SmallVector<Value, 1> results(values);
    if (values.size() > 1) {
      Type type = LLVM::LLVMStructType::getLiteral(
          b.context(), llvm::to_vector(values.getTypes()));
      results = {packMembers(b, type, values)};
    }
    b.create<LLVM::ReturnOp>(results);
    return llvm::to_vector(ValueRange(results).getTypes());
  }

  Operation *function(StringRef name, TypeRange arguments, TypeRange results,
                      bool isPublic) override {
    Type result =
        results.empty() ? LLVM::LLVMVoidType::get(b.context()) : results[0];
    auto made = b.create<LLVM::LLVMFuncOp>(
        name, LLVM::LLVMFunctionType::get(result, llvm::to_vector(arguments)));
    if (!isPublic)
      made.setPrivate();
    return made;
  }

  ValueRange call(Operation *callee, ValueRange arguments) override {
    return b.create<LLVM::CallOp>(cast<LLVM::LLVMFuncOp>(callee), arguments)
        ->getResults();
  }
};

} // namespace

void assay::speakLLVM(ProgramBuilder &b, bool inFunc) {
  b.context()->getOrLoadDialect<LLVM::LLVMDialect>();
  if (inFunc)
    b.vocabulary = std::make_unique<LLVMInFuncVocabulary>(b);
  else
    b.vocabulary = std::make_unique<LLVMVocabulary>(b);
}

SmallVector<Value> assay::extractLanes(ProgramBuilder &b, Value vector) {
  auto type = cast<VectorType>(vector.getType());
  SmallVector<Value> lanes;
  for (int64_t lane : llvm::seq(type.getNumElements())) {
    Value position = b.integer(b.ops.getI32Type(), lane);
    lanes.push_back(b.compute("llvm.extractelement", {vector, position},
                              type.getElementType()));
  }
  return lanes;
}
