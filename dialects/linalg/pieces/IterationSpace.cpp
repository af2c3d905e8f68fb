#include "dialects/linalg/pieces/IterationSpace.h"

#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/AffineMap.h"

using namespace assay;
using namespace mlir;
using utils::IteratorType;

namespace {

/// What an input subscript is made of: two loops, which may be the same, their
/// last indices, and a constant of at least two.
struct SubscriptParts {
  AffineExpr i, j;
  int64_t lastI, lastJ, c;
};

/// A subscript that is never negative.
struct InputForm {
  unsigned weight;
  AffineExpr (*build)(const SubscriptParts &);
};

/// A subscript into `size` elements that takes no value twice, and the trip
/// count of its loop.
struct OutputSubscript {
  AffineExpr subscript;
  int64_t trips;
};
using OutputForm = OutputSubscript (*)(AffineExpr i, int64_t size);

} // namespace

static constexpr InputForm inputForms[] = {
    {4, [](const SubscriptParts &p) { return p.i + p.j; }},
    {3, [](const SubscriptParts &p) { return p.i * p.c + p.j; }},
    {2, [](const SubscriptParts &p) { return p.i * 2 + p.j * p.c + 1; }},
    {3, [](const SubscriptParts &p) { return p.i + (p.c - 1); }},
    {3, [](const SubscriptParts &p) { return p.i * p.c; }},
    {3, [](const SubscriptParts &p) { return p.i * 0 + (p.c - 2); }},
    {3, [](const SubscriptParts &p) { return p.j; }},
    {2, [](const SubscriptParts &p) { return p.lastI - p.i; }},
    {1, [](const SubscriptParts &p) { return p.i - p.j + p.lastJ; }},
    {2, [](const SubscriptParts &p) { return p.i.floorDiv(p.c); }},
    {1, [](const SubscriptParts &p) { return p.i.ceilDiv(p.c); }},
    {2, [](const SubscriptParts &p) { return p.i % p.c; }},
    {1, [](const SubscriptParts &p) { return (p.i + p.j).floorDiv(p.c); }},
};

static constexpr OutputForm outputForms[] = {
    [](AffineExpr i, int64_t size) { return OutputSubscript{i + 1, size - 1}; },
    [](AffineExpr i, int64_t size) {
      return OutputSubscript{i * 2, (size + 1) / 2};
    },
    [](AffineExpr i, int64_t size) {
      return OutputSubscript{size - 1 - i, size};
    },
    [](AffineExpr i, int64_t size) {
      return OutputSubscript{i * 0 + size / 2, 1};
    },
};

/// The last output form is the diagonal, which takes two dimensions.
static constexpr unsigned diagonalForm = std::size(outputForms);

unsigned assay::drawInputForm(Choices &choices) {
  return choices.weighted(llvm::map_to_vector(
      inputForms, [](const InputForm &form) { return form.weight; }));
}

unsigned assay::drawOutputForm(Choices &choices) {
  return choices.below(diagonalForm + 1);
}

IterationSpace IterationSpace::around(TensorProgram &p, ArrayRef<Extent> result,
                                      AffineMap outputMap) {
  IterationSpace space{.outputMap = outputMap};
  Extents fresh = p.drawExtents(outputMap.getNumDims() - result.size(), result);
  for (unsigned loop = 0; loop < outputMap.getNumDims(); ++loop) {
    std::optional<unsigned> dimension =
        outputMap.getResultPosition(p.b.ops.getAffineDimExpr(loop));
    space.loops.push_back(dimension ? result[*dimension]
                                    : fresh.pop_back_val());
    space.iterators.push_back(dimension ? IteratorType::parallel
                                        : IteratorType::reduction);
  }
  return space;
}

/// Makes one subscript of the output more than a loop.
static void distortOutput(TensorProgram &p, IterationSpace &space,
                          ArrayRef<Extent> result) {
  unsigned dimension = p.choices.below(result.size());
  Extent extent = result[dimension];
  if (extent.isDynamic || extent.size < 2)
    return;
  SmallVector<AffineExpr> subscripts(space.outputMap.getResults());
  int64_t &trips = space.loops[space.outputMap.getDimPosition(dimension)].size;
  if (*p.traits.outputForm == diagonalForm) {
    auto other = llvm::find(result, extent) - result.begin();
    if (other == dimension)
      return;
    subscripts[dimension] = subscripts[other];
    trips = 1;
  } else {
    OutputSubscript odd =
        outputForms[*p.traits.outputForm](subscripts[dimension], extent.size);
    subscripts[dimension] = odd.subscript;
    trips = odd.trips;
  }
  space.outputMap =
      AffineMap::get(space.loops.size(), 0, subscripts, p.b.context());
}

IterationSpace IterationSpace::draw(TensorProgram &p, ArrayRef<Extent> result,
                                    unsigned numReductions,
                                    bool allowsOddOutput) {
  unsigned numLoops = result.size() + numReductions;
  SmallVector<int64_t> order = drawOrder(p.choices, numLoops, 45);
  order.truncate(result.size());
  AffineMap outputMap = AffineMap::getMultiDimMapWithTargets(
      numLoops, SmallVector<unsigned>(order.begin(), order.end()),
      p.b.context());
  IterationSpace space = around(p, result, outputMap);
  if (allowsOddOutput && p.traits.outputForm && !result.empty())
    distortOutput(p, space, result);
  return space;
}

SmallVector<AffineMap> IterationSpace::drawInputMaps(TensorProgram &p,
                                                     unsigned count) const {
  Choices &choices = p.choices;
  Builder &b = p.b.ops;
  unsigned numLoops = loops.size();
  auto last = [&](unsigned loop) {
    return std::max<int64_t>(loops[loop].size - 1, 0);
  };
  SmallVector<AffineExpr> alone(outputMap.getResults());
  SmallVector<AffineMap> maps;
  for (unsigned input = 0; input < count; ++input) {
    SmallVector<AffineExpr> subscripts;
    for (int64_t loop : drawOrder(choices, numLoops, 35))
      if (!choices.chance(input == 0 ? 10 : 35))
        subscripts.push_back(b.getAffineDimExpr(loop));
    if (p.traits.inputForm && !subscripts.empty() &&
        (input == 0 || choices.chance(30))) {
      AffineExpr &subscript = subscripts[choices.below(subscripts.size())];
      unsigned i = cast<AffineDimExpr>(subscript).getPosition();
      unsigned j = choices.below(numLoops);
      subscript = inputForms[*p.traits.inputForm].build(
          {subscript, b.getAffineDimExpr(j), last(i), last(j),
           choices.between(2, 3)});
    }
    llvm::append_range(alone, subscripts);
    maps.push_back(AffineMap::get(numLoops, 0, subscripts, b.getContext()));
  }

  SmallVector<AffineExpr> missing;
  for (unsigned loop = 0; loop < numLoops; ++loop)
    if (!llvm::is_contained(alone, b.getAffineDimExpr(loop)))
      missing.push_back(b.getAffineDimExpr(loop));
  if (!missing.empty())
    maps.push_back(AffineMap::get(numLoops, 0, missing, b.getContext()));
  return maps;
}

Extents IterationSpace::extentsOf(AffineMap map) const {
  SmallVector<std::optional<int64_t>> first(loops.size(), 0), last;
  for (Extent loop : loops)
    last.push_back(std::max<int64_t>(loop.size - 1, 0));
  Extents extents;
  for (AffineExpr subscript : map.getResults()) {
    if (auto loop = dyn_cast<AffineDimExpr>(subscript)) {
      extents.push_back(loops[loop.getPosition()]);
      continue;
    }
    // The verifier takes the last index of an empty loop to be -1, except in
    // an empty dimension.
    bool isEmpty = llvm::any_of(llvm::enumerate(loops), [&](auto loop) {
      return loop.value().size == 0 && subscript.isFunctionOfDim(loop.index());
    });
    extents.push_back({isEmpty ? 0
                               : *getBoundForAffineExpr(subscript, loops.size(),
                                                        0, first, last,
                                                        /*isUpper=*/true) +
                                     1});
  }
  return extents;
}
