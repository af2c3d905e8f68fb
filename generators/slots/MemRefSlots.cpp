// Programs whose variables are `memref.alloca`s.

#include "generators/ProgramBuilder.h"
#include "generators/pieces/Pieces.h"
#include "generators/slots/Slots.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

namespace {

struct Buffer {
  Value memref;
  /// The sizes, also where the type hides them.
  SmallVector<int64_t, 3> shape;
  /// May get uses that stop the passes.
  bool isWild = false;

  MemRefType type() const { return cast<MemRefType>(memref.getType()); }
  explicit operator bool() const { return static_cast<bool>(memref); }
};

class MemRefSlots {
public:
  MemRefSlots(ProgramBuilder &b, SlotFocus focus) : b(b), focus(focus) {}
  void build();

private:
  SmallVector<int64_t, 3> drawShape();
  MemRefType drawType(ArrayRef<int64_t> shape, bool isWild);
  Buffer track(Buffer buffer);
  Buffer pick(bool mustBeWild = false);
  Buffer pickLike(const Buffer &model);
  SmallVector<Value> drawIndices(const Buffer &buffer);
  SmallVector<Value> indicesOf(const Buffer &buffer, int64_t element);
  void declare(bool isWild);

  bool load();
  bool store();
  bool update();
  bool copy();
  bool view();
  bool choose();
  bool indirect();
  bool passToCallee();
  bool scope();

  ProgramBuilder &b;
  SlotFocus focus;
  unsigned uninitialisedPercent = 0;
  llvm::SmallDenseMap<Value, Buffer, 8> buffers;
};

} // namespace

SmallVector<int64_t, 3> MemRefSlots::drawShape() {
  if (b.choices.chance(focus == SlotFocus::Promotion ? 85 : 5))
    return SmallVector<int64_t, 3>(b.choices.weighted({8, 2, 1}), 1);
  if (b.choices.chance(3))
    return {b.choices.between(15, 17)};
  SmallVector<int64_t, 3> shape(1 + b.choices.weighted({6, 3, 1}));
  for (int64_t &size : shape)
    size = b.choices.between(1, 5 - shape.size());
  shape.front() += focus == SlotFocus::Splitting && shape.front() == 1;
  return shape;
}

MemRefType MemRefSlots::drawType(ArrayRef<int64_t> shape, bool isWild) {
  SmallVector<int64_t, 3> sizes(shape);
  MemRefLayoutAttrInterface layout;
  if (b.choices.chance(8)) {
    SmallVector<int64_t> strides = computeStrides(shape);
    int64_t spacing = b.choices.between(1, 2);
    for (int64_t &stride : strides)
      stride *= spacing;
    layout = StridedLayoutAttr::get(b.context(), b.choices.below(3), strides);
  } else if (isWild && !sizes.empty() && b.choices.chance(20)) {
    sizes[b.choices.below(sizes.size())] = ShapedType::kDynamic;
  }
  Attribute space;
  if (b.choices.chance(5))
    space = b.ops.getI64IntegerAttr(b.choices.between(1, 3));
  return MemRefType::get(sizes, b.pickType(), layout, space);
}

Buffer MemRefSlots::track(Buffer buffer) {
  b.offer(buffer.memref);
  return buffers[buffer.memref] = buffer;
}

Buffer MemRefSlots::pick(bool mustBeWild) {
  Region *here = b.ops.getBlock()->getParent();
  return buffers.lookup(b.find([&](Value value) {
    auto known = buffers.find(value);
    return known != buffers.end() &&
           (known->second.isWild ||
            (!mustBeWild && value.getParentRegion() == here));
  }));
}

/// A wild buffer of the same type and sizes; it may be `model` itself.
Buffer MemRefSlots::pickLike(const Buffer &model) {
  return buffers.lookup(b.find([&](Value value) {
    return value.getType() == model.type() && buffers.lookup(value).isWild &&
           buffers.lookup(value).shape == model.shape;
  }));
}

SmallVector<Value> MemRefSlots::drawIndices(const Buffer &buffer) {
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

SmallVector<Value> MemRefSlots::indicesOf(const Buffer &buffer,
                                          int64_t element) {
  return llvm::map_to_vector(delinearize(element, computeStrides(buffer.shape)),
                             [&](int64_t index) { return b.index(index); });
}

void MemRefSlots::declare(bool isWild) {
  SmallVector<int64_t, 3> shape = drawShape();
  MemRefType type = drawType(shape, isWild);
  SmallVector<Value> sizes;
  for (auto [dimension, size] : llvm::enumerate(shape))
    if (type.isDynamicDim(dimension))
      sizes.push_back(b.index(size));
  IntegerAttr alignment;
  if (b.choices.chance(15))
    alignment = b.ops.getI64IntegerAttr(16 << b.choices.below(3));
  Buffer buffer = track(
      {b.create<memref::AllocaOp>(type, sizes, alignment), shape, isWild});

  int64_t count = computeProduct(shape);
  for (int64_t element = 0; element < count; ++element) {
    if (b.choices.chance(uninitialisedPercent))
      continue;
    Value value = b.value(type.getElementType());
    b.create<memref::StoreOp>(value, buffer.memref, indicesOf(buffer, element));
  }
  b.atScopeEnd([this, buffer, count] {
    for (int64_t element = 0; element < count; ++element)
      if (b.choices.below(count) < 3)
        b.define(b.create<memref::LoadOp>(buffer.memref,
                                          indicesOf(buffer, element)));
  });
}

bool MemRefSlots::load() {
  Buffer buffer = pick();
  if (!buffer)
    return false;
  auto op = b.create<memref::LoadOp>(buffer.memref, drawIndices(buffer));
  if (b.choices.chance(5))
    op.setNontemporal(true);
  b.define(op);
  return true;
}

bool MemRefSlots::store() {
  Buffer buffer = pick();
  if (!buffer)
    return false;
  Value value = b.value(buffer.type().getElementType());
  b.create<memref::StoreOp>(value, buffer.memref, drawIndices(buffer));
  return true;
}

/// Reads and writes one element, so that a value is carried around loops.
bool MemRefSlots::update() {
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

bool MemRefSlots::copy() {
  Buffer from = pick(/*mustBeWild=*/true);
  if (!from || !from.type().hasStaticShape())
    return false;
  Buffer to = track({b.create<memref::AllocaOp>(MemRefType::get(
                         from.shape, from.type().getElementType())),
                     from.shape, true});
  b.create<memref::CopyOp>(from.memref, to.memref);
  return true;
}

bool MemRefSlots::view() {
  Buffer buffer = pick(/*mustBeWild=*/true);
  if (!buffer || buffer.shape.empty())
    return false;
  SmallVector<OpFoldResult> offsets, sizes, strides;
  for (int64_t &size : buffer.shape) {
    int64_t offset = b.choices.below(size);
    size -= offset;
    offsets.push_back(b.ops.getIndexAttr(offset));
    sizes.push_back(b.ops.getIndexAttr(size));
    strides.push_back(b.ops.getIndexAttr(1));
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

bool MemRefSlots::choose() {
  Buffer buffer = pick(/*mustBeWild=*/true);
  if (!buffer)
    return false;
  Value other = pickLike(buffer).memref;
  buffer.memref = b.vocabulary.select(b, b.condition(), buffer.memref, other);
  track(buffer);
  return true;
}

/// Keeps a buffer in a slot. Promoting that slot may free the buffer's own.
bool MemRefSlots::indirect() {
  Buffer buffer = pick();
  if (!buffer || !buffer.type().hasStaticShape())
    return false;
  Value cell = b.create<memref::AllocaOp>(MemRefType::get({}, buffer.type()));
  b.create<memref::StoreOp>(buffer.memref, cell);
  buffer.memref = b.create<memref::LoadOp>(cell);
  track(buffer);
  return true;
}

bool MemRefSlots::passToCallee() {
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

bool MemRefSlots::scope() {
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

void MemRefSlots::build() {
  Choices &choices = b.choices;
  b.drawTypes();
  if (choices.chance(15))
    b.types.push_back(b.ops.getIndexType());
  if (choices.chance(10))
    b.types.push_back(VectorType::get({choices.between(1, 3)}, b.pickType()));
  b.policy.riskPercent = choices.pick({0, 0, 10});
  uninitialisedPercent = choices.pick({0, 0, 10, 40});

  auto piece = [&](StringRef name, unsigned weight,
                   bool (MemRefSlots::*make)()) {
    return Piece{name, weight,
                 [this, make](ProgramBuilder &) { return (this->*make)(); }};
  };
  b.enable(piece("load", 25, &MemRefSlots::load));
  b.enable(piece("store", 30, &MemRefSlots::store));
  b.enable({"declare", 5, [this](ProgramBuilder &b) {
              declare(b.choices.chance(35));
              return true;
            }});
  b.enableSome({piece("update", 20, &MemRefSlots::update),
                piece("copy", 4, &MemRefSlots::copy),
                piece("view", 4, &MemRefSlots::view),
                piece("choose", 3, &MemRefSlots::choose),
                piece("indirect", 3, &MemRefSlots::indirect),
                piece("pass-to-callee", 4, &MemRefSlots::passToCallee),
                piece("scope", 2, &MemRefSlots::scope)});
  b.enableSome(arithPieces(), 30);
  b.enableSome(branchPieces());
  if (choices.chance(50))
    b.enableSome(scfPieces(), 80);

  b.beginFunction();
  declare(false);
  for (int64_t count = choices.below(3); count > 0; --count)
    declare(choices.chance(50));
  b.fill(choices.between(3, 16));
  b.endFunction("f");
}

OwningOpRef<ModuleOp> assay::buildMemRefSlots(Choices &choices,
                                              MLIRContext &context,
                                              SlotFocus focus) {
  ProgramBuilder b(choices, context);
  MemRefSlots(b, focus).build();
  return b.finish();
}
