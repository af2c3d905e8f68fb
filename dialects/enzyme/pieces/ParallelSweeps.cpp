// Sweeps that are parallel loops. An iteration pops what the one with its
// indices has pushed, writes an element of its own, and adds to a gradient.

#include "dialects/enzyme/pieces/Handles.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

namespace {
/// The iterations of both sweeps.
struct ParallelRange {
  explicit ParallelRange(ProgramBuilder &b);
  void build(function_ref<void(ValueRange indices)> fill) const;

  static constexpr int64_t size = 6;
  ProgramBuilder &b;
  bool isAffine;
  Sizes lowers, uppers, steps;
  /// If not null, the first upper bound.
  Value end;
};
} // namespace

ParallelRange::ParallelRange(ProgramBuilder &b)
    : b(b), isAffine(b.choices.chance(40)) {
  for (int count = b.choices.pick({1, 1, 2}); count > 0; --count) {
    lowers.push_back(b.choices.pick({0, 0, 0, 1}));
    steps.push_back(b.choices.pick({1, 1, 1, 2}));
    uppers.push_back(lowers.back() + b.choices.between(1, 4));
  }
  if (b.choices.chance(30))
    end = b.binary(IntegerOp::UnsignedRem, b.argument(b.ops.getIndexType()),
                   size);
}

void ParallelRange::build(function_ref<void(ValueRange)> fill) const {
  Operation *loop = nullptr;
  if (isAffine) {
    auto mapsOf = [&](const Sizes &bounds, unsigned symbols) {
      return llvm::map_to_vector(bounds, [&](int64_t bound) {
        return AffineMap::get(0, symbols, b.ops.getAffineConstantExpr(bound));
      });
    };
    SmallVector<AffineMap> ends = mapsOf(uppers, bool(end));
    if (end)
      ends[0] = b.ops.getSymbolIdentityMap();
    loop = b.create<affine::AffineParallelOp>(
        TypeRange(), ArrayRef<arith::AtomicRMWKind>(), mapsOf(lowers, 0),
        ValueRange(), ends, Values(bool(end), end), steps);
  } else {
    auto valuesOf = [&](const Sizes &numbers) {
      return llvm::map_to_vector(
          numbers, [&](int64_t number) { return b.index(number); });
    };
    Values starts = valuesOf(lowers), ends = valuesOf(uppers);
    ends[0] = end ? end : ends[0];
    loop = b.create<scf::ParallelOp>(starts, ends, valuesOf(steps));
  }
  Block &body = loop->getRegion(0).front();
  b.enter(&body);
  b.ops.setInsertionPointToStart(&body);
  fill(body.getArguments());
  b.takeUnused();
  b.leave();
}

void assay::buildParallelSweeps(ProgramBuilder &b) {
  Type element = b.choices.chance(50) ? b.ops.getF32Type() : b.ops.getF64Type();
  b.types = {element};
  CacheShapes shapes;
  HandleBuilder handles(b, shapes);
  Block *entry = b.ops.getInsertionBlock();
  ParallelRange range(b);
  auto type =
      MemRefType::get(Sizes(range.steps.size(), ParallelRange::size), element);
  Value buffer = b.argument(type);
  EnzymeHandle gradient = handles.gradientOf(b.value(element));
  auto combine = [&](Value x, Value y) {
    return b.offer(
        b.compute(b.choices.pickWord("arith.mulf arith.addf arith.subf"),
                  {x, y}, element));
  };

  SmallVector<EnzymeHandle> caches;
  range.build([&](ValueRange indices) {
    Value value = b.offer(b.create<memref::LoadOp>(buffer, indices));
    for (int64_t count = b.choices.between(1, 3); count > 0; --count) {
      if (b.choices.chance(30))
        b.offer(b.vocabulary->convert(
            b.vocabulary->convert(b.choices.pick(indices), b.ops.getI32Type()),
            element));
      if (!caches.empty() || b.choices.chance(60))
        value = combine(value, b.value(element));
      caches.push_back(handles.cache(element, entry));
      handles.push(caches.back(), value);
    }
    if (b.choices.chance(50))
      b.create<memref::StoreOp>(combine(value, value), buffer, indices);
  });
  range.build([&](ValueRange indices) {
    Value value = b.create<memref::LoadOp>(buffer, indices);
    for (EnzymeHandle cache : llvm::reverse(caches))
      value = combine(value, handles.pop(cache));
    b.create<memref::StoreOp>(value, buffer, indices);
    if (b.choices.chance(60))
      handles.set(gradient, b.compute("arith.addf",
                                      {handles.get(gradient), value}, element));
  });
  b.endEntry(handles.get(gradient));
}
