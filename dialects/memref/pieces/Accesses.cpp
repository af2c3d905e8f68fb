// The pieces that read and update containers.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/memref/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

Value Containers::offerIndex(Value index, int64_t count, IndexKind kind) {
  indices[index] = {count, kind};
  return b.offer(index);
}

Value Containers::indexBelow(int64_t count, IndexKind kind) {
  if (kind != IndexKind::Constant && choices.chance(50))
    if (Value old = b.find([&](Value value) {
          auto index = indices.find(value);
          return index != indices.end() && index->second.first <= count &&
                 index->second.second >= kind;
        }))
      return old;
  // At the top of a function, any value is an affine symbol.
  IndexKind computed = b.isAtTop() ? IndexKind::Affine : IndexKind::Any;
  if (computed >= kind && count > 1 && choices.chance(30))
    return offerIndex(b.bounded(b.ops.getIndexType(), count), count, computed);
  int64_t number = choices.chance(80) ? choices.below(count) : 0;
  return offerIndex(b.index(number), number + 1, IndexKind::Constant);
}

Values Containers::indicesIn(ArrayRef<int64_t> sizes, IndexKind kind) {
  return llvm::map_to_vector<6>(
      sizes, [&](int64_t size) { return indexBelow(size, kind); });
}

Element Containers::drawElement(const Container &in) {
  if (traits.affine && in.isWild && !in.isTensor() && choices.chance(80))
    return {indicesIn(in.sizes, IndexKind::Affine), /*isAffine=*/true};
  Element at{
      indicesIn(in.sizes, in.isWild ? IndexKind::Any : IndexKind::Constant)};
  // Out of bounds only in nested code, which some inputs do not reach.
  for (auto [index, size] : llvm::zip(at.indices, in.sizes))
    if (!b.canBranch() && choices.chance(10) && b.risks())
      index = b.index(choices.pick<int64_t>({size, -1}));
  return at;
}

Value Containers::load(const Container &from, const Element &at) {
  if (from.isTensor())
    return b.create<tensor::ExtractOp>(from.value, at.indices);
  if (at.isAffine)
    return b.create<affine::AffineLoadOp>(from.value, at.indices);
  auto op = b.create<memref::LoadOp>(from.value, at.indices);
  if (choices.chance(5))
    op.setNontemporal(true);
  return op;
}

Container Containers::store(Value value, const Container &to,
                            const Element &at) {
  using enum arith::AtomicRMWKind;
  if (to.isTensor())
    return written(b.create<tensor::InsertOp>(value, to.value, at.indices), to);
  if (at.isAffine)
    b.create<affine::AffineStoreOp>(value, to.value, at.indices);
  else if (to.isWild && to.element().isSignlessInteger() && choices.chance(10))
    b.define(b.create<memref::AtomicRMWOp>(
        choices.pick({addi, assign, maxs, minu, muli, ori, andi}), value,
        to.value, at.indices));
  else
    b.create<memref::StoreOp>(value, to.value, at.indices);
  return to;
}

Container Containers::access(const Container &in, const Element &at,
                             unsigned storePercent) {
  if (choices.chance(storePercent))
    return store(b.value(in.element()), in, at);
  b.define(load(in, at));
  return in;
}

Container Containers::repeat(const Container &target, Change change) {
  if (!b.canNest() || (!target.isWild && target.count() == 1))
    return change(target);
  int64_t end = choices.pick({2, 3, 4, 2, 3, 1, 0});
  int64_t step = choices.chance(15) ? 2 : 1;
  LoopRange range = affineRange(b, end, step);
  if (!traits.affine || choices.chance(30))
    range = {{b.index(0),
              choices.chance(30) ? b.bounded(b.ops.getIndexType(), end + 1)
                                 : b.index(end),
              b.index(step)}};
  Values initial(target.isTensor(), target.value);
  return written(
      buildLoop(
          b, range, initial,
          [&](ValueRange arguments) {
            offerIndex(arguments[0], end,
                       range.isAffine() ? IndexKind::Affine : IndexKind::Any);
            if (!target.isTensor()) {
              change(target);
              return Values();
            }
            Value next = change(track({arguments[1], target.sizes})).value;
            return Values{withDimensions(b, next, target.type().getShape())};
          }),
      target);
}

/// The slice goes back mostly where it came from.
Container Containers::updateWindow(const Container &whole, Window window,
                                   Change change) {
  Container part = slice(whole, window);
  if (choices.chance(15))
    part = track(
        {b.create<tensor::EmptyOp>(
             tensor::getMixedSizes(b.ops, b.loc, part.value), part.element()),
         part.sizes});
  else if (choices.chance(15) && window.actual == window.dimensions)
    part = declareAs(part.type());
  Value changed = updatePart(part, change).value;
  Container target = choices.chance(15) ? like(whole) : whole;
  if (choices.chance(20))
    placeWindow(window, whole);
  return written(window.insert(b, changed, target.value).getDefiningOp(),
                 target);
}

Container Containers::updatePart(const Container &whole, Change change) {
  if (!whole.isTensor()) {
    change(throughViews(whole));
    return whole;
  }
  if (whole.rank() == 0 || !choices.chance(traits.viewPercent))
    return change(whole);
  return updateWindow(whole, drawWindow(whole), change);
}

void Containers::update(Change change, bool mustBeWild) {
  Container whole = pick(mustBeWild);
  if (whole.isTensor() && choices.chance(30))
    whole = throughViews(whole);
  // One element is accessed before and after the change, which may touch it.
  std::optional<Element> watched;
  if (choices.chance(traits.affine ? 50 : 20)) {
    watched = drawElement(whole);
    whole = access(whole, *watched, /*storePercent=*/65);
  }
  auto once = [&](const Container &now) { return updatePart(now, change); };
  whole = choices.chance(15) ? repeat(whole, once) : once(whole);
  if (watched)
    access(whole, *watched, /*storePercent=*/25);
}

static bool readElement(Containers &c) {
  c.b.define(c.load(c.source()));
  return true;
}

static bool readSize(Containers &c) {
  Container container = c.source(/*mustBeWild=*/true);
  if (container.rank() > 0)
    c.b.define(c.b.compute(container.isTensor() ? "tensor.dim" : "memref.dim",
                           {container.value, c.indexBelow(container.rank())},
                           c.b.ops.getIndexType()));
  return true;
}

/// It often reads too, so that a value is carried around loops.
static bool writeElement(Containers &c) {
  c.update([&](const Container &target) {
    Element at = c.drawElement(target);
    Value value = c.b.value(target.element());
    if (c.choices.chance(35)) {
      Value old = c.choices.chance(60) ? c.load(target, at) : c.load(target);
      value = mixScalars(c.b, {old, value}, target.element());
    }
    return c.store(value, target, at);
  });
  return true;
}

static bool writeWhole(Containers &c) {
  c.update([&](const Container &target) { return c.overwrite(target); },
           /*mustBeWild=*/true);
  return true;
}

static Value overwriteByCopy(Containers &c, const Container &to) {
  Value from = c.like(to).value;
  if (to.isTensor())
    return c.view(to, withDimensions(c.b, from, to.type().getShape()),
                  to.sizes);
  c.copy(from, to.value, to.sizes);
  return to.value;
}

static bool updateInLoop(Containers &c) {
  if (!c.b.canNest())
    return false;
  c.repeat(c.pick(), [&](Container target) {
    c.b.fillBody();
    if (target.isTensor() && target.type().hasStaticShape())
      target.value = c.b.value(target.type());
    return target;
  });
  return true;
}

static bool chooseContainer(Containers &c) {
  Container first = c.source(/*mustBeWild=*/true);
  Container second = c.find([&](const Container &other) {
    return other.isWild && other.type() == first.type() &&
           other.sizes == first.sizes;
  });
  Value chosen =
      chooseAtRunTime(c.b, first.value, second.value, c.traits.flowPercent);
  c.b.define(c.load(c.track({chosen, first.sizes})));
  return true;
}

static bool passContainer(Containers &c) {
  if (!c.b.canNest())
    return false;
  Container passed = c.source(/*mustBeWild=*/true);
  Operation *callee =
      buildCallee(c.b, passed.type(), [&](ValueRange parameters) {
        Container inside = c.track({parameters[0], passed.sizes});
        inside = c.access(inside, c.drawElement(inside), /*storePercent=*/70);
        c.b.define(c.load(inside));
        return c.b.fillBody({});
      });
  callWith(c.b, callee, passed.value);
  return true;
}

/// Keeps a buffer in a slot. Promoting that slot may free the buffer's own.
static bool storeBuffer(Containers &c) {
  Container buffer = c.pick();
  if (buffer.isTensor() || !buffer.type().hasStaticShape())
    return false;
  Value cell = c.b.create<memref::AllocaOp>(MemRefType::get({}, buffer.type()));
  c.b.create<memref::StoreOp>(buffer.value, cell);
  c.view(buffer, c.b.create<memref::LoadOp>(cell), buffer.sizes);
  return true;
}

static bool buildAllocaScope(Containers &c) {
  if (!c.b.canNest())
    return false;
  auto fill = [&](unsigned) {
    c.declare(/*isWild=*/false);
    return c.b.fillBody({});
  };
  buildAlternatives(c.b, 1, fill, [&](TypeRange results) {
    return c.b.create<memref::AllocaScopeOp>(results);
  });
  return true;
}

void assay::addAccessPieces(GeneratorTable &table) {
  table.addPieces("containers", {{"read", 12, readElement},
                                 {"size", 2, readSize},
                                 {"write", 14, writeElement},
                                 {"overwrite", 10, writeWhole},
                                 {"loop", 6, updateInLoop},
                                 {"choose", 2, chooseContainer},
                                 {"callee", 3, passContainer}});
  table.addPieces("overwrites", {{"copy", 4, overwriteByCopy}});
  table.addPieces(
      "slots", {{"indirect", 3, storeBuffer}, {"scope", 2, buildAllocaScope}});
}
