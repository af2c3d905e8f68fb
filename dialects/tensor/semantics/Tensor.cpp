// The tensor ops that make, inspect and reshape whole tensors.

#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay {

using core::Op;

/// The element that the region of tensor.generate or tensor.pad yields.
static void generateElement(Translator &t, Region &region, const View &result,
                            View::Indices indices) {
  storeParts(result.at(indices),
             t.runRegion(region, indices, result.element->type));
}

static void translatePad(Translator &t, tensor::PadOp op) {
  // The op declares that it has no effect, whatever its region holds.
  auto writes = [](Operation *inner) {
    return hasEffect<MemoryEffects::Write>(inner) ? WalkResult::interrupt()
                                                  : WalkResult::advance();
  };
  if (op.getRegion().walk(writes).wasInterrupted())
    return t.unsupported("a tensor.pad whose region writes memory");
  View source = t.view(op.getSource());
  Scalars low = t.indices(op.getMixedLowPad());
  Scalars high = t.indices(op.getMixedHighPad());
  Scalars sizes;
  for (auto [before, size, after] : llvm::zip(low, source.sizes, high)) {
    t.require(Op::SLe, t.i64(0), before, "negative padding");
    t.require(Op::SLe, t.i64(0), after, "negative padding");
    t.undefinedIf(t.isNegative(before + size), "the padded size overflows");
    sizes.push_back(before + size + after);
  }
  View result = newTensor(t, op.getType(), sizes);
  // The description leaves open whether the region also runs for the interior.
  bool skipsInterior =
      !t.module.isStrict() && !op.getBody()->without_terminator().empty();
  t.loopNest(sizes, [&](View::Indices indices) {
    Scalar isPadding = t.boolean(!skipsInterior);
    if (skipsInterior)
      for (auto [index, before, size] : llvm::zip(indices, low, source.sizes))
        isPadding = isPadding | t.ule(size, index - before);
    t.ifThen(isPadding,
             [&] { generateElement(t, op.getRegion(), result, indices); });
  });
  result.slice(low, source.sizes, Scalars(low.size(), t.i64(1)))
      .copyFrom(source);
  t.bind(op, result);
}

static void translateConcat(Translator &t, tensor::ConcatOp op) {
  auto parts = llvm::map_to_vector<2>(
      op.getInputs(), [&](Value input) { return t.view(input); });
  t.bind(op, concatenate(t, op.getType(), parts, op.getDim()));
}

static void translateReshape(Translator &t, tensor::ReshapeOp op) {
  View shape = t.view(op.getShape());
  const TypeInfo &type = t.info(op.getType());
  Scalars sizes = sizesIn(t, shape, type.shape.size());
  View source = t.takeView(op.getSourceMutable());
  t.require(Op::Eq, productOfSizes(t, sizes), source.elementCount(),
            "a reshape changes the number of elements");
  View result = withSizes(source, sizes);
  if (type.isUnranked)
    result.dynamicRank = shape.sizes[0];
  t.bind(op, result);
}

static void translateTensorBitcast(Translator &t, tensor::BitcastOp op) {
  View result = withRankOf(t, t.takeView(op.getSourceMutable()), op.getType());
  result.element = t.info(op.getType()).element;
  t.bind(op, result);
}

/// The sizes of a shape whose dimensions are merged by `groups`.
static Scalars collapsedSizes(Translator &t, View::Indices sizes,
                              ArrayRef<ReassociationIndices> groups) {
  // No group at all merges everything into rank 0.
  if (groups.empty())
    t.require(Op::Eq, productOfSizes(t, sizes), t.i64(1),
              "a reshape changes the number of elements");
  Scalars collapsed;
  for (const ReassociationIndices &group : groups)
    collapsed.push_back(
        productOfSizes(t, sizes.slice(group.front(), group.size())));
  return collapsed;
}

static void addTensorMakers(SemanticsTable &table) {
  table.op<tensor::EmptyOp>([](Translator &t, tensor::EmptyOp op) {
    t.bind(op,
           newTensor(t, op.getType(),
                     t.sizes(op.getType().getShape(), op.getDynamicSizes())));
  });
  table.op<tensor::SplatOp>([](Translator &t, tensor::SplatOp op) {
    View result =
        newTensor(t, op.getType(),
                  t.sizes(op.getType().getShape(), op.getDynamicSizes()));
    Scalars element = t.parts(op.getInput());
    t.loopNest(result.sizes, [&](View::Indices indices) {
      storeParts(result.at(indices), element);
    });
    t.bind(op, result);
  });
  table.op<tensor::FromElementsOp>(
      [](Translator &t, tensor::FromElementsOp op) {
        View result =
            newTensor(t, op.getType(), t.sizes(op.getType().getShape(), {}));
        int64_t bytes = result.element->elementBytes();
        for (auto [index, element] : llvm::enumerate(op.getElements()))
          storeParts(result.first() + bytes * index, t.parts(element));
        t.bind(op, result);
      });
  table.op<tensor::GenerateOp>([](Translator &t, tensor::GenerateOp op) {
    View result =
        newTensor(t, op.getType(),
                  t.sizes(op.getType().getShape(), op.getDynamicExtents()));
    t.loopNest(result.sizes, [&](View::Indices indices) {
      generateElement(t, op.getBody(), result, indices);
    });
    t.bind(op, result);
  });
  table.op<tensor::PadOp>(translatePad);
  table.op<tensor::ConcatOp>(translateConcat);
  table.yield("tensor.yield");
}

static void addTensorReshapes(SemanticsTable &table) {
  table.op<tensor::CastOp>([](Translator &t, tensor::CastOp op) {
    t.bind(op, withRankOf(t, t.takeView(op.getSourceMutable()), op.getType()));
  });
  table.op<tensor::BitcastOp>(translateTensorBitcast);
  table.op<tensor::ReshapeOp>(translateReshape);
  table.op<tensor::CollapseShapeOp>([](Translator &t,
                                       tensor::CollapseShapeOp op) {
    View source = t.takeView(op.getSrcMutable());
    t.bind(op, withSizes(source, collapsedSizes(t, source.sizes,
                                                op.getReassociationIndices())));
  });
  table.op<tensor::ExpandShapeOp>([](Translator &t, tensor::ExpandShapeOp op) {
    View source = t.takeView(op.getSrcMutable());
    Scalars sizes = t.sizes(op.getStaticOutputShape(), op.getOutputShape());
    source.requireSizes(collapsedSizes(t, sizes, op.getReassociationIndices()));
    t.bind(op, withSizes(source, sizes));
  });
}

void addTensorSemantics(SemanticsTable &table) {
  addTensorMakers(table);
  addTensorReshapes(table);
  table.op<tensor::DimOp>([](Translator &t, tensor::DimOp op) {
    t.bind(op, t.view(op.getSource()).sizeAlong(t.scalar(op.getIndex())));
  });
  table.op<tensor::RankOp>([](Translator &t, tensor::RankOp op) {
    t.bind(op, t.view(op.getTensor()).actualRank());
  });
}

} // namespace assay
