// EmitC's types, variables, control flow and functions. An lvalue is a pointer.

#include "dialects/emitc/Dialect.h"
#include "dialects/emitc/Numbers.h"
#include "oracles/translate/Constants.h"
#include "oracles/translate/outside/Calls.h"

#include "mlir/Dialect/EmitC/IR/EmitC.h"

using namespace assay;
using namespace mlir;

static void addCTypes(SemanticsTable &table) {
  using Described = std::optional<TypeInfo>;
  for (StringRef name : {"emitc.size_t", "emitc.ssize_t", "emitc.ptrdiff_t"})
    table.type(name,
               [](ModuleTranslator &, Type) { return TypeInfo::scalar(64); });
  table.type("emitc.lvalue",
             [](ModuleTranslator &module, Type type) -> Described {
               Type value = cast<emitc::LValueType>(type).getValueType();
               // A variable would hold where a tensor lies, and not its
               // elements.
               if (isa<TensorType>(value) || !module.findType(value))
                 return std::nullopt;
               return TypeInfo::pointer();
             });
  // Like the memref that it is lowered from.
  table.type(
      "emitc.array", [](ModuleTranslator &module, Type type) -> Described {
        auto array = cast<emitc::ArrayType>(type);
        const TypeInfo *element = module.findType(array.getElementType());
        if (!element)
          return std::nullopt;
        Type layout = array.getElementType().isIntOrIndexOrFloat()
                          ? array.getElementType()
                          : IndexType::get(type.getContext());
        TypeInfo info =
            *module.findType(MemRefType::get(array.getShape(), layout));
        info.element = element;
        return info;
      });
}

/// The type of the elements of an array, or of the value of an lvalue, and its
/// sizes.
static std::pair<Type, ArrayRef<int64_t>> objectOf(Type type) {
  if (auto array = dyn_cast<emitc::ArrayType>(type))
    return {array.getElementType(), array.getShape()};
  auto place = dyn_cast<emitc::LValueType>(type);
  return {place ? place.getValueType() : type, {}};
}

static void bindCObject(Translator &t, Value object, const View &view) {
  if (isa<emitc::ArrayType>(object.getType()))
    t.bind(object, view);
  else
    t.bind(object, view.first());
}

static void translateCVariable(Translator &t, emitc::VariableOp op) {
  auto [element, shape] = objectOf(op.getType());
  View object = View::allocate(t, core::BlockKind::Stack, t.info(element),
                               t.sizes(shape, {}), /*alignment=*/16);
  auto text = dyn_cast<emitc::OpaqueAttr>(op.getValue());
  if (auto integer = dyn_cast<IntegerAttr>(op.getValue()))
    object.store({}, t.constant(integer.getValue()));
  else if (auto real = dyn_cast<FloatAttr>(op.getValue()))
    object.store({}, t.constant(real.getValue().bitcastToAPInt()));
  else if (!text || !text.getValue().empty())
    return;
  bindCObject(t, op, object);
}

static std::optional<GlobalDefinition> describeCGlobal(ModuleTranslator &module,
                                                       Operation *op) {
  auto global = cast<emitc::GlobalOp>(op);
  auto [element, shape] = objectOf(global.getType());
  if (!element.isIntOrIndexOrFloat())
    return std::nullopt;
  auto type = RankedTensorType::get(shape, element);
  Attribute first = global.getInitialValueAttr();
  if (isa_and_nonnull<IntegerAttr, FloatAttr>(first))
    first = DenseElementsAttr::get(type, first);
  if (first && !isa<ElementsAttr>(first))
    return std::nullopt;
  std::optional<GlobalDefinition> definition =
      describeDenseGlobal(module, type, cast_or_null<ElementsAttr>(first));
  if (!definition)
    return std::nullopt;
  definition->isExternal = !first && global.getExternSpecifier();
  definition->storage.isConstant = global.getConstSpecifier();
  if (!first && !definition->isExternal)
    definition->storage.data.resize(
        std::min<uint64_t>(definition->storage.size, 1 << 28));
  return definition;
}

static void addCObjects(SemanticsTable &table) {
  table.op<emitc::ConstantOp>([](Translator &t, emitc::ConstantOp op) {
    t.bindConstant(op, op.getValue());
  });
  table.op<emitc::VariableOp>(translateCVariable);
  table.op<emitc::LoadOp>([](Translator &t, emitc::LoadOp op) {
    t.bind(op, loadParts(t.pointer(op.getOperand()), t.info(op.getType())));
  });
  table.op<emitc::AssignOp>([](Translator &t, emitc::AssignOp op) {
    storeParts(t.pointer(op.getVar()), t.parts(op.getValue()));
  });
  table.op<emitc::SubscriptOp>([](Translator &t, emitc::SubscriptOp op) {
    View array = t.view(op.getValue());
    Scalars indices;
    for (Value index : op.getIndices())
      indices.push_back(CNumber(t, index).convertedTo(
          CType(t, IndexType::get(op.getContext()))));
    array.requireInBounds(indices);
    t.bind(op, array.at(indices));
  });
  table.global("emitc.global", describeCGlobal);
  table.op<emitc::GetGlobalOp>([](Translator &t, emitc::GetGlobalOp op) {
    auto [element, shape] = objectOf(op.getType());
    int32_t block =
        t.module.globalBlock(t.module.symbols.lookup(op, op.getNameAttr()));
    bindCObject(t, op,
                View::dense({t.constant(32, block), t.i64(0)}, t.info(element),
                            t.sizes(shape, {})));
  });
}

static void translateCFor(Translator &t, emitc::ForOp op) {
  core::Range range{t.scalar(op.getLowerBound()), t.scalar(op.getUpperBound()),
                    t.scalar(op.getStep())};
  bool isUnsigned = CType(t, op.getInductionVar().getType()).isUnsigned;
  range.flags = isUnsigned ? core::Unsigned : 0;
  range.checksLast = true;
  t.loop(range, [&](Scalar index) {
    t.requirePositiveStep(range.step, isUnsigned);
    t.runRegion(op.getRegion(), index, {});
  });
}

static void translateCSwitch(Translator &t, emitc::SwitchOp op) {
  Scalar selector = CNumber(t, op.getArg())
                        .convertedTo(CType(t, IndexType::get(op.getContext())));
  Scalar isTaken = t.boolean(false);
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    Scalar matches = t.eq(selector, t.i64(value));
    t.ifThen(matches, [&] { t.runRegion(region, {}, {}); });
    isTaken = isTaken | matches;
  }
  t.ifThen(~isTaken, [&] { t.runRegion(op.getDefaultRegion(), {}, {}); });
}

/// The functions of the C library. Those of C++ take the type of their operand.
static void translateOpaqueCall(Translator &t, emitc::CallOpaqueOp op) {
  StringRef callee = op.getCallee();
  bool isOverloaded = callee.consume_front("std::") && op->getNumOperands() &&
                      op->getOperand(0).getType().isF32();
  const LibraryRule *rule = t.module.semantics.findLibraryRule(
      (callee + (isOverloaded ? "f" : "")).str());
  if (!rule || op.getArgs() || op.getTemplateArgs() ||
      !llvm::all_of(op.getOperandTypes(), llvm::IsaPred<FloatType>))
    return t.unsupported("a call of " + op.getCallee());
  (*rule)(t, op, op.getOperands());
}

void assay::addEmitCStatements(SemanticsTable &table) {
  addCTypes(table);
  addCObjects(table);
  table.op<emitc::ForOp>(translateCFor);
  table.op<emitc::DoOp>([](Translator &t, emitc::DoOp op) {
    t.loopWhile(
        [&] {
          t.runRegion(op.getBodyRegion(), {}, {});
          return t.runRegion(op.getConditionRegion(), {},
                             Type(IntegerType::get(op.getContext(), 1)))[0];
        },
        [] {});
  });
  table.op<emitc::SwitchOp>(translateCSwitch);
  table.op<emitc::IfOp>([](Translator &t, emitc::IfOp op) {
    t.runEitherRegion(op, t.scalar(op.getCondition()));
  });
  table.op<emitc::ExpressionOp>([](Translator &t, emitc::ExpressionOp op) {
    t.bind(op,
           t.runRegion(op.getRegion(), t.parts(op.getDefs()), op.getType()));
  });
  table.function("emitc.func");
  table.op<emitc::CallOp>([](Translator &t, emitc::CallOp op) {
    callSymbol(t, op, op.getCalleeAttr(), op.getOperands());
  });
  table.op<emitc::CallOpaqueOp>(translateOpaqueCall);
  table.yield("emitc.return");
  table.yield("emitc.yield");
}
