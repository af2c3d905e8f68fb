// Pieces that only tensors have, and kinds of program that are made of tensors.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/memref/pieces/Containers.h"
#include "dialects/tensor/Dialect.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

/// Tensors stop growing here.
static bool isSmallTensor(const Container &container) {
  return container.isTensor() && container.rank() > 0 &&
         container.count() <= 24;
}

static Value viewPadded(Containers &c, const Container &inner) {
  if (!isSmallTensor(inner))
    return nullptr;
  Sizes sizes = inner.sizes;
  SmallVector<OpFoldResult> low, high;
  bool isOneSided = c.choices.chance(50);
  for (int64_t &size : sizes)
    for (SmallVector<OpFoldResult> *side : {&low, &high}) {
      int64_t amount =
          isOneSided && side == &low ? 0 : c.choices.pick({0, 0, 1, 2});
      side->push_back(c.perhapsHidden(amount));
      size += amount;
    }
  Value padding = c.b.value(inner.element());
  return c.view(inner,
                c.b.create<tensor::PadOp>(Type(), inner.value, low, high,
                                          padding,
                                          /*nofold=*/c.choices.chance(15)),
                sizes);
}

static Value viewReversed(Containers &c, const Container &source) {
  if (!source.isTensor() || source.rank() == 0)
    return nullptr;
  Sizes sizes(llvm::reverse(source.sizes));
  Value shape = c.b.create<tensor::FromElementsOp>(llvm::map_to_vector(
      sizes, [&](int64_t size) { return c.b.index(size); }));
  return c.view(source,
                c.b.compute("tensor.reshape", {source.value, shape},
                            source.type().clone(sizes)),
                sizes);
}

static bool concatenate(Containers &c) {
  Container first = c.source();
  if (!isSmallTensor(first))
    return true;
  unsigned dimension = c.choices.below(first.rank());
  Container second = first;
  if (c.choices.chance(50))
    second.sizes[dimension] = c.choices.between(1, 3);
  second = c.like(second);
  first.sizes[dimension] += second.sizes[dimension];
  c.written(c.b.create<tensor::ConcatOp>(dimension,
                                         ValueRange{first.value, second.value}),
            first);
  return true;
}

static bool generateTensor(Containers &c) {
  Container model = c.pick();
  if (!isSmallTensor(model))
    return true;
  ShapedType type = model.plainType(/*isTensor=*/true);
  Type element = model.element();
  Operation *op = nullptr;
  if (c.choices.chance(30)) {
    op = c.b.create("tensor.splat", c.b.value(element), type);
  } else if (type.getNumElements() <= 8 && c.choices.chance(50)) {
    op = c.b.create(
        "tensor.from_elements",
        c.b.values(SmallVector<Type>(type.getNumElements(), element)), type);
  } else {
    op = c.b.create("tensor.generate", {}, type, {}, /*numRegions=*/1);
    Block *body =
        c.b.addBlock(op->getRegion(0),
                     SmallVector<Type>(model.rank(), c.b.ops.getIndexType()));
    c.b.enter(body);
    for (auto [position, size] : llvm::zip(body->getArguments(), model.sizes))
      c.offerIndex(position, size);
    c.b.create<tensor::YieldOp>(
        mixScalars(c.b, {c.load(model), body->getArguments().back()}, element));
    c.b.leave();
  }
  c.written(op, model);
  return true;
}

/// Each thread of an `scf.forall` updates a row of its own.
static bool updateInParallel(Containers &c) {
  Container whole = c.pick();
  if (!whole.isTensor() || whole.rank() == 0 || !c.b.canNest())
    return true;
  unsigned dimension = c.choices.below(whole.rank());
  int64_t rows =
      whole.sizes[dimension] - c.choices.below(whole.sizes[dimension]);
  auto forall = c.b.create<scf::ForallOp>(
      ArrayRef<OpFoldResult>{c.b.ops.getIndexAttr(rows)}, whole.value,
      std::nullopt);
  c.b.enter(forall.getBody());
  c.b.ops.setInsertionPointToStart(forall.getBody());
  Sizes sizes = whole.sizes;
  sizes[dimension] = 1;
  Window window(c.b, sizes);
  window.offsets[dimension] = c.offerIndex(forall.getInductionVar(0), rows);
  Value shared = forall.getRegionIterArgs()[0];
  Container row = c.slice(
      {c.choices.chance(25) ? whole.value : shared, whole.sizes}, window);
  row = c.choices.chance(50) ? c.overwrite(row) : c.store(c.load(whole), row);
  c.b.ops.setInsertionPointToStart(forall.getTerminator().getBody());
  c.b.create<tensor::ParallelInsertSliceOp>(row.value, shared, window.offsets,
                                            window.sizes, window.strides);
  c.b.leave();
  c.written(forall, whole);
  return true;
}

/// A loop that updates windows which do not depend on its counter.
static bool updateWindowsInLoop(Containers &c) {
  Container whole = c.pick();
  if (!whole.isTensor() || whole.rank() == 0)
    return true;
  SmallVector<Window, 2> windows;
  for (int64_t count = c.choices.between(1, 2); count > 0; --count)
    windows.push_back(c.drawWindow(whole));
  c.repeat(whole, [&](Container now) {
    for (const Window &window : windows)
      now = c.updateWindow(now, window, [&](const Container &part) {
        return c.overwrite(part);
      });
    return now;
  });
  return true;
}

/// Slices, reshapes, pads and updates of tensors of any rank, in control flow.
/// It has no calls: beside a schedule, no function may be recursive.
static void tensorViews(ProgramBuilder &b) {
  b.state<Containers>(ContainerTraits::draw(b, 100))
      .enableFlow(/*ofTensors=*/true, 45);
  b.enableSome("tensors");
  b.fillEntry(2, 7);
}

/// Updates of tensors whose older values are still to be read, which is what
/// bufferization and the hoisting of subsets must get right. They have one
/// size, so that any can stand for another.
static void tensorUpdates(ProgramBuilder &b) {
  b.policy.makeRoomForShapes();
  b.policy.riskPercent = 3;
  auto &c = b.state<Containers>(ContainerTraits{.element = b.ops.getI32Type(),
                                                .sizes = {6},
                                                .tensorPercent = 100,
                                                .viewPercent = 35,
                                                .structured = true});
  c.views = piecesNamed("views.slice");
  c.enableFlow(/*ofTensors=*/true, 70);
  b.enableSome("containers.overwrite tensors.window-loop", 200);
  if (b.choices.chance(20))
    b.enableSome("calls");
  b.fillEntry(2, 7);
}

void assay::addTensorPieces(GeneratorTable &table) {
  table.addPieces("views",
                  {{"pad", 4, viewPadded}, {"reshape", 2, viewReversed}});
  table.addPieces("tensors", {{"concatenate", 3, concatenate},
                              {"generate", 4, generateTensor},
                              {"forall", 4, updateInParallel},
                              {"window-loop", 4, updateWindowsInLoop}});
  table.addKind("tensor-views", tensorViews);
  table.addKind("tensor-updates", tensorUpdates);
}
