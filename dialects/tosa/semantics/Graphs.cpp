// TOSA's constants, variables and control flow.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"
#include "oracles/translate/Constants.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace assay;
using namespace mlir;

static std::optional<GlobalDefinition>
describeTosaVariable(ModuleTranslator &module, Operation *op) {
  auto variable = cast<tosa::VariableOp>(op);
  RankedTensorType type = tosa::getVariableType(variable);
  auto first = dyn_cast_or_null<ElementsAttr>(variable.getInitialValueAttr());
  if (!type.hasStaticShape() || !module.findType(type) ||
      (first && first.getType() != type))
    return std::nullopt;
  return describeDenseGlobal(module, type, first);
}

static void accessTosaVariable(Translator &t, Operation *op,
                               function_ref<void(const View &)> access) {
  auto variable = dyn_cast_or_null<tosa::VariableOp>(t.module.symbols.lookup(
      op, FlatSymbolRefAttr::get(op->getAttrOfType<StringAttr>("name"))));
  int32_t block = variable ? t.module.globalBlock(variable) : 0;
  if (!block)
    return t.unsupported("an access to this variable");
  const TypeInfo &type = t.info(tosa::getVariableType(variable));
  access(View::dense({t.constant(32, block), t.i64(0)}, *type.element,
                     t.sizes(type.shape, {})));
}

/// The tensors of `values`, taken, as those of `types`. The types around a
/// region need not say as much as those inside it.
static Scalars takeAs(Translator &t, OperandRange values, TypeRange types) {
  Scalars parts;
  for (auto [index, type] : llvm::enumerate(types)) {
    if (index >= values.size()) {
      t.unsupported("a TOSA region with other operands than its op");
      return t.variables(types);
    }
    View view = t.takeView(values.getBase()[index]);
    parts.append(withRankOf(t, view, type).toParts(t.info(type)));
  }
  return parts;
}

/// Runs a region of one block whose arguments are bound.
static Scalars runTosaGraph(Translator &t, Region &graph, TypeRange results) {
  Operation *yield = t.runBlock(graph.front());
  if (t.module.failure)
    return t.variables(results);
  Scalars parts = takeAs(t, yield->getOperands(), results);
  t.endUses(yield);
  return parts;
}

static void translateTosaIf(Translator &t, tosa::IfOp op) {
  Scalars results = t.variables(op.getResultTypes());
  auto run = [&](Region &graph) {
    for (auto [argument, input] :
         llvm::zip(graph.getArguments(), op.getInputList()))
      t.bindBorrowed(argument,
                     withRankOf(t, t.view(input), argument.getType()));
    t.assign(results, runTosaGraph(t, graph, op.getResultTypes()));
  };
  t.ifThen(
      onlyElement(t, op.getCondition()), [&] { run(op.getThenGraph()); },
      [&] { run(op.getElseGraph()); });
  t.bindAll(op.getResults(), results);
}

static void translateTosaWhile(Translator &t, tosa::WhileOp op) {
  TypeRange types = op.getResultTypes();
  Scalars carried = t.copy(takeAs(t, op.getInputList(), types));
  auto bindArguments = [&](Region &graph, bool owns) {
    ArrayRef<Scalar> rest = carried;
    for (auto [argument, type] : llvm::zip(graph.getArguments(), types)) {
      const TypeInfo &held = t.info(type);
      View view = withRankOf(
          t, View::fromParts(held, rest.take_front(held.parts.size())),
          argument.getType());
      rest = rest.drop_front(held.parts.size());
      owns ? t.bind(argument, view) : t.bindBorrowed(argument, view);
    }
  };
  t.loopWhile(
      [&] {
        bindArguments(op.getCondGraph(), /*owns=*/false);
        Operation *yield = t.runBlock(op.getCondGraph().front());
        if (t.module.failure)
          return t.boolean(false);
        Scalar goesOn = onlyElement(t, yield->getOperand(0));
        t.endUses(yield);
        return goesOn;
      },
      [&] {
        bindArguments(op.getBodyGraph(), /*owns=*/true);
        t.assign(carried, runTosaGraph(t, op.getBodyGraph(), types));
      });
  t.bindAll(op.getResults(), carried);
}

void assay::addTosaGraphs(SemanticsTable &table) {
  table.op<tosa::ConstOp>([](Translator &t, tosa::ConstOp op) {
    if (!op.getValues().getShapedType().hasStaticShape())
      return t.invalid("a constant has a dynamic shape");
    t.bindConstant(op, op.getValues());
  });
  table.global("tosa.variable", describeTosaVariable);
  table.op("tosa.variable_read", [](Translator &t, Operation *op) {
    accessTosaVariable(t, op, [&](const View &variable) {
      bindTosaResult(t, op->getResult(0),
                     variable.clone(core::BlockKind::Value));
    });
  });
  table.op("tosa.variable_write", [](Translator &t, Operation *op) {
    accessTosaVariable(t, op, [&](const View &variable) {
      variable.copyFrom(tosaOperand(t, op->getOperand(0), variable.rank()));
    });
  });
  table.op<tosa::IfOp>(translateTosaIf);
  table.op<tosa::WhileOp>(translateTosaWhile);
  table.yield("tosa.yield");
}
