// Lifts the rule for one element over vectors and tensors. Also the meaning of
// a pure op that has no rule: an uninterpreted function.

#include "oracles/translate/Translator.h"

#include "llvm/Support/xxhash.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;

static void applyToTensors(Translator &t, Operation *op,
                           const ElementRule &rule, const View &shape) {
  SmallVector<std::optional<View>, 2> operands;
  for (Value operand : op->getOperands()) {
    operands.emplace_back();
    if (isa<TensorType>(operand.getType())) {
      operands.back() = t.view(operand);
      operands.back()->requireSizes(shape.sizes);
    }
  }
  SmallVector<View, 2> results;
  for (Type type : op->getResultTypes()) {
    if (!isa<TensorType>(type))
      return;
    results.push_back(View::allocate(t, BlockKind::Value, *t.info(type).element,
                                     shape.sizes));
    results.back().dynamicRank = shape.dynamicRank;
  }

  t.loop(shape.elementCount(), [&](Scalar index) {
    auto place = [&](const View &view) {
      return view.first() +
             index * static_cast<int64_t>(view.element->elementBytes());
    };
    Scalars elements;
    for (auto [operand, view] : llvm::zip(op->getOperands(), operands))
      elements.append(view ? loadParts(place(*view), *view->element)
                           : t.parts(operand));
    Scalars computed = rule(t, op, elements);
    ArrayRef<Scalar> rest = computed;
    for (const View &result : results) {
      size_t count = std::min(result.element->parts.size(), rest.size());
      storeParts(place(result), rest.take_front(count));
      rest = rest.drop_front(count);
    }
  });
  for (auto [value, view] : llvm::zip(op->getResults(), results))
    t.bind(value, view);
}

/// The parts of each operand. A value that comes twice has two uses, each of
/// which may read an `undef` differently.
static SmallVector<Scalars> partsByOperand(Translator &t, Operation *op) {
  SmallVector<Scalars> operands;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    bool repeats =
        t.module.program.hasUndef &&
        llvm::is_contained(op->getOperands().take_front(index), operand);
    operands.push_back(repeats ? t.copy(t.parts(operand)) : t.parts(operand));
  }
  return operands;
}

static void applyToVectors(Translator &t, Operation *op,
                           const ElementRule &rule, size_t lanes) {
  SmallVector<Scalars> operands = partsByOperand(t, op),
                       results(op->getNumResults());
  for (size_t lane = 0; lane < lanes; ++lane) {
    Scalars elements;
    for (auto [type, parts] : llvm::zip(op->getOperandTypes(), operands)) {
      size_t count = parts.size() / lanes;
      llvm::append_range(elements,
                         isa<VectorType>(type)
                             ? ArrayRef(parts).slice(lane * count, count)
                             : ArrayRef(parts));
    }
    Scalars computed = rule(t, op, elements);
    ArrayRef<Scalar> rest = computed;
    for (auto [type, parts] : llvm::zip(op->getResultTypes(), results)) {
      size_t count = std::min(t.info(type).parts.size() / lanes, rest.size());
      llvm::append_range(parts, rest.take_front(count));
      rest = rest.drop_front(count);
    }
  }
  for (auto [value, parts] : llvm::zip(op->getResults(), results))
    t.bind(value, parts);
}

void Translator::applyElementwise(Operation *op, const ElementRule &rule) {
  for (Value operand : op->getOperands())
    if (isa<TensorType>(operand.getType()))
      return applyToTensors(*this, op, rule, view(operand));
  for (Type type : op->getOperandTypes())
    if (auto vector = dyn_cast<VectorType>(type))
      return applyToVectors(*this, op, rule, vector.getNumElements());
  Scalars all;
  for (const Scalars &operand : partsByOperand(*this, op))
    all.append(operand);
  bindAll(op->getResults(), rule(*this, op, all));
}

/// Equal for ops that must compute the same function.
static uint64_t nameUninterpreted(Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << op->getName() << op->getAttrDictionary()
      << op->getPropertiesAsAttribute();
  for (Type type : op->getOperandTypes())
    out << type;
  for (Type type : op->getResultTypes())
    out << type;
  return llvm::xxh3_64bits(text);
}

bool Translator::applyUninterpreted(Operation *op) {
  auto isValue = [&](Type type) {
    const TypeInfo &held = info(type);
    const TypeInfo &data = held.kind == TypeInfo::Tensor ? *held.element : held;
    return llvm::all_of(
        data.parts, [](const Part &part) { return part.kind == Part::Data; });
  };
  auto hasStaticSize = [&](Type type) {
    return !ShapedType::isDynamicShape(info(type).shape);
  };
  // A run alone has nothing to show for such an op.
  if (!module.interface.target || op->getNumRegions() ||
      op->hasTrait<OpTrait::IsTerminator>() || !isMemoryEffectFree(op) ||
      !llvm::all_of(op->getOperandTypes(), isValue) ||
      !llvm::all_of(op->getResultTypes(), isValue) ||
      !llvm::all_of(op->getResultTypes(), hasStaticSize))
    return false;
  module.assume(op->getName().getStringRef() + " is an uninterpreted function");

  uint64_t name = nameUninterpreted(op);
  Scalar digest = copy(i64(0));
  auto absorb = [&](ArrayRef<Scalar> values) {
    for (Scalar value : values)
      assign(digest, mix(name, 64, digest, value));
  };
  for (Value operand : op->getOperands()) {
    if (!isa<TensorType>(operand.getType())) {
      absorb(parts(operand));
      continue;
    }
    View tensor = view(operand);
    absorb(tensor.sizes);
    loopNest(tensor.sizes,
             [&](ArrayRef<Scalar> at) { absorb(tensor.load(at)); });
  }

  auto draw = [&](const TypeInfo &type) {
    Scalars values;
    for (const Part &part : type.parts) {
      assign(digest, mix(name + 1, 64, digest, i64(0)));
      values.push_back(mix(name + 2, part.width, digest, i64(0)));
    }
    return values;
  };
  for (Value result : op->getResults()) {
    const TypeInfo &type = info(result.getType());
    if (!type.isBuffer()) {
      bind(result, draw(type));
      continue;
    }
    View tensor = View::allocate(*this, BlockKind::Value, *type.element,
                                 sizes(type.shape, {}));
    loopNest(tensor.sizes, [&](ArrayRef<Scalar> at) {
      tensor.store(at, draw(*type.element));
    });
    bind(result, tensor);
  }
  return true;
}
