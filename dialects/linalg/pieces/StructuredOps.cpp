// Pieces of the structured ops that are given a body.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/pieces/IterationSpace.h"
#include "dialects/linalg/pieces/TensorProgram.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

static Value accumulateInOrder(ProgramBuilder &b, Value accumulator,
                               Value term) {
  Type type = term.getType();
  if (type.isInteger() && b.choices.chance(20)) {
    Value wins = b.create<arith::CmpIOp>(
        b.choices.pick({arith::CmpIPredicate::sgt, arith::CmpIPredicate::ule,
                        arith::CmpIPredicate::ne}),
        term, accumulator);
    return b.vocabulary->select(wins, term, accumulator);
  }
  if (b.choices.chance(50))
    return b.compute(isa<FloatType>(type) ? "arith.subf" : "arith.subi",
                     {term, accumulator}, type);
  // The accumulator feeds the term as well as the combiner.
  if (b.choices.chance(50))
    term = mixScalars(b, {term, accumulator}, type);
  else
    accumulator = mixScalars(b, {accumulator, term}, type);
  return b.compute(isa<FloatType>(type) ? "arith.addf" : "arith.addi",
                   {accumulator, term}, type);
}

/// The next value of an accumulator that `numLoops` loops reduce into. Over
/// several loops, the combiner is associative and commutative.
static Value accumulate(ProgramBuilder &b, const TensorTraits &traits,
                        Value accumulator, Value term, unsigned numLoops) {
  if (numLoops == 1 && traits.orderedReductions && b.choices.chance(60))
    return accumulateInOrder(b, accumulator, term);
  Type type = term.getType();
  StringRef name = pickCombiner(b.choices, type);
  if (b.choices.chance(40))
    std::swap(accumulator, term);
  Value next = b.compute(name, {accumulator, term}, type);
  if (numLoops == 1 && traits.overflowFlags &&
      isa<arith::AddIOp, arith::MulIOp>(next.getDefiningOp()))
    next.getDefiningOp()->setAttr(
        "overflowFlags",
        arith::IntegerOverflowFlagsAttr::get(
            b.context(), b.choices.pick({arith::IntegerOverflowFlags::nsw,
                                         arith::IntegerOverflowFlags::nuw})));
  return next;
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
    if (p.choices.chance(35))
      terms.push_back(b.create<linalg::IndexOp>(p.choices.below(numLoops)));
  }
  SmallVector<Value> yields;
  for (Value init : body.getArguments().take_back(numInits)) {
    SmallVector<Value> own = terms;
    if (p.choices.chance(p.traits.surroundings ? 50 : 10))
      own.push_back(b.value(init.getType()));
    if (p.traits.surroundings && !terms.empty() && init.getType().isInteger())
      own.push_back(b.binary(IntegerOp::Add,
                             mixScalars(b, terms.back(), init.getType()),
                             b.value(init.getType())));
    if (readsInits && numReductions == 0)
      own.push_back(init);
    // One accumulator may follow another, as the place of a maximum does.
    if (numReductions == 1 && p.traits.orderedReductions && !yields.empty() &&
        p.choices.chance(50))
      own.push_back(body.getArguments().take_back(numInits).front());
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

/// The element type of a further result: `first`, or another of its kind.
static Type drawFurtherElement(TensorProgram &p, Type first) {
  Builder &b = p.b.ops;
  if (!p.choices.chance(35))
    return first;
  if (isa<FloatType>(first))
    return p.choices.pick<Type>({b.getF32Type(), b.getF64Type()});
  return b.getIntegerType(p.choices.pick({16, 32, 64}));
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
    table = withDimensions(p.b, p.input({{{5}}, wanted.element}), 5);

  bool coversResult = space.outputMap.isProjectedPermutation();
  bool readsInits = numReductions > 0 || p.choices.chance(40);
  SmallVector<Value> inits{p.destination(*shape, readsInits || !coversResult)};
  maps.push_back(space.outputMap);
  unsigned number = 0;
  if (p.traits.severalResults && coversResult) {
    SmallVector<int64_t> order = drawPermutation(p.choices, shape->rank());
    maps.push_back(space.outputMap.getSubMap(
        SmallVector<unsigned>(order.begin(), order.end())));
    Type element = drawFurtherElement(p, shape->element);
    inits.push_back(
        p.destination({space.extentsOf(maps.back()), element}, readsInits));
    // The wanted result need not be the first.
    if (p.choices.chance(50)) {
      number = 1;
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
      p.createStructured("linalg.generic", inputs, inits, attributes);
  buildStructuredBody(p, op, inits.size(), space.loops.size(), numReductions,
                      readsInits, table);
  p.record(op);
  return p.traits.onBuffers ? inits[number] : op->getResult(number);
}

static Value exactDestination(TensorProgram &p, const TensorShape &shape,
                              bool isRead) {
  return withDimensions(p.b, p.destination(shape, isRead), shape.dimensions());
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
    if (left > 1)
      wide.element = shape.element = drawFurtherElement(p, shape.element);
  }
  Operation *op = p.createStructured(
      "linalg.reduce", inputs, inits,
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
  Operation *op = p.createStructured("linalg.map", inputs, init);
  buildStructuredBody(p, op, 1, shape.rank(), 0, false);
  return p.record(op, init);
}

/// Builds an op whose body yields the element of its one input.
static Value createMove(TensorProgram &p, StringRef name,
                        const TensorShape &from, const TensorShape &to,
                        StringRef attribute, ArrayRef<int64_t> positions) {
  Value input = p.exactInput(from);
  Value init = exactDestination(p, to, /*isRead=*/false);
  Operation *op = p.createStructured(
      name, input, init,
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

/// Every piece of the group "linalg" can be tiled.
void assay::addStructuredPieces(GeneratorTable &table) {
  table.addPieces(
      "linalg structured reducing",
      {{"generic", 45, produceGeneric}, {"reduce", 6, produceReduce}});
  table.addPieces("linalg structured", {{"map", 3, produceMap},
                                        {"transpose", 3, produceTranspose},
                                        {"broadcast", 3, produceBroadcast}});
}
