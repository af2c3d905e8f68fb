#include "oracles/native/JitGlue.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace assay;

namespace {
/// Writes the body of a function that moves values to and from words.
class WordBuilder : public llvm::IRBuilder<> {
public:
  explicit WordBuilder(llvm::Function &function)
      : llvm::IRBuilder<>(
            llvm::BasicBlock::Create(function.getContext(), "", &function)) {}

  llvm::Value *read(llvm::Type *type, llvm::Value *words, uint64_t &position);
  void write(llvm::Value *value, llvm::Value *words, uint64_t &position);

private:
  /// The place and the type of the words of one number or pointer.
  std::pair<llvm::Value *, llvm::Type *>
  take(llvm::Type *leaf, llvm::Value *words, uint64_t &position) {
    uint64_t count = leaf->isPointerTy()
                         ? 1
                         : llvm::divideCeil(leaf->getScalarSizeInBits(), 64);
    position += count;
    return {CreateConstGEP1_64(getInt64Ty(), words, position - count),
            getIntNTy(64 * count)};
  }
};
} // namespace

static unsigned countMembers(llvm::Type *aggregate) {
  return aggregate->isArrayTy() ? aggregate->getArrayNumElements()
                                : aggregate->getStructNumElements();
}

llvm::Value *WordBuilder::read(llvm::Type *type, llvm::Value *words,
                               uint64_t &position) {
  llvm::Value *value = llvm::PoisonValue::get(type);
  if (auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    for (unsigned lane : llvm::seq(vector->getNumElements()))
      value = CreateInsertElement(
          value, read(vector->getElementType(), words, position), lane);
    return value;
  }
  if (type->isAggregateType()) {
    for (unsigned member : llvm::seq(countMembers(type)))
      value = CreateInsertValue(
          value,
          read(llvm::ExtractValueInst::getIndexedType(type, member), words,
               position),
          member);
    return value;
  }
  auto [place, wide] = take(type, words, position);
  value = CreateAlignedLoad(wide, place, llvm::Align(8));
  if (!type->isPointerTy())
    value = CreateTrunc(value, getIntNTy(type->getScalarSizeInBits()));
  return CreateBitOrPointerCast(value, type);
}

void WordBuilder::write(llvm::Value *value, llvm::Value *words,
                        uint64_t &position) {
  llvm::Type *type = value->getType();
  if (auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    for (unsigned lane : llvm::seq(vector->getNumElements()))
      write(CreateExtractElement(value, lane), words, position);
  } else if (type->isAggregateType()) {
    for (unsigned member : llvm::seq(countMembers(type)))
      write(CreateExtractValue(value, member), words, position);
  } else {
    auto [place, wide] = take(type, words, position);
    llvm::Type *bits =
        type->isPointerTy() ? wide : getIntNTy(type->getScalarSizeInBits());
    CreateAlignedStore(CreateZExt(CreateBitOrPointerCast(value, bits), wide),
                       place, llvm::Align(8));
  }
}

void assay::writeJitEntry(llvm::Function &function, llvm::StringRef name) {
  llvm::Type *pointer = llvm::PointerType::getUnqual(function.getContext());
  llvm::Function *entry = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(function.getContext()),
                              {pointer, pointer}, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, name, function.getParent());
  WordBuilder builder(*entry);
  uint64_t given = 0, taken = 0;
  llvm::SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &argument : function.args())
    arguments.push_back(
        builder.read(argument.getType(), entry->getArg(0), given));
  llvm::CallInst *call = builder.CreateCall(&function, arguments);
  call->setCallingConv(function.getCallingConv());
  call->setAttributes(
      function.getAttributes().removeFnAttributes(function.getContext()));
  if (!call->getType()->isVoidTy())
    builder.write(call, entry->getArg(1), taken);
  builder.CreateRetVoid();
}

/// Calls `function`, a function of this program that gives nothing, with `host`
/// before the `operands`.
template <typename Function>
static void callJitHost(llvm::IRBuilder<> &builder, Function *function,
                        JitHost &host,
                        llvm::SmallVector<llvm::Value *> operands) {
  auto address = [&](auto *pointer) {
    return builder.CreateIntToPtr(
        builder.getInt64(reinterpret_cast<uintptr_t>(pointer)),
        builder.getPtrTy());
  };
  operands.insert(operands.begin(), address(&host));
  llvm::SmallVector<llvm::Type *> types;
  for (llvm::Value *operand : operands)
    types.push_back(operand->getType());
  builder.CreateCall(
      llvm::FunctionType::get(builder.getVoidTy(), types, /*isVarArg=*/false),
      address(function), operands);
}

static void forwardCallback(JitHost *host, uint64_t index,
                            const uint64_t *arguments, uint64_t *results) {
  host->callBack(index, arguments, results);
}

static void forwardStackSlot(JitHost *host, void *address, uint64_t size) {
  host->noteStackSlot(reinterpret_cast<uintptr_t>(address), size);
}

void assay::writeCallback(llvm::Function &function, uint64_t index,
                          JitHost &host) {
  function.deleteBody();
  WordBuilder builder(function);
  llvm::AllocaInst *arguments = builder.CreateAlloca(builder.getInt64Ty());
  llvm::AllocaInst *results = builder.CreateAlloca(builder.getInt64Ty());
  uint64_t given = 0, taken = 0;
  for (llvm::Argument &argument : function.args())
    builder.write(&argument, arguments, given);
  callJitHost(builder, forwardCallback, host,
              {builder.getInt64(index), arguments, results});
  if (function.getReturnType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(builder.read(function.getReturnType(), results, taken));
  arguments->setOperand(0, builder.getInt32(given + 1));
  results->setOperand(0, builder.getInt32(taken + 1));
}

void assay::noteStackSlots(llvm::Function &function, JitHost &host) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (!slot || slot->getAddressSpace())
      continue;
    llvm::IRBuilder<> builder(slot->getNextNode());
    llvm::Value *size = builder.CreateMul(
        builder.CreateZExtOrTrunc(slot->getArraySize(), builder.getInt64Ty()),
        builder.getInt64(function.getDataLayout().getTypeAllocSize(
            slot->getAllocatedType())));
    callJitHost(builder, forwardStackSlot, host, {slot, size});
  }
}
