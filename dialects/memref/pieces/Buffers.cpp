#include "dialects/memref/pieces/Buffers.h"

#include "generators/builder/Alternatives.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

Value assay::declareGlobalBuffer(ProgramBuilder &b, MemRefType type) {
  std::string name = b.freshName("global");
  TypedAttr contents = drawLiteral(
      b.choices, RankedTensorType::get(type.getShape(), type.getElementType()));
  StringAttr visibility =
      b.ops.getStringAttr(b.choices.pick({"public", "private"}));
  b.atModuleLevel([&] {
    b.create<memref::GlobalOp>(name, visibility, type, contents, false,
                               IntegerAttr());
  });
  return b.create<memref::GetGlobalOp>(type, name);
}

Value assay::keptIfValid(Operation *subview) {
  ScopedDiagnosticHandler silence(subview->getContext(), [](Diagnostic &) {});
  if (succeeded(cast<memref::SubViewOp>(subview).verify()))
    return subview->getResult(0);
  subview->erase();
  return nullptr;
}

Buffers::Buffers(ProgramBuilder &b, BufferPolicy policy)
    : b(b), policy(policy),
      uninitialisedPercent(b.choices.pick({0, 0, 10, 40})) {
  b.enable(memberPiece("load", 25, this, &Buffers::load));
  b.enable(memberPiece("store", 30, this, &Buffers::store));
  b.enable({"declare", 5, [this](ProgramBuilder &b) {
              declare(b.choices.chance(this->policy.wildPercent));
              return true;
            }});
  b.enableSome({memberPiece("update", 20, this, &Buffers::update),
                memberPiece("copy", 4, this, &Buffers::copy),
                memberPiece("view", 4, this, &Buffers::view),
                memberPiece("choose", 3, this, &Buffers::choose),
                memberPiece("indirect", 3, this, &Buffers::indirect),
                memberPiece("pass-to-callee", 4, this, &Buffers::passToCallee),
                memberPiece("scope", 2, this, &Buffers::scope)});
}

SmallVector<int64_t, 3> Buffers::drawShape() {
  if (b.choices.chance(policy.scalarPercent))
    return SmallVector<int64_t, 3>(b.choices.weighted({8, 2, 1}), 1);
  if (b.choices.chance(3)) {
    int64_t rows = b.choices.between(1, 4);
    int64_t columns = b.choices.between(15, 17) / rows;
    return rows == 1 ? SmallVector<int64_t, 3>{columns}
                     : SmallVector<int64_t, 3>{rows, columns};
  }
  SmallVector<int64_t, 3> shape(1 + b.choices.weighted({6, 3, 1}));
  for (int64_t &size : shape)
    size = b.choices.between(1, 5 - shape.size());
  shape.front() += shape.front() == 1;
  return shape;
}

MemRefType Buffers::drawType(ArrayRef<int64_t> shape, bool isWild) {
  SmallVector<int64_t, 3> sizes(shape);
  MemRefLayoutAttrInterface layout;
  if (b.choices.chance(8)) {
    SmallVector<int64_t> strides(shape.size());
    int64_t stride = b.choices.between(1, 2);
    SmallVector<int64_t> order = drawOrder(b.choices, shape.size(), 40);
    for (int64_t dimension : llvm::reverse(order))
      strides[dimension] = std::exchange(stride, stride * shape[dimension]);
    layout = StridedLayoutAttr::get(b.context(), b.choices.below(3), strides);
  } else if (isWild && !sizes.empty() && b.choices.chance(20)) {
    sizes[b.choices.below(sizes.size())] = ShapedType::kDynamic;
  }
  Attribute space;
  if (b.choices.chance(5))
    space = b.ops.getI64IntegerAttr(b.choices.between(1, 3));
  return MemRefType::get(sizes, b.pickType(), layout, space);
}

Buffers::Buffer Buffers::track(const Buffer &buffer) {
  b.offer(buffer.memref);
  return buffers[buffer.memref] = buffer;
}

Buffers::Buffer Buffers::pick(bool mustBeWild) {
  Region *here = b.ops.getBlock()->getParent();
  return buffers.lookup(b.find([&](Value value) {
    auto known = buffers.find(value);
    if (known == buffers.end())
      return false;
    // A nested use stops the promotion of a scalar, but no splitting.
    return known->second.isWild ||
           (!mustBeWild && (value.getParentRegion() == here ||
                            computeProduct(known->second.shape) > 1));
  }));
}

/// A wild buffer of the same type and sizes; it may be `model` itself.
Buffers::Buffer Buffers::pickLike(const Buffer &model) {
  return buffers.lookup(b.find([&](Value value) {
    return value.getType() == model.type() && buffers.lookup(value).isWild &&
           buffers.lookup(value).shape == model.shape;
  }));
}

SmallVector<Value> Buffers::drawIndices(const Buffer &buffer) {
  SmallVector<Value> indices;
  for (int64_t size : buffer.shape) {
    // Out of bounds only in nested code, which some inputs do not reach.
    if (!b.canBranch() && b.choices.chance(10) && b.risks())
      indices.push_back(b.index(b.choices.pick<int64_t>({size, -1})));
    else if (buffer.isWild && b.choices.chance(40))
      indices.push_back(b.bounded(b.ops.getIndexType(), size));
    else
      indices.push_back(b.index(b.choices.below(size)));
  }
  return indices;
}

Buffers::Buffer Buffers::allocate(bool isWild, bool onHeap) {
  SmallVector<int64_t, 3> shape = drawShape();
  MemRefType type = drawType(shape, isWild);
  SmallVector<Value> sizes;
  for (auto [dimension, size] : llvm::enumerate(shape))
    if (type.isDynamicDim(dimension))
      sizes.push_back(b.index(size));
  IntegerAttr alignment;
  if (b.choices.chance(15))
    alignment = b.ops.getI64IntegerAttr(16 << b.choices.below(3));
  if (!onHeap)
    return {b.create<memref::AllocaOp>(type, sizes, alignment), shape, isWild};
  Value memref = b.create<memref::AllocOp>(type, sizes, alignment);
  b.atScopeEnd([this, memref] { b.create<memref::DeallocOp>(memref); });
  return {memref, shape, isWild};
}

/// A buffer that has its contents already: a global, or an argument of the
/// entry.
Buffers::Buffer Buffers::borrow() {
  SmallVector<int64_t, 3> shape = drawShape();
  Type element =
      b.pickType([](Type type) { return type.isIntOrIndexOrFloat(); });
  auto type = MemRefType::get(shape, element);
  if (!b.isInCallee() && b.choices.chance(50))
    return {b.argument(type), shape, true};
  return {declareGlobalBuffer(b, type), shape, true};
}

void Buffers::declare(bool isWild) {
  bool isElsewhere = b.choices.chance(policy.elsewherePercent);
  bool isBorrowed = isElsewhere && b.choices.chance(60);
  Buffer buffer = track(isBorrowed ? borrow() : allocate(isWild, isElsewhere));
  int64_t count = computeProduct(buffer.shape);
  for (int64_t element = 0; element < count && !isBorrowed; ++element) {
    if (b.choices.chance(uninitialisedPercent))
      continue;
    Value value = b.value(buffer.type().getElementType());
    b.create<memref::StoreOp>(value, buffer.memref,
                              indicesOfElement(b, buffer.shape, element));
  }
  b.atScopeEnd([this, buffer, count] {
    for (int64_t element = 0; element < count; ++element)
      if (b.choices.below(count) < 3)
        b.define(b.create<memref::LoadOp>(
            buffer.memref, indicesOfElement(b, buffer.shape, element)));
  });
}

/// The constant subscripts of an `affine` access.
static AffineMap drawElementMap(ProgramBuilder &b, ArrayRef<int64_t> shape) {
  SmallVector<AffineExpr> subscripts;
  for (int64_t size : shape)
    subscripts.push_back(b.ops.getAffineConstantExpr(b.choices.below(size)));
  return AffineMap::get(0, 0, subscripts, b.context());
}

bool Buffers::load() {
  Buffer buffer = pick();
  if (!buffer)
    return false;
  if (buffer.isWild && b.choices.chance(policy.foreignPercent)) {
    b.define(b.create<affine::AffineLoadOp>(
        buffer.memref, drawElementMap(b, buffer.shape), ValueRange()));
    return true;
  }
  auto op = b.create<memref::LoadOp>(buffer.memref, drawIndices(buffer));
  if (b.choices.chance(5))
    op.setNontemporal(true);
  b.define(op);
  return true;
}

bool Buffers::store() {
  Buffer buffer = pick();
  if (!buffer)
    return false;
  Value value = b.value(buffer.type().getElementType());
  if (buffer.isWild && b.choices.chance(policy.foreignPercent))
    b.create<affine::AffineStoreOp>(
        value, buffer.memref, drawElementMap(b, buffer.shape), ValueRange());
  else
    b.create<memref::StoreOp>(value, buffer.memref, drawIndices(buffer));
  return true;
}

/// Reads and writes one element, so that a value is carried around loops.
bool Buffers::update() {
  Buffer buffer = pick();
  if (!buffer || !buffer.type().getElementType().isSignlessInteger())
    return false;
  SmallVector<Value> indices = drawIndices(buffer);
  Value operand = b.value(buffer.type().getElementType());
  if (buffer.isWild && b.choices.chance(30)) {
    b.define(b.create<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, operand,
                                           buffer.memref, indices));
    return true;
  }
  Value old = b.create<memref::LoadOp>(buffer.memref, indices);
  b.create<memref::StoreOp>(b.binary(IntegerOp::Sub, operand, old),
                            buffer.memref, indices);
  return true;
}

bool Buffers::copy() {
  Buffer from = pick(/*mustBeWild=*/true);
  if (!from || !from.type().hasStaticShape())
    return false;
  Buffer to = track({b.create<memref::AllocaOp>(MemRefType::get(
                         from.shape, from.type().getElementType())),
                     from.shape, true});
  b.create<memref::CopyOp>(from.memref, to.memref);
  // The new buffer overlaps no other, so it can overwrite any.
  if (b.choices.chance(50)) {
    store();
    b.create<memref::CopyOp>(to.memref, pickLike(from).memref);
  }
  return true;
}

bool Buffers::view() {
  Buffer buffer = pick(/*mustBeWild=*/true);
  if (!buffer || buffer.shape.empty())
    return false;
  SmallVector<OpFoldResult> offsets, sizes, strides;
  for (int64_t &size : buffer.shape) {
    int64_t offset = b.choices.below(size);
    int64_t stride = b.choices.pick({1, 1, 2});
    size = llvm::divideCeilSigned(size - offset, stride);
    offsets.push_back(b.ops.getIndexAttr(offset));
    sizes.push_back(b.ops.getIndexAttr(size));
    strides.push_back(b.ops.getIndexAttr(stride));
  }
  buffer.memref =
      b.create<memref::SubViewOp>(buffer.memref, offsets, sizes, strides);
  if (b.choices.chance(30)) {
    SmallVector<int64_t> hidden(buffer.shape.size(), ShapedType::kDynamic);
    buffer.memref = b.create<memref::CastOp>(
        MemRefType(MemRefType::Builder(buffer.type()).setShape(hidden)),
        buffer.memref);
  }
  track(buffer);
  return true;
}

bool Buffers::choose() {
  Buffer buffer = pick(/*mustBeWild=*/true);
  if (!buffer)
    return false;
  Value other = pickLike(buffer).memref;
  buffer.memref =
      chooseAtRunTime(b, buffer.memref, other, policy.foreignPercent);
  track(buffer);
  return true;
}

/// Keeps a buffer in a slot. Promoting that slot may free the buffer's own.
bool Buffers::indirect() {
  Buffer buffer = pick();
  if (!buffer || !buffer.type().hasStaticShape())
    return false;
  Value cell = b.create<memref::AllocaOp>(MemRefType::get({}, buffer.type()));
  b.create<memref::StoreOp>(buffer.memref, cell);
  buffer.memref = b.create<memref::LoadOp>(cell);
  track(buffer);
  return true;
}

bool Buffers::passToCallee() {
  Buffer buffer = pick(/*mustBeWild=*/true);
  if (!buffer || !b.canNest())
    return false;
  callWith(b, buffer.memref, [&](Value parameter) {
    buffers[parameter] = {parameter, buffer.shape, true};
    update();
    b.fillBody();
  });
  return true;
}

bool Buffers::scope() {
  if (!b.canNest())
    return false;
  Region body;
  b.enter(b.addBlock(body));
  declare(false);
  b.fillBody();
  SmallVector<Value, 1> results;
  if (Value digest = b.digest())
    results.push_back(digest);
  b.create<memref::AllocaScopeReturnOp>(results);
  b.leave();
  auto op = b.create<memref::AllocaScopeOp>(ValueRange(results).getTypes());
  op.getBodyRegion().takeBody(body);
  b.defineAll(op.getResults());
  return true;
}
