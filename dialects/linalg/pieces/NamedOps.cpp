// Pieces of the structured ops whose bodies follow from their names.

#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/pieces/IterationSpace.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace assay;
using namespace mlir;

static Value createNamed(TensorProgram &p, StringRef name,
                         ArrayRef<Value> inputs, Value init,
                         const NamedAttrList &attributes = {}) {
  Operation *op = p.createStructured(name, inputs, init, attributes);
  Block &body = op->getRegion(0).front();
  auto builder = ImplicitLocOpBuilder::atBlockEnd(p.b.loc, &body);
  cast<linalg::LinalgDialect>(op->getDialect())
      ->getRegionBuilder(name)(builder, body, attributes, nullptr);
  return p.record(op, init);
}

static Value produceFill(TensorProgram &p, const WantedResult &wanted) {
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
    // A broadcast input keeps only the last loop, which reduces.
    if (p.choices.chance(25))
      map = AffineMap::getMinorIdentityMap(map.getNumDims(), 1, b.getContext());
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

void assay::addNamedOpPieces(GeneratorTable &table) {
  table.addPieces("linalg structured reducing",
                  {{"matmul", 5, produceMatmul},
                   {"contraction", 5, produceContraction},
                   {"contract", 3, produceContract},
                   {"windowed", 8, produceWindowed},
                   {"conv2d", 1, produceConvolution}});
  table.addPieces("linalg structured",
                  {{"fill", 2, produceFill},
                   {"named-pointwise", 3, produceNamedPointwise},
                   {"elementwise", 2, produceElementwise}});
}
