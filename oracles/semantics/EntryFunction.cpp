#include "oracles/semantics/EntryFunction.h"

#include "oracles/semantics/EntryArguments.h"

#include <map>

using namespace assay;
using namespace mlir;
using core::BlockKind;

using core::Label;

static void observeGlobals(Translator &t) {
  ModuleTranslator &module = t.module;
  Interface &interface = module.interface;
  bool isSource = &module.symbols == &interface.source;
  if (isSource) {
    interface.observedGlobals.clear();
    for (Operation *global : interface.source.globals) {
      if (!isPublicSymbol(global) || global->hasAttr("constant"))
        continue;
      int32_t block = module.globalBlock(global);
      if (!block)
        return;
      const core::Global &storage = module.program.globals[-1 - block];
      const TypeInfo *element = module.globalElements[-1 - block];
      if (!storage.isConstant)
        interface.observedGlobals.push_back(
            {interface.source.pathOf(global), storage.size,
             element ? element->parts[0] : Part{8}});
    }
  }
  for (const Interface::ObservedGlobal &observed : interface.observedGlobals) {
    Operation *global = module.symbols.lookupPath(observed.path);
    int32_t block = global ? module.globalBlock(global) : 0;
    if (!block || module.program.globals[-1 - block].size != observed.size)
      return t.unsupported("a change to the public global @" + observed.path);
    const Part &part = observed.part;
    t.observeBlock(module.label({("@" + observed.path).str()}),
                   {t.constant(32, block), t.i64(0)},
                   t.i64(observed.size / core::elementBytes(part.width)),
                   part.width, part.format);
  }
}

/// False if the signature of `function` does not stand for the source's.
static bool callAndObserve(Translator &t, Operation *function,
                           Operation *sourceFunction) {
  Signature source(sourceFunction), own(function);
  TypeMatcher parameters(t, own.arguments), returned(t, own.results);
  EntryArguments arguments(t);
  Scalars passed;
  for (Type sourceType : source.arguments) {
    const TypeInfo *type = findBoundaryType(t, sourceType);
    if (type && type->isUnranked && !t.module.interface.unrankedRank)
      t.unsupported("an unranked argument");
    if (t.module.failure)
      return false;
    const TypeInfo *next = parameters.nextBuffer();
    if (!parameters.pass(
            arguments.add(*type, next && next->kind == TypeInfo::Tensor),
            passed))
      return false;
  }

  // Parameters that are left over receive the results that are buffers.
  SmallVector<std::optional<Crossing>, 2> results;
  SmallVector<const TypeInfo *> resultTypes;
  for (Type sourceType : source.results) {
    const TypeInfo *type = findBoundaryType(t, sourceType);
    if (!type)
      return false;
    resultTypes.push_back(type);
    std::optional<Crossing> &result = results.emplace_back();
    if (parameters.isDone() || !type->isBuffer())
      continue;
    if (ShapedType::isDynamicShape(type->shape))
      return false;
    result = {type,
              {},
              View::allocate(t, BlockKind::Argument, *type->element,
                             t.sizes(type->shape, {}),
                             EntryArguments::alignment)};
    if (!parameters.pass(*result, passed))
      return false;
  }
  if (!parameters.isDone() || t.module.failure)
    return false;

  Scalars given = t.callBody(function, passed);
  ArrayRef<Scalar> rest = given;
  for (auto [index, result] : llvm::enumerate(results)) {
    if (!result)
      result = returned.receive(*resultTypes[index], rest);
    if (!result)
      return false;
    observeValue(t, *result, "result " + std::to_string(index),
                 Label::Contents);
  }

  arguments.finish();
  observeGlobals(t);
  return returned.isDone();
}

/// Calls the `ctors` or the `dtors` of a program that runs as a whole, in the
/// order of their priorities.
static void callLifetimeFunctions(Translator &t, StringRef kind) {
  if (t.module.interface.hasTarget)
    return;
  std::multimap<int64_t, Operation *> functions;
  for (Operation &op : *t.module.root.getBody()) {
    if (!op.isRegistered() ||
        op.getName().getStringRef() != ("llvm.mlir.global_" + kind).str())
      continue;
    for (auto [name, priority] : llvm::zip(
             op.getAttrOfType<ArrayAttr>(kind).getAsRange<SymbolRefAttr>(),
             op.getAttrOfType<ArrayAttr>("priorities")
                 .getAsRange<IntegerAttr>()))
      functions.emplace(kind == "ctors" ? priority.getInt()
                                        : -priority.getInt(),
                        t.module.symbols.lookup(&op, name));
  }
  for (Operation *function : llvm::make_second_range(functions)) {
    if (!function || !hasBody(function) ||
        !Signature(function).arguments.empty() ||
        !Signature(function).results.empty())
      return t.unsupported("one of the global " + kind);
    t.callBody(function, {});
  }
}

void assay::emitEntryFunction(Translator &t, Operation *function,
                              Operation *sourceFunction) {
  t.origin = function;
  callLifetimeFunctions(t, "ctors");
  if (!callAndObserve(t, function, sourceFunction))
    t.unsupported("this change of a public function's signature");
  callLifetimeFunctions(t, "dtors");
  t.ret({});
}
