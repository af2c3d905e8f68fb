// Where containers come from.

#include "dialects/memref/pieces/Containers.h"

#include "generators/builder/Dimensions.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

Value assay::declareGlobalBuffer(ProgramBuilder &b, MemRefType type) {
  std::string name = b.freshName("global");
  TypedAttr contents = drawLiteral(
      b.choices, RankedTensorType::get(type.getShape(), type.getElementType()));
  StringAttr visibility =
      b.ops.getStringAttr(b.choices.pick({"public", "private"}));
  b.atModuleLevel([&] {
    b.create<memref::GlobalOp>(name, visibility, type, contents, false,
                               IntegerAttr());
  });
  return b.create<memref::GetGlobalOp>(type, name);
}

static ShapedType containerType(ArrayRef<int64_t> sizes, Type element,
                                bool isTensor) {
  if (isTensor)
    return RankedTensorType::get(sizes, element);
  return MemRefType::get(sizes, element);
}

ShapedType Container::plainType(bool isTensor) const {
  return containerType(sizes, element(), isTensor);
}

ContainerTraits ContainerTraits::draw(ProgramBuilder &b,
                                      unsigned tensorPercent) {
  b.policy.makeRoomForShapes();
  b.policy.riskPercent = 0;
  return {.element = drawElementType(b.choices, b.context()),
          .tensorPercent = tensorPercent,
          .viewPercent = b.choices.pick({0U, 25U, 25U, 55U}),
          .hiddenSizes = b.choices.chance(25),
          .affine = b.choices.chance(tensorPercent == 100 ? 0 : 20),
          .structured = b.choices.chance(tensorPercent == 0 ? 20 : 70)};
}

Containers::Containers(ProgramBuilder &b, const ContainerTraits &traits)
    : b(b), choices(b.choices), traits(traits), views(piecesNamed("views")),
      overwrites(
          piecesNamed(traits.structured ? "overwrites" : "overwrites.copy")),
      commonSizes(drawSizes()) {}

static Sizes drawVariableSizes(Choices &choices, unsigned scalarPercent) {
  if (choices.chance(scalarPercent))
    return Sizes(choices.weighted({8, 2, 1}), 1);
  // Passes have limits on the number of elements.
  if (choices.chance(3)) {
    int64_t rows = choices.between(1, 4);
    int64_t columns = choices.between(15, 17) / rows;
    return rows == 1 ? Sizes{columns} : Sizes{rows, columns};
  }
  Sizes sizes(1 + choices.weighted({6, 3, 1}));
  for (int64_t &size : sizes)
    size = choices.between(1, 5 - sizes.size());
  sizes.front() += sizes.front() == 1;
  return sizes;
}

Sizes Containers::drawSizes() {
  if (traits.scalarPercent)
    return drawVariableSizes(choices, *traits.scalarPercent);
  if (!traits.sizes.empty())
    return traits.sizes;
  Sizes sizes(choices.weighted({1, 12, 16, 6}));
  for (int64_t &size : sizes)
    size = sizes.size() == 1   ? choices.pick({4, 6, 8, 5})
           : sizes.size() == 2 ? choices.pick({4, 3, 2, 4, 6, 1})
                               : choices.pick({2, 3, 1, 4, 1});
  return sizes;
}

Container Containers::track(const Container &container) {
  b.offer(container.value);
  return known[container.value] = container;
}

Container Containers::written(Operation *op, Container target) {
  if (!target.isTensor())
    return target;
  target.value = b.define(op->getResult(0));
  return known[target.value] = target;
}

/// What other pieces yield or return is known by its type alone.
Container Containers::describe(Value value) const {
  if (!value || !isa<RankedTensorType, MemRefType>(value.getType()))
    return {};
  auto type = cast<ShapedType>(value.getType());
  if (known.contains(value) || !type.hasStaticShape())
    return known.lookup(value);
  return {value, Sizes(type.getShape())};
}

Container Containers::apply(ArrayRef<Piece> pieces, const Container &subject) {
  Value made = b.produce(pieces, {.operand = subject.value});
  return made ? describe(made) : subject;
}

Container Containers::find(function_ref<bool(const Container &)> accepts) {
  return describe(b.find([&](Value value) {
    Container container = describe(value);
    return container.value &&
           (!traits.element || container.element() == traits.element) &&
           accepts(container);
  }));
}

Container Containers::pick(bool mustBeWild) {
  bool isTensor = choices.chance(traits.tensorPercent);
  Region *here = b.ops.getBlock()->getParent();
  Container found = find([&](Container other) {
    // A nested use stops the promotion of a scalar, but no splitting.
    bool isUsable = other.value.getParentRegion() == here || other.count() > 1;
    return other.isTensor() == isTensor &&
           (other.isWild || (isUsable && !mustBeWild));
  });
  if (found.value && !choices.chance(traits.scalarPercent ? 6 : 15))
    return found;
  return declare(mustBeWild || choices.chance(traits.wildPercent), isTensor);
}

Container Containers::like(const Container &model) {
  Container found = find([&](const Container &other) {
    return other.isWild &&
           other.plainType(other.isTensor()) ==
               model.plainType(model.isTensor()) &&
           (model.isTensor() ||
            (model.root && other.root && other.root != model.root));
  });
  if (found.value && !choices.chance(25))
    return found;
  ShapedType type = model.plainType(model.isTensor());
  if (model.rank() == 0 || traits.scalarPercent ||
      !choices.chance(traits.viewPercent))
    return declareAs(type);
  Sizes larger = model.sizes;
  for (int64_t &size : larger)
    size += choices.below(3);
  Container whole = declareAs(type.clone(larger));
  Window window(b, model.sizes);
  placeWindow(window, whole);
  return slice(whole, window);
}

void Containers::copy(Value from, Value to, const Sizes &sizes) {
  if (!traits.copiesInLoops) {
    b.create<memref::CopyOp>(from, to);
    return;
  }
  Values counters;
  std::function<Values(ValueRange)> descend = [&](ValueRange counter) {
    llvm::append_range(counters, counter);
    if (counters.size() < sizes.size())
      buildLoop(b, affineRange(b, sizes[counters.size()]), {}, descend);
    else
      b.create<affine::AffineStoreOp>(
          b.create<affine::AffineLoadOp>(from, counters), to, counters);
    return Values();
  };
  descend({});
}

/// Strides with gaps and in any order, as such or as an affine map.
static MemRefLayoutAttrInterface drawLayout(ProgramBuilder &b,
                                            ArrayRef<int64_t> sizes) {
  Sizes strides(sizes.size());
  int64_t stride = 1, offset = b.choices.below(3);
  auto order = drawOrder(b.choices, sizes.size(), 30);
  for (int64_t dimension : llvm::reverse(order)) {
    strides[dimension] = stride * b.choices.between(1, 2);
    stride = strides[dimension] * sizes[dimension];
  }
  if (sizes.empty() || b.choices.chance(50))
    return StridedLayoutAttr::get(b.context(), offset, strides);
  return AffineMapAttr::get(
      makeStridedLinearLayoutMap(strides, offset, b.context()));
}

static MemRefType inSomeSpace(Containers &c, MemRefType type) {
  if (!c.choices.chance(c.traits.spacePercent))
    return type;
  return MemRefType::Builder(type).setMemorySpace(
      c.b.ops.getI64IntegerAttr(c.choices.between(1, 3)));
}

Value Containers::allocate(MemRefType plain, bool isWild) {
  MemRefType type = inSomeSpace(*this, plain);
  Sizes dimensions(plain.getShape());
  Values dynamic;
  if (choices.chance(traits.layoutPercent)) {
    type = MemRefType::Builder(type).setLayout(drawLayout(b, dimensions));
  } else if (isWild) {
    for (int64_t &dimension : dimensions)
      if (auto size = dyn_cast<Value>(perhapsHidden(dimension))) {
        dynamic.push_back(size);
        dimension = ShapedType::kDynamic;
      }
    type = MemRefType::Builder(type).setShape(dimensions);
  }
  IntegerAttr alignment;
  if (choices.chance(15))
    alignment = b.ops.getI64IntegerAttr(16 << choices.below(3));
  if (!traits.unowned && choices.chance(traits.stackPercent))
    return b.create<memref::AllocaOp>(type, dynamic, alignment);

  Value buffer, freed;
  Type element = plain.getElementType();
  unsigned width = element.isIntOrFloat() ? integerWidth(element) : 0;
  if (width >= 8 && llvm::isPowerOf2_32(width) && width <= 64 &&
      type.getLayout().isIdentity() && !type.getMemorySpace() &&
      choices.chance(10)) {
    int64_t shift = 16 * choices.below(3);
    freed = b.create<memref::AllocOp>(MemRefType::get(
        shift + plain.getNumElements() * width / 8, b.ops.getI8Type()));
    buffer = b.create<memref::ViewOp>(type, freed, b.index(shift), dynamic);
  } else {
    freed = buffer = b.create<memref::AllocOp>(type, dynamic, alignment);
  }
  if (!traits.unowned)
    b.atScopeEnd([this, freed] { b.create<memref::DeallocOp>(freed); });
  return buffer;
}

Container Containers::declareAs(ShapedType type, bool isWild) {
  Sizes sizes(type.getShape());
  auto plain = dyn_cast<MemRefType>(type);
  if (!plain)
    return track(
        {choices.chance(12) ? b.vocabulary->make(type) : b.argument(type),
         sizes});

  bool isVariable = traits.scalarPercent.has_value();
  bool isLocal = isa<VectorType>(type.getElementType()) ||
                 choices.chance(traits.localPercent);
  Value buffer;
  if (isLocal)
    buffer = allocate(plain, isWild);
  else if (choices.chance(!isVariable ? 12 : b.isInCallee() ? 100 : 50))
    buffer = declareGlobalBuffer(b, plain);
  else
    buffer = b.argument(inSomeSpace(*this, plain));
  Container made{buffer, sizes, buffer, isWild || !isLocal};

  if (isVariable) {
    unsigned unwrittenPercent = isLocal ? choices.pick({0, 0, 10, 40}) : 100;
    for (int64_t position : llvm::seq(made.count()))
      if (!choices.chance(unwrittenPercent)) {
        Value value = b.value(made.element());
        b.create<memref::StoreOp>(value, buffer,
                                  indicesOfElement(b, sizes, position));
      }
    b.atScopeEnd([this, made] {
      for (int64_t position : llvm::seq(made.count()))
        if (choices.below(made.count()) < 3)
          b.define(load(made, {indicesOfElement(b, made.sizes, position)}));
    });
  } else if (isLocal) {
    Value original = b.argument(plain);
    copy(original, buffer, sizes);
    if (choices.chance(70))
      b.atScopeEnd([=, this] { copy(buffer, original, sizes); });
  }
  return track(made);
}

Container Containers::declare(bool isWild, bool isTensor) {
  Type element = traits.element;
  if (!element)
    element = b.pickType([&](Type type) {
      return traits.scalarPercent ? holdsNumbers(type)
                                  : type.isIntOrIndexOrFloat();
    });
  Sizes sizes =
      traits.scalarPercent || choices.chance(25) ? drawSizes() : commonSizes;
  return declareAs(containerType(sizes, element, isTensor), isWild);
}

void Containers::enableFlow(bool ofTensors, unsigned regionPercent) {
  Type common = containerType(commonSizes, traits.element, ofTensors);
  b.types.append({common, common, traits.element});
  b.enableSome("containers");
  if (choices.chance(regionPercent))
    b.enableSome("scf", 120);
}
