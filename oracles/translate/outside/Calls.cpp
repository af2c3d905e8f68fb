#include "oracles/translate/outside/Calls.h"

#include "oracles/translate/Abi.h"
#include "oracles/translate/outside/ExternalCall.h"

using namespace mlir;
using namespace assay;

static bool mayBeReplaced(ModuleTranslator &module, Operation *function) {
  Operation *original =
      module.interface.source.lookupPath(module.symbols.pathOf(function));
  return module.program.observesIdentity && original &&
         hasTrait(original, Trait::Interposable);
}

/// Translator::callBody, if `op` has the types of its callee.
static Scalars callDefined(Translator &t, Operation *op, Operation *function,
                           TypeRange types, ArrayRef<Scalar> parts) {
  Signature signature(function);
  if (!llvm::equal(signature.arguments, types) ||
      !llvm::equal(signature.results, op->getResultTypes())) {
    // What verifies although the types differ is variadic or indirect.
    if (op->isRegistered())
      t.unsupported("a call whose types are not its callee's");
    else
      t.invalid("a call's types are not its callee's");
    return t.variables(op->getResultTypes());
  }
  return registered<Abi>().runCall(
      t, op, function, types, parts,
      [&](ArrayRef<Scalar> passed) { return t.callBody(function, passed); });
}

Scalars assay::callFunction(Translator &t, Operation *op, Operation *function,
                            OperandRange arguments) {
  StringRef path = t.module.symbols.pathOf(function);
  if (const LibraryRule *rule = t.module.semantics.findLibraryRule(function))
    return registered<Abi>().runCall(t, op, function, arguments.getTypes(),
                                     t.parts(arguments), [&](ArrayRef<Scalar>) {
                                       (*rule)(t, op, arguments);
                                       if (t.hasBoundResults(op))
                                         return t.parts(op->getResults());
                                       t.unsupported("this call of @" + path);
                                       return t.variables(op->getResultTypes());
                                     });
  if (!hasBody(function))
    return callExternal(t, op, function, arguments);

  auto callItsBody = [&] {
    Scalars copies;
    for (Value argument : arguments) {
      const TypeInfo &type = t.info(argument.getType());
      copies.append(
          type.kind == TypeInfo::Tensor
              ? t.view(argument).clone(core::BlockKind::Value).toParts(type)
              : t.parts(argument));
    }
    return callDefined(t, op, function, arguments.getTypes(), copies);
  };
  if (!mayBeReplaced(t.module, function))
    return callItsBody();
  Scalars results = t.variables(op->getResultTypes());
  t.ifThen(
      t.read(t.module.interface.addFlag("the linker has replaced @" + path,
                                        Need::GlobalState)),
      [&] { t.assign(results, callExternal(t, op, function, arguments)); },
      [&] { t.assign(results, callItsBody()); });
  return results;
}

void assay::callSymbol(Translator &t, Operation *op, SymbolRefAttr callee,
                       OperandRange arguments) {
  Operation *function = callee ? t.module.symbols.lookup(op, callee) : nullptr;
  if (!function || !t.module.semantics.isFunction(function))
    return t.unsupported("a call of something other than a known function");
  t.bindAll(op->getResults(),
            hasBody(function) && !mayBeReplaced(t.module, function)
                ? callDefined(t, op, function, arguments.getTypes(),
                              t.take(arguments))
                : callFunction(t, op, function, arguments));
}
