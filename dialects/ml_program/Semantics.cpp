// The functions of ml_program, and its globals that are tensors of static
// shape.

#include "oracles/translate/Constants.h"
#include "oracles/translate/Translator.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace assay {

static Type typeOfModelGlobal(Operation *global) {
  return global->getAttrOfType<TypeAttr>("type").getValue();
}

static std::optional<GlobalDefinition>
describeModelGlobal(ModuleTranslator &module, Operation *global) {
  auto type = dyn_cast<RankedTensorType>(typeOfModelGlobal(global));
  if (!type || !type.hasStaticShape() || !module.findType(type) ||
      !type.getElementType().isIntOrIndexOrFloat())
    return std::nullopt;
  Attribute value = global->getAttr("value");
  auto elements = dyn_cast_or_null<ElementsAttr>(value);
  if (elements && elements.getType() != type)
    return std::nullopt;
  std::optional<GlobalDefinition> definition =
      describeDenseGlobal(module, type, elements);
  if (!definition)
    return std::nullopt;
  definition->isExternal = value && !elements;
  definition->storage.isConstant = !global->hasAttr("is_mutable");
  return definition;
}

/// Calls `access` with the elements of the global that `op` names.
static void accessModelGlobal(Translator &t, Operation *op, Type type,
                              function_ref<void(const View &)> access) {
  Operation *global =
      t.module.symbols.lookup(op, op->getAttrOfType<SymbolRefAttr>("global"));
  int32_t block = t.module.globalBlock(global);
  if (!block || global->getName().getStringRef() != "ml_program.global" ||
      typeOfModelGlobal(global) != type)
    return t.unsupported("an access to this global");
  access(View::dense({t.constant(32, block), t.i64(0)}, *t.info(type).element,
                     t.sizes(t.info(type).shape, {})));
}

void addMLProgramSemantics(SemanticsTable &table) {
  table.function("ml_program.func");
  table.yield("ml_program.return");
  table.global("ml_program.global", describeModelGlobal);
  for (StringRef name :
       {"ml_program.global_load", "ml_program.global_load_const"})
    table.op(name, [](Translator &t, Operation *op) {
      Value result = op->getResult(0);
      accessModelGlobal(t, op, result.getType(), [&](const View &global) {
        t.bind(result, global.clone(core::BlockKind::Value));
      });
    });
  table.op("ml_program.global_store", [](Translator &t, Operation *op) {
    Value value = op->getOperand(0);
    accessModelGlobal(t, op, value.getType(), [&](const View &global) {
      global.copyFrom(t.view(value));
    });
  });
}

} // namespace assay
