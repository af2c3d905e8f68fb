// Where containers come from, and the indices and loops that go with them.

#include "dialects/tensor/pieces/Containers.h"

#include "dialects/memref/pieces/Buffers.h"
#include "generators/builder/Literals.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

ContainerTraits ContainerTraits::draw(Choices &choices,
                                      unsigned tensorPercent) {
  return {.tensorPercent = tensorPercent,
          .viewPercent = choices.pick({0U, 25U, 25U, 55U}),
          .hiddenSizes = choices.chance(25),
          .affine = choices.chance(tensorPercent == 100 ? 0 : 20),
          .structured = choices.chance(tensorPercent == 0 ? 20 : 70)};
}

Containers::Containers(ProgramBuilder &b, Type element,
                       const ContainerTraits &traits)
    : b(b), choices(b.choices), element(element), traits(traits),
      commonSizes(drawSizes()) {
  // Tensors cannot be folded into a shared result.
  b.policy.maxResults = std::numeric_limits<unsigned>::max();
}

ShapedType Containers::typeOf(ArrayRef<int64_t> sizes, bool isTensor) const {
  if (isTensor)
    return RankedTensorType::get(sizes, element);
  return MemRefType::get(sizes, element);
}

Sizes Containers::drawSizes() {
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

Container Containers::find(function_ref<bool(const Container &)> accepts) {
  // What other pieces yield or return is known by its type alone.
  auto describe = [&](Value value) -> Container {
    if (!value || !isa<RankedTensorType, MemRefType>(value.getType()))
      return {};
    auto type = cast<ShapedType>(value.getType());
    if (known.contains(value) || !type.hasStaticShape() ||
        type.getElementType() != element)
      return known.lookup(value);
    return {value, Sizes(type.getShape())};
  };
  return describe(b.find([&](Value value) {
    Container container = describe(value);
    return container.value &&
           traits.tensorPercent != (container.isTensor() ? 0 : 100) &&
           accepts(container);
  }));
}

Container Containers::pick() {
  bool isTensor = choices.chance(traits.tensorPercent);
  Container found = find(
      [&](const Container &other) { return other.isTensor() == isTensor; });
  if (found.value && !choices.chance(15))
    return found;
  return declare(choices.chance(25) ? drawSizes() : commonSizes, isTensor);
}

Container Containers::source() { return throughViews(pick()); }

Container Containers::like(const Container &model) {
  Container found = find([&](const Container &other) {
    return other.isTensor() == model.isTensor() && other.sizes == model.sizes &&
           (model.isTensor() ||
            (model.root && other.root && other.root != model.root));
  });
  if (found.value && !choices.chance(25))
    return found;
  if (model.rank() == 0 || !choices.chance(traits.viewPercent))
    return declare(model.sizes, model.isTensor());
  Sizes larger = model.sizes;
  for (int64_t &size : larger)
    size += choices.below(3);
  Container whole = declare(larger, model.isTensor());
  Window window{.actual = model.sizes, .dimensions = model.sizes};
  window.sizes = getAsIndexOpFoldResult(b.context(), model.sizes);
  placeWindow(window, whole, model.sizes);
  return slice(whole, window);
}

/// A local buffer, which starts as a copy of an argument and mostly ends there.
Value Containers::allocate(const Sizes &sizes) {
  Sizes dimensions = sizes;
  SmallVector<Value> dynamic;
  for (int64_t &dimension : dimensions)
    if (auto size = dyn_cast<Value>(perhapsHidden(dimension))) {
      dynamic.push_back(size);
      dimension = ShapedType::kDynamic;
    }
  auto type = MemRefType::get(dimensions, element);
  Value original = b.argument(typeOf(sizes, /*isTensor=*/false));
  Value buffer, freed;
  bool isFilled = false;
  unsigned width = integerWidth(element);
  if (!traits.unowned && choices.chance(35)) {
    buffer = b.create<memref::AllocaOp>(type, dynamic);
  } else if (!traits.unowned && sizes.size() == 1 && choices.chance(15)) {
    Value first =
        b.create<memref::AllocOp>(cast<MemRefType>(original.getType()));
    b.create<memref::CopyOp>(original, first);
    // It shrinks or grows, and then gets its size back.
    Value second = b.compute(
        "memref.realloc", first,
        typeOf(sizes[0] + choices.pick({1, 0, 2, 3, -1}), /*isTensor=*/false));
    dynamic.insert(dynamic.begin(), second);
    freed = buffer = b.compute("memref.realloc", dynamic, type);
    isFilled = true;
  } else if (width % 8 == 0 && !element.isIndex() && choices.chance(10)) {
    int64_t shift = 16 * choices.below(3);
    freed = b.create<memref::AllocOp>(MemRefType::get(
        shift + computeProduct(sizes) * width / 8, b.ops.getI8Type()));
    buffer = b.create<memref::ViewOp>(type, freed, b.index(shift), dynamic);
  } else {
    freed = buffer = b.create<memref::AllocOp>(type, dynamic);
  }
  if (!isFilled)
    b.create<memref::CopyOp>(original, buffer);
  if (freed && !traits.unowned)
    b.atScopeEnd([this, freed] { b.create<memref::DeallocOp>(freed); });
  if (choices.chance(70))
    b.atScopeEnd([=, this] { b.create<memref::CopyOp>(buffer, original); });
  return buffer;
}

Container Containers::declare(const Sizes &sizes, bool isTensor) {
  ShapedType type = typeOf(sizes, isTensor);
  Value value;
  if (isTensor && choices.chance(12))
    value = b.vocabulary.make(b, type);
  else if (!isTensor && choices.chance(traits.unowned ? 70 : 30))
    value = allocate(sizes);
  else if (!isTensor && choices.chance(12))
    value = declareGlobalBuffer(b, cast<MemRefType>(type));
  else
    value = b.argument(type);
  return track({value, sizes, isTensor ? nullptr : value});
}

Value Containers::indexBelow(int64_t count, bool isAffine) {
  if (choices.chance(50))
    if (Value old = b.find([&](Value value) {
          auto index = indices.find(value);
          return index != indices.end() && index->second.count <= count &&
                 (index->second.isAffine || !isAffine);
        }))
      return old;
  if (!isAffine && count > 1 && choices.chance(25)) {
    Value index = b.offer(b.bounded(b.ops.getIndexType(), count));
    indices[index] = {count, /*isAffine=*/false};
    return index;
  }
  int64_t number = choices.chance(70) ? choices.below(count) : 0;
  Value index = b.offer(b.index(number));
  indices[index] = {number + 1, /*isAffine=*/true};
  return index;
}

SmallVector<Value> Containers::indicesIn(ArrayRef<int64_t> sizes,
                                         bool isAffine) {
  return llvm::map_to_vector<6>(
      sizes, [&](int64_t size) { return indexBelow(size, isAffine); });
}

/// `body` takes the carried values, and gives their successors.
SmallVector<Value>
Containers::loop(ValueRange initial,
                 function_ref<SmallVector<Value>(ValueRange)> body) {
  bool isAffine = traits.affine && choices.chance(70);
  int64_t end = choices.pick({2, 3, 4, 2, 3, 1, 0});
  int64_t step = choices.chance(15) ? 2 : 1;
  Type index = b.ops.getIndexType();
  SmallVector<Value> bounds;
  if (!isAffine)
    bounds = {b.index(0),
              choices.chance(30) ? b.bounded(index, end + 1) : b.index(end),
              b.index(step)};

  Region region;
  Block *block = b.addBlock(region, index);
  for (Type type : initial.getTypes())
    block->addArgument(type, b.loc);
  b.enter(block);
  indices[b.offer(block->getArgument(0))] = {end, isAffine};
  Operation *yield = b.create(isAffine ? "affine.yield" : "scf.yield",
                              body(block->getArguments().drop_front()));
  b.ops.setInsertionPoint(yield);
  Value digest = b.digest();
  if (digest)
    yield->insertOperands(
        initial.size(),
        b.mix(block->addArgument(digest.getType(), b.loc), digest));
  b.leave();

  SmallVector<Value> carried(initial);
  if (digest)
    carried.push_back(b.integer(digest.getType(), 1));
  Operation *op = nullptr;
  if (isAffine)
    op = b.create<affine::AffineForOp>(0, end, step, carried);
  else
    op = b.create<scf::ForOp>(bounds[0], bounds[1], bounds[2], carried);
  op->getRegion(0).takeBody(region);
  b.defineAll(op->getResults());
  return op->getResults().take_front(initial.size());
}

Container Containers::repeat(const Container &target, Change change) {
  if (!b.canNest())
    return change(target);
  if (!target.isTensor()) {
    loop({}, [&](ValueRange) {
      change(target);
      return SmallVector<Value>();
    });
    return target;
  }
  Value result = loop(target.value, [&](ValueRange carried) {
    Value next = change(track({carried[0], target.sizes})).value;
    if (next.getType() != target.type())
      next = b.compute("tensor.cast", next, target.type());
    return SmallVector<Value>{next};
  })[0];
  return known[result] = {result, target.sizes};
}
