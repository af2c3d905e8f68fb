// Calls of functions with a body, of the library, and of the outside.

#include "dialects/llvm/promises/Functions.h"
#include "oracles/translate/ExternalCall.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;

Scalars Translator::callBody(Operation *function, ArrayRef<Scalar> arguments) {
  Signature signature(function);
  SmallVector<unsigned> widths;
  for (Type type : signature.results)
    for (const Part &part : info(type).parts)
      widths.push_back(part.width);
  return call(module.functionIndex(function), arguments, widths);
}

static bool mayBeReplaced(ModuleTranslator &module, Operation *function) {
  Operation *original =
      module.interface.source.lookupPath(module.symbols.pathOf(function));
  return module.program.observesIdentity && original &&
         isInterposable(original);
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
  return promises::runCall(
      t, op, function, types, parts,
      [&](ArrayRef<Scalar> passed) { return t.callBody(function, passed); });
}

Scalars Translator::callFunction(Operation *op, Operation *function,
                                 OperandRange arguments) {
  StringRef path = module.symbols.pathOf(function);
  auto callItsBody = [&] {
    Scalars copies;
    for (Value argument : arguments) {
      const TypeInfo &type = info(argument.getType());
      copies.append(type.kind == TypeInfo::Tensor
                        ? view(argument).clone(BlockKind::Value).toParts(type)
                        : parts(argument));
    }
    return callDefined(*this, op, function, arguments.getTypes(), copies);
  };
  if (hasBody(function) && !mayBeReplaced(module, function))
    return callItsBody();
  if (hasBody(function)) {
    Scalars results = variables(op->getResultTypes());
    ifThen(
        read(module.interface.addFlag("the linker has replaced @" + path,
                                      Need::GlobalState)),
        [&] { assign(results, callExternal(*this, op, function, arguments)); },
        [&] { assign(results, callItsBody()); });
    return results;
  }

  if (auto rule = module.semantics.libraries.find(
          SymbolTable::getSymbolName(function).getValue());
      rule != module.semantics.libraries.end()) {
    return promises::runCall(
        *this, op, function, arguments.getTypes(), parts(arguments),
        [&](ArrayRef<Scalar>) {
          rule->second(*this, op, arguments);
          if (llvm::all_of(op->getResults(), [&](Value result) {
                return bindings.contains(result);
              }))
            return parts(op->getResults());
          unsupported("this call of @" + path);
          return variables(op->getResultTypes());
        });
  }

  return callExternal(*this, op, function, arguments);
}

void Translator::callSymbol(Operation *op, SymbolRefAttr callee,
                            OperandRange arguments) {
  Operation *function = callee ? module.symbols.lookup(op, callee) : nullptr;
  if (!function ||
      !module.semantics.isFunction(function->getName().getStringRef()))
    return unsupported("a call of something other than a known function");
  bindAll(op->getResults(),
          hasBody(function) && !mayBeReplaced(module, function)
              ? callDefined(*this, op, function, arguments.getTypes(),
                            take(arguments))
              : callFunction(op, function, arguments));
}
