#include "dialects/llvm/semantics/Types.h"

#include "dialects/llvm/Dialect.h"

#include "mlir/IR/BuiltinOps.h"

#include <map>

using namespace assay;
using namespace mlir;

Operation *llvmir::layoutScopeOf(Operation *op) {
  while (op->getParentOp() &&
         !(isa<ModuleOp>(op) &&
           (op->hasAttr("dlti.dl_spec") || op->hasAttr("llvm.data_layout"))))
    op = op->getParentOp();
  return op;
}

const TypeLayout &llvmir::layoutAt(ModuleTranslator &module, Operation *op) {
  struct Layouts : std::map<Operation *, TypeLayout> {};
  Operation *scope = layoutScopeOf(op);
  return module.state<Layouts>().try_emplace(scope, scope).first->second;
}

unsigned llvmir::numLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

void llvmir::appendSelected(Scalars &results, Scalar condition,
                            ArrayRef<Scalar> ifTrue, ArrayRef<Scalar> ifFalse) {
  for (auto [first, second] : llvm::zip_equal(ifTrue, ifFalse))
    results.push_back(condition.emitter->select(condition, first, second));
}

void llvmir::forEachLeaf(const TypeLayout &layout, Type type,
                         function_ref<void(Type, uint64_t)> visit,
                         uint64_t offset) {
  if (!isAggregate(type))
    return visit(type, offset);
  // What has no bytes has no leaves, however many members it has.
  if (layout.extentOf(type).storeSize == 0)
    return;
  for (uint64_t index = 0, count = numMembers(type); index < count; ++index)
    forEachLeaf(layout, memberType(type, index), visit,
                offset + layout.offsetOf(type, index));
}

static std::optional<TypeInfo> describeAggregate(ModuleTranslator &module,
                                                 Type type) {
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (record && record.isOpaque())
    return std::nullopt;
  TypeInfo info;
  for (uint64_t index = 0; index < (record ? numMembers(type) : 1); ++index) {
    const TypeInfo *member = module.findType(memberType(type, index));
    if (!member || member->isBuffer())
      return std::nullopt;
    if (!member->parts.empty() &&
        !info.append(*member, record ? 1 : numMembers(type)))
      return std::nullopt;
  }
  return info;
}

void llvmir::addTypes(SemanticsTable &table) {
  table.type("llvm.struct", describeAggregate);
  table.type("llvm.array", describeAggregate);
  table.type("llvm.ptr",
             [](ModuleTranslator &, Type) { return TypeInfo::pointer(); });
  table.type("llvm.ppc_fp128", [](ModuleTranslator &, Type) {
    return TypeInfo::scalar(128, core::formatOf(APFloat::PPCDoubleDouble()));
  });
}
