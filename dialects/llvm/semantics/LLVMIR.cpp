#include "dialects/llvm/semantics/LLVMIR.h"

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Aliasing.h"
#include "dialects/llvm/promises/Values.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

const TypeLayout &llvmir::layoutAt(ModuleTranslator &module, Operation *op) {
  Operation *scope = op;
  while (scope->getParentOp() &&
         !(isa<ModuleOp>(scope) && (scope->hasAttr("dlti.dl_spec") ||
                                    scope->hasAttr("llvm.data_layout"))))
    scope = scope->getParentOp();
  std::shared_ptr<TypeLayout> &layout = module.layouts[scope];
  if (!layout)
    layout = std::make_shared<TypeLayout>(scope);
  return *layout;
}

void llvmir::bindUnderFlags(Translator &t, Value result, Scalars parts) {
  if (!isa<FloatType>(getElementTypeOrSelf(result)))
    return t.bind(result, parts);
  core::Format format = t.formatOf(result.getType());
  arith::FastMathFlags flags = fastMathOf(result.getDefiningOp());
  for (Scalar &part : parts) {
    // Negating twice changes nothing but what `nsz` leaves open.
    if (bitEnumContainsAny(flags, arith::FastMathFlags::nsz))
      part = t.applyFloat(core::Op::FNeg, {format, core::NoSignedZeros},
                          t.applyFloat(core::Op::FNeg, {format}, part));
    part = poisonUnlessPromised(t, format, flags, part, part);
  }
  t.bind(result, parts);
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

uint64_t llvmir::checkedAlignment(Translator &t, uint64_t stated,
                                  uint64_t otherwise) {
  if (llvm::isPowerOf2_64(stated))
    return stated;
  if (stated != 0)
    t.invalid("the alignment " + Twine(stated) + " is no power of two");
  return otherwise;
}

uint64_t llvmir::operandAlignment(Operation *op, unsigned operand) {
  auto all = op->getAttrOfType<ArrayAttr>("arg_attrs");
  if (!all || operand >= all.size())
    return 1;
  auto alignment =
      cast<DictionaryAttr>(all[operand]).getAs<IntegerAttr>("llvm.align");
  return alignment ? alignment.getValue().getLimitedValue() : 1;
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

void assay::addLLVMSemantics(SemanticsTable &table) {
  table.type("llvm.struct", describeAggregate);
  table.type("llvm.array", describeAggregate);
  table.type("llvm.ptr",
             [](ModuleTranslator &, Type) { return TypeInfo::pointer(); });
  table.type("llvm.ppc_fp128", [](ModuleTranslator &, Type) {
    return TypeInfo::scalar(128, core::formatOf(APFloat::PPCDoubleDouble()));
  });
  llvmir::addArithmetic(table);
  llvmir::addPointers(table);
  llvmir::addAggregates(table);
  llvmir::addMemory(table);
  llvmir::addAccesses(table);
  promises::addAssumptions(table);
  promises::addAliasingIntrinsics(table);
  llvmir::addConstants(table);
  llvmir::addControl(table);
  llvmir::addScalarIntrinsics(table);
  llvmir::addFloatIntrinsics(table);
  llvmir::addVectorIntrinsics(table);
  llvmir::addLibrary(table);
}
