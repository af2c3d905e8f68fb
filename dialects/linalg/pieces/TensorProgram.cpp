#include "dialects/linalg/pieces/TensorProgram.h"

#include "dialects/linalg/pieces/IterationSpace.h"
#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

/// The number of points of an op's iteration space, roughly.
static constexpr int64_t maxVolume = 96;

bool TensorShape::isStatic() const {
  return llvm::none_of(extents, [](Extent extent) { return extent.isDynamic; });
}

Sizes TensorShape::dimensions() const {
  return llvm::map_to_vector<4>(extents, [](Extent extent) {
    return extent.isDynamic ? ShapedType::kDynamic : extent.size;
  });
}

TensorTraits TensorTraits::draw(Choices &choices) {
  TensorTraits traits;
  traits.onBuffers = choices.chance(12);
  traits.dynamicShapes = choices.chance(15);
  traits.hiddenSizes = choices.chance(15);
  traits.emptyExtents = choices.chance(2);
  traits.localConstants = choices.chance(4);
  traits.views = choices.chance(25);
  traits.severalResults = choices.chance(20);
  traits.readsPosition = choices.chance(20);
  traits.orderedReductions = choices.chance(20);
  traits.overflowFlags = choices.chance(5);
  if (choices.chance(25))
    traits.inputForm = drawInputForm(choices);
  else if (choices.chance(10))
    traits.outputForm = drawOutputForm(choices);
  traits.numProducers = choices.weighted({6, 2, 1});
  return traits;
}

TensorProgram::TensorProgram(ProgramBuilder &b, const TensorTraits &traits)
    : b(b), choices(b.choices), traits(traits),
      earlierProducers(piecesNamed("linalg")),
      producersLeft(traits.numProducers) {
  b.context()->loadDialect<linalg::LinalgDialect>();
  b.policy.makeRoomForShapes();
  Builder &types = b.ops;
  const Type elements[] = {types.getI32Type(), types.getF32Type(),
                           types.getI8Type(),  types.getI64Type(),
                           types.getF64Type(), types.getI16Type(),
                           types.getF16Type()};
  element = elements[choices.weighted({24, 9, 3, 2, 2, 1, 1})];
}

Operation *TensorProgram::buildChain(StringRef names) {
  if (traits.surroundings) {
    b.types = {element.isInteger() ? element : b.ops.getI32Type()};
    b.policy.riskPercent = 0;
    b.enableSome("arith");
    b.fill(choices.between(7, 14));
  }
  if (!b.produce(piecesNamed(names), {}))
    b.produce(piecesNamed("linalg.generic"), {});
  return computed.back();
}

/// Maps each element so that none of its bits is lost.
void TensorProgram::consume(Value result) {
  auto type = cast<ShapedType>(result.getType());
  Value term = type.getElementType().isInteger()
                   ? b.value(type.getElementType())
                   : nullptr;
  Type scalar = type.getElementType();
  Value init =
      type.hasStaticShape() ? b.compute("tensor.empty", {}, type) : result;
  auto op = b.create<linalg::GenericOp>(
      type, result, init,
      SmallVector<AffineMap>(2, b.ops.getMultiDimIdentityMap(type.getRank())),
      SmallVector<utils::IteratorType>(type.getRank(),
                                       utils::IteratorType::parallel));
  b.enter(b.addBlock(op.getRegion(), {scalar, scalar}));
  Value read = op.getRegion().getArgument(0);
  b.create<linalg::YieldOp>(term ? b.mix(read, term)
                                 : b.compute("arith.negf", read, scalar));
  b.leave();
  b.defineAll(op.getResults());
}

void TensorProgram::finish() {
  if (traits.surroundings && !traits.onBuffers)
    for (Value result : computed.back()->getResults())
      consume(result);
  b.endEntry(sharedResults);
}

Value TensorProgram::produce(ArrayRef<Piece> candidates,
                             const TensorShape &shape) {
  Request request{RankedTensorType::get(shape.dimensions(), shape.element)};
  for (Extent extent : shape.extents)
    request.sizes.push_back(extent.size);
  return b.produce(candidates, request);
}

WantedResult TensorProgram::subjectOf(const Request &request) const {
  if (!request.type)
    return {std::nullopt, element};
  auto type = cast<ShapedType>(request.type);
  Extents extents;
  for (auto [dimension, size] : llvm::enumerate(request.sizes))
    extents.push_back({size, type.isDynamicDim(dimension)});
  return {extents, type.getElementType()};
}

Value TensorProgram::tryToProduce(const TensorShape &shape, unsigned percent) {

  if (traits.views && choices.chance(25))
    if (Value view = produce(piecesNamed("chain-views"), shape))
      return view;
  if (producersLeft == 0 || !choices.chance(percent))
    return nullptr;
  --producersLeft;
  Value made = produce(earlierProducers, shape);
  // A second user keeps a fused producer alive.
  if (made && !traits.onBuffers && b.isAtTop() && choices.chance(25))
    sharedResults.push_back(made);
  return made;
}

std::optional<TensorShape> TensorProgram::shapeFor(const WantedResult &wanted,
                                                   unsigned minRank,
                                                   unsigned maxRank,
                                                   bool mustBeStatic) {
  TensorShape shape{{}, wanted.element};
  if (wanted.extents) {
    shape.extents = *wanted.extents;
    if (shape.rank() < minRank || shape.rank() > maxRank ||
        (mustBeStatic && !shape.isStatic()))
      return std::nullopt;
    return shape;
  }
  unsigned rank = choices.pick({1, 2, 2, 1, 2, 3, 0, 3, 4});
  shape.extents = drawExtents(std::clamp(rank, minRank, maxRank), Extent{3});
  for (Extent &extent : shape.extents)
    extent.isDynamic &= !mustBeStatic;
  return shape;
}

Extents TensorProgram::drawExtents(unsigned count, ArrayRef<Extent> others) {
  int64_t volume = 1;
  for (Extent other : others)
    volume *= std::max<int64_t>(other.size, 1);
  Extents extents(count);
  for (int64_t place : drawPermutation(choices, count)) {
    Extent &extent = extents[place];
    int64_t room = volume > 2 * maxVolume ? 1 : maxVolume / volume;
    extent.size = choices.chance(4) ? choices.between(9, 17)
                                    : choices.pick({4, 3, 6, 2, 5, 4, 7, 8, 1});
    extent.size = std::min(extent.size, std::max(room, choices.between(1, 2)));
    if (traits.unitExtents && choices.chance(50))
      extent.size = 1;
    volume *= extent.size;
    if (traits.emptyExtents && choices.chance(30))
      extent.size = 0;
    else if (traits.dynamicShapes)
      extent.isDynamic = choices.chance(50);
  }
  return extents;
}

Type TensorProgram::drawInputElement(Type result) {
  if (!choices.chance(12))
    return result;
  if (isa<FloatType>(result) && choices.chance(50))
    return b.ops.getF32Type();
  return b.ops.getIntegerType(choices.pick({8, 16, 32}));
}

OpFoldResult TensorProgram::perhapsHidden(int64_t number) {
  if (!traits.hiddenSizes || !choices.chance(40))
    return b.ops.getIndexAttr(number);
  return b.compute("arith.index_cast", b.integer(b.ops.getI64Type(), number),
                   b.ops.getIndexType());
}

SmallVector<OpFoldResult>
TensorProgram::perhapsHidden(ArrayRef<int64_t> numbers) {
  return llvm::map_to_vector(
      numbers, [&](int64_t number) { return perhapsHidden(number); });
}

Value TensorProgram::argument(const TensorShape &shape) {
  Sizes dimensions = shape.dimensions();
  Value value =
      traits.onBuffers
          ? b.argument(MemRefType::get(dimensions, shape.element))
          : b.argument(RankedTensorType::get(dimensions, shape.element));
  if (!traits.hiddenSizes || !shape.isStatic() || shape.rank() == 0 ||
      choices.chance(40))
    return value;
  // No offset is in bounds of an empty dimension.
  if (traits.onBuffers || llvm::is_contained(dimensions, 0) ||
      choices.chance(40)) {
    for (int64_t &dimension : dimensions)
      if (choices.chance(50))
        dimension = ShapedType::kDynamic;
    return withDimensions(b, value, dimensions);
  }
  Window whole(b, dimensions);
  whole.sizes = perhapsHidden(dimensions);
  whole.dimensions = decomposeMixedValues(whole.sizes).first;
  return whole.extract(b, value);
}

Value TensorProgram::input(const TensorShape &shape) {
  // An op on buffers must not read what it writes through another operand.
  if (!traits.onBuffers && choices.chance(20))
    if (Value known = b.find(
            [&](Value value) { return readable.lookup(value) == shape; }))
      return known;
  Value value = tryToProduce(shape, 70);
  if (!value)
    value = argument(shape);
  readable[value] = shape;
  return b.offer(value);
}

Value TensorProgram::destination(const TensorShape &shape, bool isRead) {
  if (!isRead && !traits.onBuffers && shape.isStatic() && choices.chance(35))
    return b.create<tensor::EmptyOp>(shape.dimensions(), shape.element);
  if (isRead && producersLeft > 0 && choices.chance(25)) {
    --producersLeft;
    return produce(piecesNamed("linalg.fill"), shape);
  }
  return choices.chance(40) ? input(shape) : argument(shape);
}

Operation *TensorProgram::createStructured(StringRef name,
                                           ArrayRef<Value> inputs,
                                           ArrayRef<Value> inits,
                                           NamedAttrList attributes) {
  if (OperationName(name, b.context())
          .hasTrait<OpTrait::AttrSizedOperandSegments>())
    attributes.set(
        "operandSegmentSizes",
        b.ops.getDenseI32ArrayAttr({static_cast<int32_t>(inputs.size()),
                                    static_cast<int32_t>(inits.size())}));
  SmallVector<Value> operands(inputs);
  llvm::append_range(operands, inits);
  Operation *op =
      b.create(name, operands,
               traits.onBuffers ? TypeRange() : TypeRange(ValueRange(inits)),
               attributes, /*numRegions=*/1);
  b.addBlock(op->getRegion(0), llvm::map_to_vector(operands, [](Value operand) {
               return getElementTypeOrSelf(operand);
             }));
  return op;
}

Value TensorProgram::record(Operation *op, Value written) {
  computed.push_back(op);
  b.defineAll(op->getResults());
  return op->getNumResults() > 0 ? op->getResult(0) : written;
}
