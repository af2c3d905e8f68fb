// The pieces that read and update containers.

#include "dialects/linalg/pieces/Bodies.h"
#include "dialects/tensor/pieces/Containers.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

Containers::Element Containers::drawElement(const Container &in) {
  bool isAffine = traits.affine && !in.isTensor() && choices.chance(80);
  return {indicesIn(in.sizes, isAffine), isAffine};
}

Value Containers::load(const Container &from, const Element &at) {
  if (from.isTensor())
    return b.create<tensor::ExtractOp>(from.value, at.indices);
  if (at.isAffine)
    return b.create<affine::AffineLoadOp>(from.value, at.indices);
  return b.create<memref::LoadOp>(from.value, at.indices);
}

Container Containers::store(Value value, const Container &to,
                            const Element &at) {
  if (to.isTensor())
    return written(b.create<tensor::InsertOp>(value, to.value, at.indices), to);
  if (at.isAffine)
    b.create<affine::AffineStoreOp>(value, to.value, at.indices);
  else if (element.isSignlessInteger() && choices.chance(10))
    b.define(b.create<memref::AtomicRMWOp>(
        choices.pick({arith::AtomicRMWKind::addi, arith::AtomicRMWKind::assign,
                      arith::AtomicRMWKind::maxs, arith::AtomicRMWKind::minu,
                      arith::AtomicRMWKind::muli, arith::AtomicRMWKind::andi}),
        value, to.value, at.indices));
  else
    b.create<memref::StoreOp>(value, to.value, at.indices);
  return to;
}

/// One element is accessed before and after `change`, which may touch it too.
Container Containers::betweenAccesses(Container target, Change change) {
  Element at = drawElement(target);
  auto access = [&](unsigned storePercent) {
    if (choices.chance(storePercent))
      target = store(b.value(element), target, at);
    else
      b.define(load(target, at));
  };
  access(65);
  target = change(target);
  access(25);
  return target;
}

Container Containers::copy(const Container &to) {
  Value from = like(to).value;
  if (traits.structured && choices.chance(60))
    return written(b.create<linalg::CopyOp>(from, to.value), to);
  if (!to.isTensor())
    return written(b.create<memref::CopyOp>(from, to.value), to);
  if (from.getType() != to.type())
    from = b.compute("tensor.cast", from, to.type());
  return track({from, to.sizes});
}

/// A `linalg.generic` that writes `to`, and may read it.
Container Containers::compute(const Container &to) {
  Container from = choices.chance(25) && to.isTensor() ? to : like(to);
  AffineMap identity = b.ops.getMultiDimIdentityMap(to.rank());
  SmallVector<AffineMap> maps(2, identity);
  if (to.rank() > 0 && choices.chance(35)) {
    SmallVector<AffineExpr> subscripts(identity.getResults());
    unsigned first = choices.below(to.rank());
    unsigned second = choices.below(to.rank());
    if (first != second && to.sizes[first] == to.sizes[second])
      std::swap(subscripts[first], subscripts[second]);
    else
      subscripts[first] = choices.pick(
          {to.sizes[first] - 1 - subscripts[first], subscripts[first] * 0});
    maps[0] = AffineMap::get(to.rank(), 0, subscripts, b.context());
  }
  auto op = b.create<linalg::GenericOp>(
      to.isTensor() ? TypeRange(ValueRange(to.value)) : TypeRange(), from.value,
      to.value, maps,
      SmallVector<utils::IteratorType>(to.rank(),
                                       utils::IteratorType::parallel));
  Block *body = b.addBlock(op.getRegion(), {element, element});
  b.enter(body);
  Value second = choices.chance(50) ? body->getArgument(1) : b.value(element);
  // The body may read a tensor behind the back of the indexing maps.
  if (to.isTensor() && choices.chance(15))
    second = load(choices.chance(50) ? to : from);
  b.create<linalg::YieldOp>(
      mixScalars(b, {body->getArgument(0), second}, element));
  b.leave();
  return written(op, to);
}

Container Containers::overwrite(const Container &to) {
  if (!traits.structured || choices.chance(30))
    return copy(to);
  if (choices.chance(30))
    return written(b.create<linalg::FillOp>(b.value(element), to.value), to);
  return compute(to);
}

bool Containers::readElement() { return !!b.define(load(source())); }

bool Containers::readSize() {
  Container container = source();
  if (container.rank() > 0)
    b.define(b.compute(container.isTensor() ? "tensor.dim" : "memref.dim",
                       {container.value, indexBelow(container.rank())},
                       b.ops.getIndexType()));
  return true;
}

bool Containers::updateElement() {
  update([&](const Container &target) {
    Value value = b.value(element);
    if (choices.chance(40))
      value = mixScalars(b, {load(target), value}, element);
    return store(value, target);
  });
  return true;
}

bool Containers::updateWhole() {
  update([&](const Container &target) { return overwrite(target); });
  return true;
}

bool Containers::updateInLoop() {
  if (!b.canNest())
    return false;
  repeat(pick(), [&](Container target) {
    b.fillBody();
    if (target.isTensor() && target.type().hasStaticShape())
      target.value = b.value(target.type());
    return target;
  });
  return true;
}

bool Containers::choose() {
  Container first = source();
  Container second = find([&](const Container &other) {
    return other.type() == first.type() && other.sizes == first.sizes;
  });
  Value chosen =
      b.vocabulary.select(b, b.condition(), first.value, second.value);
  b.define(load(track({chosen, first.sizes})));
  return true;
}

bool Containers::passToCallee() {
  if (!b.canNest())
    return false;
  Container passed = source();
  callWith(b, passed.value, [&](Value parameter) {
    Container inside = known[parameter] = {parameter, passed.sizes};
    if (choices.chance(70))
      inside = store(b.value(element), inside);
    b.define(load(inside));
    b.fillBody();
  });
  return true;
}

SmallVector<Piece> Containers::pieces() {
  return {memberPiece("read-element", 12, this, &Containers::readElement),
          memberPiece("read-size", 2, this, &Containers::readSize),
          memberPiece("update-element", 14, this, &Containers::updateElement),
          memberPiece("update-whole", 10, this, &Containers::updateWhole),
          memberPiece("update-in-loop", 6, this, &Containers::updateInLoop),
          memberPiece("choose-container", 2, this, &Containers::choose),
          memberPiece("pass-container", 3, this, &Containers::passToCallee)};
}

/// Tensors stop growing here.
static bool isSmallTensor(const Container &container) {
  return container.isTensor() && container.rank() > 0 &&
         computeProduct(container.sizes) <= 24;
}

bool Containers::concatenate() {
  Container first = source();
  if (!isSmallTensor(first))
    return true;
  unsigned dimension = choices.below(first.rank());
  Container second = first;
  if (choices.chance(50))
    second.sizes[dimension] = choices.between(1, 3);
  second = like(second);
  first.sizes[dimension] += second.sizes[dimension];
  written(b.create<tensor::ConcatOp>(dimension,
                                     ValueRange{first.value, second.value}),
          first);
  return true;
}

bool Containers::generate() {
  Container model = pick();
  if (!isSmallTensor(model))
    return true;
  ShapedType type = typeOf(model.sizes, /*isTensor=*/true);
  Operation *op = nullptr;
  if (choices.chance(30)) {
    op = b.create("tensor.splat", b.value(element), type);
  } else if (type.getNumElements() <= 8 && choices.chance(50)) {
    op = b.create("tensor.from_elements",
                  b.values(SmallVector<Type>(type.getNumElements(), element)),
                  type);
  } else {
    op = b.create("tensor.generate", {}, type, {}, /*numRegions=*/1);
    Block *body =
        b.addBlock(op->getRegion(0),
                   SmallVector<Type>(model.rank(), b.ops.getIndexType()));
    b.enter(body);
    for (auto [position, size] : llvm::zip(body->getArguments(), model.sizes))
      indices[b.offer(position)] = {size, /*isAffine=*/false};
    b.create<tensor::YieldOp>(
        mixScalars(b, {load(model), body->getArguments().back()}, element));
    b.leave();
  }
  written(op, model);
  return true;
}

/// Each thread of an `scf.forall` updates a row of its own.
bool Containers::updateInParallel() {
  Container whole = pick();
  if (!whole.isTensor() || whole.rank() == 0 || !b.canNest())
    return true;
  unsigned dimension = choices.below(whole.rank());
  int64_t rows = whole.sizes[dimension] - choices.below(whole.sizes[dimension]);
  auto forall =
      b.create<scf::ForallOp>(ArrayRef<OpFoldResult>{b.ops.getIndexAttr(rows)},
                              whole.value, std::nullopt);
  b.enter(forall.getBody());
  b.ops.setInsertionPointToStart(forall.getBody());
  Window window{.actual = whole.sizes};
  window.actual[dimension] = 1;
  window.dimensions = window.actual;
  window.sizes = getAsIndexOpFoldResult(b.context(), window.actual);
  window.strides.assign(whole.rank(), b.ops.getIndexAttr(1));
  window.offsets.assign(whole.rank(), b.ops.getIndexAttr(0));
  window.offsets[dimension] = b.offer(forall.getInductionVar(0));
  indices[forall.getInductionVar(0)] = {rows, /*isAffine=*/false};
  Value shared = forall.getRegionIterArgs()[0];
  Container row =
      slice({choices.chance(25) ? whole.value : shared, whole.sizes}, window);
  row = choices.chance(50) ? overwrite(row) : store(load(whole), row);
  b.ops.setInsertionPointToStart(forall.getTerminator().getBody());
  b.create<tensor::ParallelInsertSliceOp>(row.value, shared, window.offsets,
                                          window.sizes, window.strides);
  b.leave();
  written(forall, whole);
  return true;
}

SmallVector<Piece> Containers::tensorPieces() {
  return {memberPiece("concatenate", 3, this, &Containers::concatenate),
          memberPiece("generate", 4, this, &Containers::generate),
          memberPiece("forall", 4, this, &Containers::updateInParallel)};
}

/// A tensor in a new buffer, or in an argument that nothing else uses.
bool Containers::enterTensors() {
  Container model = pick();
  ShapedType type = typeOf(model.sizes, /*isTensor=*/true);
  if (!b.isInCallee() && choices.chance(50)) {
    SmallVector<NamedAttribute> promises{{"restrict", b.ops.getUnitAttr()}};
    if (b.canBranch() && choices.chance(50))
      promises.emplace_back("writable", b.ops.getUnitAttr());
    written(b.create("bufferization.to_tensor",
                     b.argument(typeOf(model.sizes, /*isTensor=*/false)), type,
                     promises),
            model);
    return true;
  }
  bool copies = choices.chance(50);
  model = written(b.create("bufferization.alloc_tensor",
                           copies ? ValueRange(model.value) : ValueRange(),
                           copies ? model.type() : type,
                           {{"operandSegmentSizes",
                             b.ops.getDenseI32ArrayAttr({0, copies, 0})}}),
                  model);
  if (!copies)
    overwrite(model);
  return true;
}

bool Containers::leaveTensors() {
  Container from = source();
  Attribute yes = b.ops.getUnitAttr();
  ShapedType bufferType = typeOf(from.sizes, /*isTensor=*/false);
  if (from.type().hasStaticShape() && choices.chance(30)) {
    Type anyLayout = MemRefType::get(
        from.sizes, element,
        StridedLayoutAttr::get(b.context(), ShapedType::kDynamic,
                               Sizes(from.rank(), ShapedType::kDynamic)));
    b.define(load({b.compute("bufferization.to_buffer", from.value, anyLayout,
                             {{"read_only", yes}}),
                   from.sizes}));
  } else if (!b.isInCallee() && choices.chance(50)) {
    SmallVector<NamedAttribute> promises{{"writable", yes}};
    if (choices.chance(50))
      promises.emplace_back("restrict", yes);
    b.create("bufferization.materialize_in_destination",
             {from.value, b.argument(bufferType)}, {}, promises);
  } else {
    Container to = like(from);
    written(b.create("bufferization.materialize_in_destination",
                     {from.value, to.value}, to.type()),
            to);
  }
  return true;
}

SmallVector<Piece> Containers::boundaryPieces() {
  return {memberPiece("enter-tensors", 10, this, &Containers::enterTensors),
          memberPiece("leave-tensors", 10, this, &Containers::leaveTensors)};
}
