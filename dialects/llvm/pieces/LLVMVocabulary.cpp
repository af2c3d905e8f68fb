// The vocabularies of programs in the `llvm` dialect.

#include "dialects/llvm/semantics/TypeLayout.h"
#include "generators/builder/Literals.h"
#include "generators/builder/ProgramBuilder.h"
#include "generators/builder/Vocabulary.h"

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

class LLVMInFuncVocabulary : public Vocabulary {
public:
  Type indexType(ProgramBuilder &b) const override {
    return b.ops.getI64Type();
  }

  bool isArgumentType(Type type) const override {
    return isa<IntegerType, FloatType, VectorType>(type);
  }

  Value make(ProgramBuilder &b, Type type) const override {
    if (isArgumentType(type))
      return Vocabulary::make(b, type);
    if (isa<LLVM::LLVMPointerType>(type) || b.choices.chance(15))
      return b.create<LLVM::ZeroOp>(type);
    return packMembers(b, type, b.values(memberTypes(type)));
  }

  Value toWord(ProgramBuilder &b, Value value) const override {
    Type type = value.getType();
    if (isa<IntegerType>(type))
      return b.integerToWord(value);
    if (isa<FloatType>(type))
      return b.integerToWord(b.create<LLVM::BitcastOp>(
          b.ops.getIntegerType(type.getIntOrFloatBitWidth()), value));
    Value word;
    if (auto vectorType = dyn_cast<VectorType>(type)) {
      for (int64_t lane = 0; lane < vectorType.getNumElements(); ++lane) {
        Value position = b.integer(b.ops.getI32Type(), lane);
        word = b.mix(
            word, toWord(b, b.create<LLVM::ExtractElementOp>(value, position)));
      }
    } else if (isAggregate(type)) {
      int64_t count = numMembers(type);
      for (int64_t index = 0; index < count; ++index)
        word = b.mix(word, toWord(b, b.create<LLVM::ExtractValueOp>(
                                         value, ArrayRef<int64_t>(index))));
    }
    return word;
  }

  Value constant(ProgramBuilder &b, TypedAttr value) const override {
    return b.create<LLVM::ConstantOp>(value.getType(), value);
  }

  Value binary(ProgramBuilder &b, IntegerOp op, Value left,
               Value right) const override {
    static constexpr StringLiteral names[] = {
        "llvm.add", "llvm.sub", "llvm.mul",  "llvm.and",
        "llvm.or",  "llvm.xor", "llvm.urem", "llvm.lshr"};
    return b.compute(names[static_cast<unsigned>(op)], {left, right},
                     left.getType());
  }

  Value compare(ProgramBuilder &b, Comparison comparison, Value left,
                Value right) const override {
    return b.create<LLVM::ICmpOp>(static_cast<LLVM::ICmpPredicate>(comparison),
                                  left, right);
  }

  Value select(ProgramBuilder &b, Value condition, Value ifTrue,
               Value ifFalse) const override {
    return b.compute("llvm.select", {condition, ifTrue, ifFalse},
                     ifTrue.getType());
  }

  Value resize(ProgramBuilder &b, Value value, Type type) const override {
    if (value.getType() == type)
      return value;
    bool widens = integerWidth(value.getType()) < integerWidth(type);
    return b.compute(widens ? "llvm.zext" : "llvm.trunc", value, type);
  }

  void branch(ProgramBuilder &b, const BranchEdge &edge) const override {
    b.create<LLVM::BrOp>(edge.operands, edge.block);
  }

  void branchIf(ProgramBuilder &b, Value condition, const BranchEdge &ifTrue,
                const BranchEdge &ifFalse) const override {
    b.create<LLVM::CondBrOp>(condition, ifTrue.block, ifTrue.operands,
                             ifFalse.block, ifFalse.operands);
  }

  void branchOn(ProgramBuilder &b, Value flag, const BranchEdge &otherwise,
                ArrayRef<APInt> values, BlockRange blocks,
                ArrayRef<ValueRange> operands) const override {
    b.create<LLVM::SwitchOp>(flag, otherwise.block, otherwise.operands, values,
                             blocks, operands);
  }
};

class LLVMVocabulary : public LLVMInFuncVocabulary {
public:
  SmallVector<Type> returns(ProgramBuilder &b,
                            ValueRange values) const override {
    SmallVector<Value, 1> results(values);
    if (values.size() > 1) {
      Type type = LLVM::LLVMStructType::getLiteral(
          b.context(), llvm::to_vector(values.getTypes()));
      results = {packMembers(b, type, values)};
    }
    b.create<LLVM::ReturnOp>(results);
    return llvm::to_vector(ValueRange(results).getTypes());
  }

  Operation *function(ProgramBuilder &b, StringRef name, TypeRange arguments,
                      TypeRange results, bool isPublic) const override {
    Type result =
        results.empty() ? LLVM::LLVMVoidType::get(b.context()) : results[0];
    auto made = b.create<LLVM::LLVMFuncOp>(
        name, LLVM::LLVMFunctionType::get(result, llvm::to_vector(arguments)));
    if (!isPublic)
      made.setPrivate();
    return made;
  }

  ValueRange call(ProgramBuilder &b, Operation *callee,
                  ValueRange arguments) const override {
    return b.create<LLVM::CallOp>(cast<LLVM::LLVMFuncOp>(callee), arguments)
        ->getResults();
  }
};

} // namespace

const Vocabulary &assay::llvmVocabulary() {
  static const LLVMVocabulary vocabulary;
  return vocabulary;
}

const Vocabulary &assay::llvmInFuncVocabulary() {
  static const LLVMInFuncVocabulary vocabulary;
  return vocabulary;
}
