// Programs that update tensors whose older values are still to be read, which
// is what bufferization and the hoisting of subsets must get right.

#include "dialects/linalg/pieces/Bodies.h"
#include "fuzz-targets/targets/Programs.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

/// All whole tensors have this size, so that any can stand for another.
static constexpr int64_t wholeSize = 6;

static RankedTensorType updatedType(ProgramBuilder &b,
                                    int64_t size = wholeSize) {
  return RankedTensorType::get({size}, b.ops.getI32Type());
}

static Value anyWhole(ProgramBuilder &b) { return b.value(updatedType(b)); }

/// An index below `count`, unless the builder takes a risk.
static Value indexBelow(ProgramBuilder &b, int64_t count) {
  if (b.risks())
    return b.bounded(b.ops.getIndexType(), 2 * count);
  return b.choices.chance(50) ? b.index(b.choices.below(count))
                              : b.bounded(b.ops.getIndexType(), count);
}

namespace {
struct Window {
  OpFoldResult offset, size, stride;
};
} // namespace

static Window drawWindow(ProgramBuilder &b, int64_t size) {
  int64_t stride = size <= 3 && b.choices.chance(20) ? 2 : 1;
  return {getAsOpFoldResult(indexBelow(b, wholeSize - (size - 1) * stride)),
          b.ops.getIndexAttr(size), b.ops.getIndexAttr(stride)};
}

static Value extractWindow(ProgramBuilder &b, Value whole, Window window) {
  return b.create<tensor::ExtractSliceOp>(whole, window.offset, window.size,
                                          window.stride);
}

static Value insertWindow(ProgramBuilder &b, Value part, Value whole,
                          Window window) {
  return b.create<tensor::InsertSliceOp>(part, whole, window.offset,
                                         window.size, window.stride);
}

/// Computes into `init` from `input`, which may be the same tensor.
static Value updateFrom(ProgramBuilder &b, Value input, Value init) {
  if (b.choices.chance(20))
    return b.create<linalg::FillOp>(b.value(b.ops.getI32Type()), init)
        .getResult(0);
  AffineExpr i = b.ops.getAffineDimExpr(0);
  int64_t last = cast<ShapedType>(init.getType()).getDimSize(0) - 1;
  AffineExpr read = b.choices.pick({i, i, i, last - i, i.floorDiv(2), i * 0});
  auto op = b.create<linalg::GenericOp>(
      init.getType(), input, init,
      ArrayRef{AffineMap::get(1, 0, read), AffineMap::get(1, 0, i)},
      utils::IteratorType::parallel);
  Type element = b.ops.getI32Type();
  Block *body = b.addBlock(op.getRegion(), {element, element});
  b.enter(body);
  Value second = b.choices.chance(50) ? body->getArgument(1) : b.value(element);
  b.create<linalg::YieldOp>(
      mixScalars(b, {body->getArgument(0), second}, element));
  b.leave();
  return op.getResult(0);
}

static Value updateWindow(ProgramBuilder &b, Value whole, Window from,
                          Window to) {
  Value part = extractWindow(b, whole, from);
  Value input = b.choices.chance(50) ? part : extractWindow(b, anyWhole(b), to);
  return insertWindow(
      b, b.choices.chance(25) ? input : updateFrom(b, input, part), whole, to);
}

static bool buildWindowUpdate(ProgramBuilder &b) {
  int64_t size = b.choices.between(1, wholeSize);
  Window from = drawWindow(b, size);
  Window to = b.choices.chance(65) ? from : drawWindow(b, size);
  b.define(updateWindow(b, anyWhole(b), from, to));
  return true;
}

/// A loop that updates windows which do not depend on its counter.
static bool buildWindowLoop(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  SmallVector<Window> windows(b.choices.between(1, 2));
  for (Window &window : windows)
    window = drawWindow(b, b.choices.between(1, 3));
  Value trips = b.choices.chance(50) ? b.bounded(b.ops.getIndexType(), 4)
                                     : b.index(b.choices.between(1, 3));
  auto loop = b.create<scf::ForOp>(b.index(0), trips, b.index(1), anyWhole(b));
  b.enter(loop.getBody());
  Value whole = b.offer(loop.getRegionIterArg(0));
  for (Window window : windows)
    whole = b.offer(updateWindow(b, whole, window, window));
  b.create<scf::YieldOp>(whole);
  b.leave();
  b.define(loop.getResult(0));
  return true;
}

static bool buildElementRead(ProgramBuilder &b) {
  Value whole = anyWhole(b);
  b.define(b.create<tensor::ExtractOp>(whole, indexBelow(b, wholeSize)));
  return true;
}

static bool buildElementWrite(ProgramBuilder &b) {
  Value scalar = b.value(b.ops.getI32Type()), whole = anyWhole(b);
  b.define(b.create<tensor::InsertOp>(scalar, whole, indexBelow(b, wholeSize)));
  return true;
}

static bool buildWholeUpdate(ProgramBuilder &b) {
  Value input = anyWhole(b);
  b.define(updateFrom(b, input, anyWhole(b)));
  return true;
}

static bool buildFreshWindow(ProgramBuilder &b) {
  int64_t size = b.choices.between(1, wholeSize);
  Value empty = b.create<tensor::EmptyOp>(size, b.ops.getI32Type());
  Value part = b.create<linalg::CopyOp>(
                    extractWindow(b, anyWhole(b), drawWindow(b, size)), empty)
                   .getResult(0);
  Window window = drawWindow(b, size);
  b.define(insertWindow(b, part, anyWhole(b), window));
  return true;
}

static bool buildTensorSelect(ProgramBuilder &b) {
  Value condition = b.condition(), ifTrue = anyWhole(b);
  b.define(b.vocabulary.select(b, condition, ifTrue, anyWhole(b)));
  return true;
}

void programs::tensorUpdates(ProgramBuilder &b) {
  static const Piece updates[] = {
      {"tensor-read", 10, buildElementRead},
      {"tensor-write", 10, buildElementWrite},
      {"tensor-update", 10, buildWholeUpdate},
      {"window-update", 12, buildWindowUpdate},
      {"window-loop", 8, buildWindowLoop},
      {"fresh-window", 5, buildFreshWindow},
      {"tensor-select", 3, buildTensorSelect},
  };
  b.context()->loadDialect<linalg::LinalgDialect, scf::SCFDialect>();
  b.types = {updatedType(b), updatedType(b), b.ops.getI32Type()};
  b.policy.maxResults = std::numeric_limits<unsigned>::max();
  b.policy.riskPercent = 3;
  b.enableSome(updates);
  if (b.choices.chance(70))
    b.enableSome(scfPieces(), 70);
  if (b.choices.chance(20))
    b.enableSome(callPieces());
  b.beginFunction();
  b.fill(b.choices.between(2, 8));
  b.endFunction("f");
}
