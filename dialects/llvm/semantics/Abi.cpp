// What the `llvm` dialect says of linkage, layouts, arguments, and the
// functions that run before and after all others.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Attributes.h"
#include "dialects/llvm/semantics/Types.h"

#include <map>

using namespace mlir;
using namespace assay;

static LLVM::Linkage linkageOf(Operation *symbol) {
  auto linkage = symbol->getAttrOfType<LLVM::LinkageAttr>("linkage");
  return linkage ? linkage.getLinkage() : LLVM::Linkage::External;
}

template <LLVM::Linkage... Linkages>
static bool hasLinkage(Operation *symbol) {
  return llvm::is_contained({Linkages...}, linkageOf(symbol));
}

void llvmir::addSymbolTraits(TraitTable &table) {
  using enum LLVM::Linkage;
  table.add(Trait::Local, {"llvm."}, hasLinkage<Private, Internal>);
  table.add(Trait::Interposable, {"llvm."}, hasLinkage<Weak, Linkonce, Common>);
  table.add(Trait::Discardable, {"llvm."},
            hasLinkage<Linkonce, LinkonceODR, AvailableExternally>);
  table.add(Trait::Declaration, {"llvm.mlir.global"}, [](Operation *op) {
    return !op->hasAttr("value") && !hasBody(op);
  });
  table.add(Trait::Constant, {"llvm.mlir.global"},
            [](Operation *op) { return op->hasAttr("constant"); });
  table.add(Trait::ThreadLocal, {"llvm.mlir.global", "llvm.mlir.alias"},
            [](Operation *op) { return op->hasAttr("thread_local_"); });
  table.add(Trait::LifetimeList,
            {"llvm.mlir.global_ctors", "llvm.mlir.global_dtors"});
  table.add(Trait::TakesAddress, {"llvm.mlir.addressof"});
}

static bool laysOutAlike(ModuleOp module, const TypeInfo &element) {
  TypeLayout layout(module);
  TypeExtent extent = layout.extentOf(element.type);
  return !layout.isBigEndian() &&
         (!extent.isSized || extent.allocSize == element.elementBytes());
}

static ValuePromises promisesIn(DictionaryAttr attributes, Operation *holder) {
  if (attributes.empty())
    return {};
  ValuePromises value{
      .ruledOut = promises::ruledOutBy(attributes),
      .isDistinct = attributes.contains("llvm.noalias"),
      .isAligned = attributes.contains("llvm.align"),
      .isWritable = attributes.contains("llvm.writable") ||
                    attributes.contains("llvm.sret"),
      .isNonNull = attributes.contains("llvm.nonnull"),
      .isDefinite = attributes.contains("llvm.noundef"),
      .dereferenceable = std::max(
          promises::numberOf(attributes, "llvm.dereferenceable"),
          promises::numberOf(attributes, "llvm.dereferenceable_or_null"))};
  if (auto type = attributes.getAs<TypeAttr>("llvm.byval"))
    if (TypeExtent extent =
            TypeLayout(llvmir::layoutScopeOf(holder)).extentOf(type.getValue());
        extent.isSized)
      value.copied = extent.allocSize;
  return value;
}

/// Calls the `ctors` or the `dtors`, in the order of their priorities.
static void callLifetimeFunctions(Translator &t, StringRef kind) {
  std::multimap<int64_t, Operation *> functions;
  for (Operation *op : t.module.symbols.lifetimeLists) {
    if (!op->hasAttr(kind))
      continue;
    for (auto [name, priority] : llvm::zip(
             op->getAttrOfType<ArrayAttr>(kind).getAsRange<SymbolRefAttr>(),
             op->getAttrOfType<ArrayAttr>("priorities")
                 .getAsRange<IntegerAttr>()))
      functions.emplace(kind == "ctors" ? priority.getInt()
                                        : -priority.getInt(),
                        t.module.symbols.lookup(op, name));
  }
  for (Operation *function : llvm::make_second_range(functions)) {
    if (!function || !hasBody(function) ||
        !Signature(function).arguments.empty() ||
        !Signature(function).results.empty())
      return t.unsupported("one of the global " + kind);
    t.callBody(function, {});
  }
}

void llvmir::addAbi(Abi &abi) {
  abi.linkageOf = [](Operation *symbol) {
    return stringifyLinkage(linkageOf(symbol));
  };
  abi.laysOutAlike = laysOutAlike;
  abi.ofArgument = [](Operation *holder, unsigned position) {
    return promisesIn(promises::argumentAttributes(holder, position), holder);
  };
  abi.ofResult = [](Operation *holder) {
    return promisesIn(promises::resultAttributes(holder, 0), holder);
  };
  abi.ofCallee = promises::promisesOfCallee;
  abi.runConstructors = [](Translator &t) {
    callLifetimeFunctions(t, "ctors");
  };
  abi.runDestructors = [](Translator &t) { callLifetimeFunctions(t, "dtors"); };
}
