// Producers of the ops that implement `LinalgOp`.

#include "generators/linalg/Bodies.h"
#include "generators/linalg/IterationSpace.h"
#include "generators/linalg/Producers.h"
#include "generators/pieces/Dimensions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

static constexpr unsigned anyRank = UINT_MAX;

/// Builds an op whose operands are inputs and then destinations, with an empty
/// block that takes an element of each.
static Operation *createStructured(TensorProgram &p, StringRef name,
                                   ArrayRef<Value> inputs,
                                   ArrayRef<Value> inits,
                                   NamedAttrList attributes = {}) {
  ProgramBuilder &b = p.b;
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
               p.traits.onBuffers ? TypeRange() : TypeRange(ValueRange(inits)),
               attributes, /*numRegions=*/1);
  b.addBlock(op->getRegion(0), llvm::map_to_vector(operands, [](Value operand) {
               return getElementTypeOrSelf(operand);
             }));
  return op;
}

/// Builds an op whose body follows from its name.
static Value createNamed(TensorProgram &p, StringRef name,
                         ArrayRef<Value> inputs, Value init,
                         const NamedAttrList &attributes = {}) {
  Operation *op = createStructured(p, name, inputs, init, attributes);
  Block &body = op->getRegion(0).front();
  auto builder = ImplicitLocOpBuilder::atBlockEnd(p.b.loc, &body);
  cast<linalg::LinalgDialect>(op->getDialect())
      ->getRegionBuilder(name)(builder, body, attributes, nullptr);
  return p.record(op, init);
}

/// Fills the body of an op that has `numInits` destinations.
static void buildStructuredBody(TensorProgram &p, Operation *op,
                                unsigned numInits, unsigned numLoops,
                                unsigned numReductions, bool readsInits,
                                Value table = nullptr) {
  ProgramBuilder &b = p.b;
  Block &body = op->getRegion(0).front();
  b.enter(&body);
  SmallVector<Value> terms(body.getArguments().drop_back(numInits));
  if (p.traits.readsPosition && numLoops > 0) {
    Value position = b.create<linalg::IndexOp>(p.choices.below(numLoops));
    if (table)
      position = b.create<tensor::ExtractOp>(
          table, b.binary(IntegerOp::UnsignedRem, position,
                          cast<ShapedType>(table.getType()).getDimSize(0)));
    terms.push_back(position);
  }
  SmallVector<Value> yields;
  for (Value init : body.getArguments().take_back(numInits)) {
    SmallVector<Value> own = terms;
    if (p.choices.chance(p.traits.surroundings ? 50 : 10))
      own.push_back(b.value(init.getType()));
    if (p.traits.surroundings && !terms.empty() && init.getType().isInteger())
      own.push_back(b.binary(IntegerOp::Add,
                             convertScalar(b, terms.back(), init.getType()),
                             b.value(init.getType())));
    if (readsInits && numReductions == 0)
      own.push_back(init);
    Value term = mixScalars(b, own, init.getType());
    yields.push_back(numReductions == 0
                         ? term
                         : accumulate(b, p.traits, init, term, numReductions));
  }
  b.create<linalg::YieldOp>(yields);
  b.leave();
}

static unsigned drawNumReductions(TensorProgram &p,
                                  const WantedResult &wanted) {
  if (!wanted.extents && p.traits.endsInReduction)
    return p.choices.pick({1, 1, 1, 2});
  return p.choices.pick({0, 1, 0, 1, 0, 2});
}

static Value produceGeneric(TensorProgram &p, const WantedResult &wanted) {
  unsigned numReductions = drawNumReductions(p, wanted);
  std::optional<TensorShape> shape =
      p.shapeFor(wanted, wanted.extents || numReductions > 0 ? 0 : 1, anyRank);
  auto space = IterationSpace::draw(p, shape->extents, numReductions,
                                    /*allowsOddOutput=*/true);
  SmallVector<AffineMap> maps =
      space.drawInputMaps(p, p.choices.pick({1, 2, 1, 2, 3, 0}));

  SmallVector<Value> inputs;
  for (AffineMap map : maps) {
    Type element = p.drawInputElement(wanted.element);
    Extents extents = space.extentsOf(map);
    for (auto [extent, subscript] : llvm::zip(extents, map.getResults()))
      if (!isa<AffineDimExpr>(subscript) && extent.size > 0)
        extent.size += p.choices.chance(25);
    inputs.push_back(extents.empty() && p.choices.chance(50)
                         ? p.b.value(element)
                         : p.input({extents, element}));
  }
  Value table;
  if (p.traits.readsPosition && !p.traits.onBuffers && p.choices.chance(30))
    table = p.withDimensions(p.input({{{5}}, wanted.element}), 5);

  bool coversResult = space.outputMap.isProjectedPermutation();
  bool readsInits = numReductions > 0 || p.choices.chance(40);
  SmallVector<Value> inits{p.destination(*shape, readsInits || !coversResult)};
  maps.push_back(space.outputMap);
  if (p.traits.severalResults && coversResult) {
    SmallVector<int64_t> order = drawPermutation(p.choices, shape->rank());
    maps.push_back(space.outputMap.getSubMap(
        SmallVector<unsigned>(order.begin(), order.end())));
    inits.push_back(p.destination(
        {space.extentsOf(maps.back()), shape->element}, readsInits));
    // The wanted result need not be the first.
    if (p.choices.chance(50)) {
      std::swap(inits[0], inits[1]);
      std::swap(maps.end()[-2], maps.back());
    }
  }

  Builder &b = p.b.ops;
  NamedAttrList attributes;
  attributes.set("indexing_maps", b.getAffineMapArrayAttr(maps));
  attributes.set(
      "iterator_types",
      b.getArrayAttr(
          llvm::map_to_vector(space.iterators, [&](auto iterator) -> Attribute {
            return linalg::IteratorTypeAttr::get(b.getContext(), iterator);
          })));
  Operation *op =
      createStructured(p, "linalg.generic", inputs, inits, attributes);
  buildStructuredBody(p, op, inits.size(), space.loops.size(), numReductions,
                      readsInits, table);
  p.record(op);
  unsigned number = maps.back() == space.outputMap ? inits.size() - 1 : 0;
  return p.traits.onBuffers ? inits[number] : op->getResult(number);
}

static Value exactDestination(TensorProgram &p, const TensorShape &shape,
                              bool isRead) {
  return p.withDimensions(p.destination(shape, isRead), shape.dimensions());
}

static Value produceReduce(TensorProgram &p, const WantedResult &wanted) {
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank), wide = shape;
  unsigned count = p.choices.pick({1, 1, 2});
  SmallVector<int64_t> reduced =
      drawPositions(p.choices, shape.rank() + count, count);
  for (auto [position, extent] :
       llvm::zip(reduced, p.drawExtents(count, shape.extents)))
    wide.extents.insert(wide.extents.begin() + position, extent);
  SmallVector<Value> inputs, inits;
  for (unsigned left = p.traits.severalResults ? 2 : 1; left > 0; --left) {
    inputs.push_back(p.exactInput(wide));
    inits.push_back(exactDestination(p, shape, /*isRead=*/true));
  }
  Operation *op = createStructured(
      p, "linalg.reduce", inputs, inits,
      NamedAttrList(ArrayRef(NamedAttribute(
          "dimensions", p.b.ops.getDenseI64ArrayAttr(reduced)))));
  buildStructuredBody(p, op, inits.size(), wide.rank(), count, true);
  return p.record(op, inits.front());
}

static Value produceMap(TensorProgram &p, const WantedResult &wanted) {
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank);
  SmallVector<Value> inputs;
  for (unsigned left = p.choices.pick({1, 2, 0}); left > 0; --left)
    inputs.push_back(
        p.exactInput({shape.extents, p.drawInputElement(shape.element)}));
  Value init = exactDestination(p, shape, /*isRead=*/false);
  Operation *op = createStructured(p, "linalg.map", inputs, init);
  buildStructuredBody(p, op, 1, shape.rank(), 0, false);
  return p.record(op, init);
}

/// Builds an op whose body yields the element of its one input.
static Value createMove(TensorProgram &p, StringRef name,
                        const TensorShape &from, const TensorShape &to,
                        StringRef attribute, ArrayRef<int64_t> positions) {
  Value input = p.exactInput(from);
  Value init = exactDestination(p, to, /*isRead=*/false);
  Operation *op = createStructured(
      p, name, input, init,
      NamedAttrList(ArrayRef(
          NamedAttribute(attribute, p.b.ops.getDenseI64ArrayAttr(positions)))));
  Block &body = op->getRegion(0).front();
  p.b.enter(&body);
  p.b.create<linalg::YieldOp>(body.getArgument(0));
  p.b.leave();
  return p.record(op, init);
}

static Value produceTranspose(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = p.shapeFor(wanted, 2, anyRank);
  if (!shape)
    return nullptr;
  SmallVector<int64_t> permutation = drawPermutation(p.choices, shape->rank());
  TensorShape source = *shape;
  applyPermutationToVector(source.extents,
                           invertPermutationVector(permutation));
  return createMove(p, "linalg.transpose", source, *shape, "permutation",
                    permutation);
}

static Value produceBroadcast(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = p.shapeFor(wanted, 1, anyRank);
  if (!shape)
    return nullptr;
  SmallVector<int64_t> added = drawPositions(
      p.choices, shape->rank(), p.choices.between(1, shape->rank()));
  TensorShape source = *shape;
  for (int64_t position : llvm::reverse(added))
    source.extents.erase(source.extents.begin() + position);
  return createMove(p, "linalg.broadcast", source, *shape, "dimensions", added);
}

Value assay::produceFill(TensorProgram &p, const WantedResult &wanted) {
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank);
  Value init = p.destination(shape, /*isRead=*/false);
  return createNamed(p, "linalg.fill", p.b.value(shape.element), init);
}

static Value produceNamedPointwise(TensorProgram &p,
                                   const WantedResult &wanted) {
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank);
  bool isUnary = p.choices.chance(35);
  StringRef name = p.choices.pick(
      {"linalg.add", "linalg.sub", "linalg.mul", "linalg.max", "linalg.min"});
  if (isUnary)
    name = isa<FloatType>(shape.element)
               ? p.choices.pick({"linalg.copy", "linalg.negf", "linalg.abs",
                                 "linalg.square"})
               : "linalg.copy";
  SmallVector<Value> inputs{p.input(shape)};
  if (!isUnary)
    inputs.push_back(p.input(shape));
  return createNamed(p, name, inputs, p.destination(shape, /*isRead=*/false));
}

/// A map that leaves some of `numLoops` loops out, but none of `needed`.
static AffineMap drawProjection(TensorProgram &p, unsigned numLoops,
                                function_ref<bool(unsigned)> needed) {
  SmallVector<unsigned> kept;
  for (int64_t loop : drawPermutation(p.choices, numLoops))
    if (needed(loop) || !p.choices.chance(35))
      kept.push_back(loop);
  return AffineMap::getMultiDimMapWithTargets(numLoops, kept, p.b.context());
}

/// Builds an op that has two inputs, and an attribute for its maps.
static Value createWithMaps(TensorProgram &p, StringRef name,
                            const TensorShape &shape,
                            const IterationSpace &space, AffineMap left,
                            AffineMap right, NamedAttrList attributes) {
  attributes.set("indexing_maps",
                 p.b.ops.getAffineMapArrayAttr({left, right, space.outputMap}));
  SmallVector<Value> inputs{p.input({space.extentsOf(left), shape.element}),
                            p.input({space.extentsOf(right), shape.element})};
  Value init = p.destination(shape, space.loops.size() > shape.rank());
  return createNamed(p, name, inputs, init, attributes);
}

static Value produceElementwise(TensorProgram &p, const WantedResult &wanted) {
  using linalg::ElementwiseKind;
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank);
  auto space = IterationSpace::draw(p, shape.extents, 0, false);
  auto optional = [](unsigned) { return false; };
  AffineMap left = drawProjection(p, shape.rank(), optional);
  AffineMap right = drawProjection(p, shape.rank(), optional);
  auto kind = linalg::ElementwiseKindAttr::get(
      p.b.context(),
      p.choices.pick({ElementwiseKind::sub, ElementwiseKind::add,
                      ElementwiseKind::mul, ElementwiseKind::max_signed}));
  return createWithMaps(p, "linalg.elementwise", shape, space, left, right,
                        NamedAttrList(ArrayRef(NamedAttribute("kind", kind))));
}

static Value produceContract(TensorProgram &p, const WantedResult &wanted) {
  TensorShape shape = *p.shapeFor(wanted, 0, anyRank);
  auto space =
      IterationSpace::draw(p, shape.extents, p.choices.pick({1, 1, 2}), false);
  auto reduces = [&](unsigned loop) {
    return !space.outputMap.isFunctionOfDim(loop);
  };
  AffineMap left = drawProjection(p, space.loops.size(), reduces);
  AffineMap right = drawProjection(p, space.loops.size(), [&](unsigned loop) {
    return reduces(loop) || !left.isFunctionOfDim(loop);
  });
  return createWithMaps(p, "linalg.contract", shape, space, left, right, {});
}

/// The maps that the op `name` has under `attributes`.
static SmallVector<AffineMap> mapsOfNamed(TensorProgram &p, StringRef name,
                                          const NamedAttrList &attributes) {
  OwningOpRef<Operation *> probe = p.b.create(name, {}, {}, attributes, 1);
  return cast<linalg::LinalgOp>(*probe).getIndexingMapsArray();
}

/// Draws the strides and dilations of a windowed op, or transposes and
/// broadcasts the inputs of a matrix product, and updates `maps`.
static NamedAttrList drawNamedAttributes(TensorProgram &p,
                                         RegisteredOperationName name,
                                         SmallVector<AffineMap> &maps) {
  Builder &b = p.b.ops;
  auto has = [&](StringRef attribute) {
    return llvm::is_contained(name.getAttributeNames(), attribute);
  };
  NamedAttrList attributes;
  if (has("strides")) {
    SmallVector<int64_t> factors(llvm::count_if(
        maps[0].getResults(), llvm::IsaPred<AffineBinaryOpExpr>));
    for (StringRef attribute : {"strides", "dilations"}) {
      for (int64_t &factor : factors)
        factor = p.choices.pick({1, 1, 2, 1, 2, 3});
      attributes.set(attribute, b.getI64TensorAttr(factors));
    }
    maps = mapsOfNamed(p, name.getStringRef(), attributes);
  }
  if (has("indexing_maps") && p.choices.chance(40)) {
    AffineMap &map = maps[p.choices.below(2)];
    auto order = llvm::to_vector(llvm::seq(map.getNumResults()));
    std::swap(order.end()[-2], order.back());
    map = map.getSubMap(order);
    attributes.set("indexing_maps", b.getAffineMapArrayAttr(maps));
  }
  if (has("cast") && p.choices.chance(20))
    attributes.set("cast", linalg::TypeFnAttr::get(
                               b.getContext(), linalg::TypeFn::cast_unsigned));
  return attributes;
}

/// Builds one of the registered ops that `belongs`, whatever its maps are.
static Value produceNamed(TensorProgram &p, const WantedResult &wanted,
                          function_ref<bool(RegisteredOperationName)> belongs) {
  Dialect *dialect = p.b.context()->getLoadedDialect<linalg::LinalgDialect>();
  auto names = llvm::filter_to_vector<64>(
      p.b.context()->getRegisteredOperations(),
      [&](RegisteredOperationName name) {
        return &name.getDialect() == dialect && belongs(name);
      });
  // The context's order depends on which dialects were loaded first.
  llvm::sort(names, [](OperationName left, OperationName right) {
    return left.getStringRef() < right.getStringRef();
  });
  RegisteredOperationName op = p.choices.pick(names);
  StringRef name = op.getStringRef();
  if (isa<FloatType>(wanted.element) && name.ends_with("unsigned"))
    return nullptr;
  SmallVector<AffineMap> maps = mapsOfNamed(p, name, {});
  unsigned rank = maps.back().getNumResults();
  std::optional<TensorShape> shape = p.shapeFor(wanted, rank, rank);
  if (!shape)
    return nullptr;
  NamedAttrList attributes = drawNamedAttributes(p, op, maps);
  auto space = IterationSpace::around(p, shape->extents, maps.pop_back_val());

  Type element = p.drawInputElement(shape->element);
  SmallVector<Value> inputs;
  for (AffineMap map : maps)
    inputs.push_back(map.getNumResults() == 0
                         ? p.b.value(p.b.ops.getI32Type())
                         : p.input({space.extentsOf(map), element}));
  return createNamed(p, name, inputs, p.destination(*shape, /*isRead=*/true),
                     attributes);
}

static Value produceContraction(TensorProgram &p, const WantedResult &wanted) {
  return produceNamed(p, wanted, [](RegisteredOperationName name) {
    return name.getStringRef() != "linalg.contract" &&
           (name.hasInterface<linalg::ContractionOpInterface>() ||
            name.getStringRef().contains("quantized"));
  });
}

static Value produceMatmul(TensorProgram &p, const WantedResult &wanted) {
  return produceNamed(p, wanted, [](RegisteredOperationName name) {
    return name.getStringRef() == "linalg.matmul";
  });
}

static Value produceWindowed(TensorProgram &p, const WantedResult &wanted) {
  return produceNamed(p, wanted, [](RegisteredOperationName name) {
    return name.hasInterface<linalg::ConvolutionOpInterface>();
  });
}

static Value produceConvolution(TensorProgram &p, const WantedResult &wanted) {
  return produceNamed(p, wanted, [](RegisteredOperationName name) {
    return name.getStringRef().starts_with("linalg.conv_2d_n") &&
           !name.getStringRef().contains("gc");
  });
}

ArrayRef<TensorProducer> assay::reducingProducers() {
  // The first one gives any result.
  static const TensorProducer producers[] = {
      {"generic", 45, produceGeneric},   {"reduce", 6, produceReduce},
      {"matmul", 5, produceMatmul},      {"contraction", 5, produceContraction},
      {"contract", 3, produceContract},  {"windowed", 8, produceWindowed},
      {"conv2d", 1, produceConvolution},
  };
  return producers;
}

ArrayRef<TensorProducer> assay::pointwiseProducers() {
  static const TensorProducer producers[] = {
      {"map", 3, produceMap},
      {"transpose", 3, produceTranspose},
      {"broadcast", 3, produceBroadcast},
      {"fill", 2, produceFill},
      {"named-pointwise", 3, produceNamedPointwise},
      {"elementwise", 2, produceElementwise},
  };
  return producers;
}
