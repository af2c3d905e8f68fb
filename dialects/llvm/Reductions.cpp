// The reductions of the llvm dialect, and what others need to know of its
// types.

#include "dialects/llvm/Dialect.h"
#include "passes/ir/Surgery.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace assay;

static void addSimplerStructs(LLVM::LLVMStructType type,
                              SmallVectorImpl<Type> &simpler) {
  auto literal = [&](ArrayRef<Type> fields, bool isPacked) {
    return LLVM::LLVMStructType::getLiteral(type.getContext(), fields,
                                            isPacked);
  };
  ArrayRef<Type> fields = type.getBody();
  llvm::append_range(simpler, llvm::SetVector<Type>(llvm::from_range, fields));
  if (type.isIdentified())
    simpler.push_back(literal(fields, type.isPacked()));
  if (type.isPacked())
    simpler.push_back(literal(fields, false));
  for (size_t index : llvm::reverse(llvm::seq(fields.size()))) {
    SmallVector<Type> kept(fields);
    kept.erase(kept.begin() + index);
    if (!kept.empty())
      simpler.push_back(literal(kept, type.isPacked()));
  }
}

static void addSimplerLLVMTypes(Type type, SmallVectorImpl<Type> &simpler) {
  if (isa<LLVM::LLVMPointerType>(type)) {
    if (Type plain = LLVM::LLVMPointerType::get(type.getContext());
        plain != type)
      simpler.push_back(plain);
  } else if (auto record = dyn_cast<LLVM::LLVMStructType>(type)) {
    addSimplerStructs(record, simpler);
  } else if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    simpler.push_back(array.getElementType());
    for (int64_t size : simplerNumbers(array.getNumElements()))
      if (size)
        simpler.push_back(
            LLVM::LLVMArrayType::get(array.getElementType(), size));
  }
}

static Type retypeLLVMFunction(Type old, ArrayRef<Type> inputs,
                               std::optional<ArrayRef<Type>> results) {
  auto function = dyn_cast_or_null<LLVM::LLVMFunctionType>(old);
  if (!function)
    return nullptr;
  Type result = function.getReturnType();
  if (results)
    result = results->empty() ? LLVM::LLVMVoidType::get(old.getContext())
                              : results->front();
  return LLVM::LLVMFunctionType::get(result, inputs, function.isVarArg());
}

/// Replaces the intrinsics that copy and fill by the plainest of their kind.
/// The passes have a copy of the same code for each.
static void plainIntrinsics(Draft &draft) {
  for (Operation *op : draft.ops()) {
    if (!isa<LLVM::MemmoveOp, LLVM::MemcpyInlineOp, LLVM::MemsetInlineOp>(op) ||
        !draft.take())
      continue;
    OpBuilder builder(op);
    SmallVector<Value> operands(op->getOperands());
    NamedAttrList attributes(op->getAttrDictionary());
    if (auto length = dyn_cast_or_null<IntegerAttr>(attributes.erase("len")))
      operands.push_back(
          LLVM::ConstantOp::create(builder, op->getLoc(), length));
    attributes.erase("arg_attrs");
    StringRef name =
        isa<LLVM::MemsetInlineOp>(op) ? "llvm.intr.memset" : "llvm.intr.memcpy";
    builder.create(op->getLoc(), builder.getStringAttr(name), operands, {},
                   attributes);
    op->erase();
  }
}

void assay::addLLVMReductions(ReductionTable &table, EditTable &edits) {
  table.add({"plain-intrinsics", Reduction::Bulk, 1, 20, plainIntrinsics,
             /*changesRequest=*/true});
  edits.functionTypes.push_back(retypeLLVMFunction);
  table.simplerTypes.push_back(addSimplerLLVMTypes);
  table.plainTypes.push_back([](Type type) {
    return !isa<LLVM::LLVMPointerType>(type) && LLVM::isCompatibleType(type);
  });
  table.slotTypes.push_back([](Operation *op) {
    auto slot = dyn_cast<LLVM::AllocaOp>(op);
    return slot ? slot.getElemType() : Type();
  });
}
