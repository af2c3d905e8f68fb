// Programs that reach a few small buffers through views and layouts.

#include "fuzz-targets/targets/NarrowPrograms.h"

#include "dialects/memref/pieces/Buffers.h"
#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

namespace {
/// The sizes of every view are known here, also where its type hides them.
class BufferViews {
public:
  explicit BufferViews(ProgramBuilder &b) : b(b) {
    element = b.ops.getIntegerType(b.choices.pick({32, 8, 64}));
    b.types.push_back(element);
    b.beginFunction();
  }

  void addBuffer(bool hasLayout);
  void enableViews();
  void finish();

private:
  using Sizes = SmallVector<int64_t, 4>;
  struct View {
    Value memref;
    Sizes sizes;
    MemRefType type() const { return cast<MemRefType>(memref.getType()); }
  };

  View pick() {
    return b.choices.chance(60) ? views.back() : b.choices.pick(views);
  }
  bool add(Value memref, Sizes sizes) {
    views.push_back({memref, std::move(sizes)});
    return access(views.back());
  }
  Sizes drawSizes();
  void copy(const View &from, Value to);

  bool access(const View &view);
  bool slice();
  bool expand();
  bool collapse();
  bool transpose();
  bool convert();
  bool reshape();
  bool reallocate();
  bool passThrough();

  ProgramBuilder &b;
  Type element;
  SmallVector<View> views;
};
} // namespace

BufferViews::Sizes BufferViews::drawSizes() {
  Sizes sizes(b.choices.pick({2, 1, 2, 3}));
  for (int64_t &size : sizes)
    size = b.choices.pick({4, 2, 3, 1, 6});
  return sizes;
}

void BufferViews::copy(const View &from, Value to) {
  OpBuilder::InsertionGuard guard(b.ops);
  SmallVector<Value> counters;
  for (int64_t size : from.sizes) {
    auto loop = b.create<affine::AffineForOp>(0, size);
    counters.push_back(loop.getInductionVar());
    b.ops.setInsertionPointToStart(loop.getBody());
  }
  Value value = b.create<affine::AffineLoadOp>(from.memref, counters);
  b.create<affine::AffineStoreOp>(value, to, counters);
}

/// An argument, or a local buffer that is copied from one and back.
void BufferViews::addBuffer(bool hasLayout) {
  Sizes sizes = drawSizes();
  auto type = MemRefType::get(sizes, element);
  bool isLocal = hasLayout || b.choices.chance(40);
  if (!isLocal && b.choices.chance(30))
    type = MemRefType::Builder(type).setMemorySpace(b.ops.getI64IntegerAttr(1));
  View outer{b.argument(type), sizes};
  if (!isLocal)
    return views.push_back(outer);
  if (hasLayout) {
    AffineExpr place = b.ops.getAffineConstantExpr(b.choices.below(3));
    int64_t stride = 1;
    for (size_t axis : llvm::reverse(llvm::seq(sizes.size()))) {
      stride *= b.choices.between(1, 2);
      place = place + b.ops.getAffineDimExpr(axis) * stride;
      stride *= sizes[axis];
    }
    type =
        MemRefType::get(sizes, element, AffineMap::get(sizes.size(), 0, place));
  }
  Value local = b.choices.chance(50) ? Value(b.create<memref::AllocOp>(type))
                                     : b.create<memref::AllocaOp>(type);
  copy(outer, local);
  views.push_back({local, sizes});
  b.atScopeEnd(
      [this, inner = views.back(), outer] { copy(inner, outer.memref); });
}

bool BufferViews::access(const View &view) {
  bool isAffine = b.choices.chance(25);
  SmallVector<Value> indices;
  for (int64_t size : view.sizes)
    indices.push_back(b.choices.chance(50)
                          ? b.index(b.choices.below(size))
                          : b.bounded(b.ops.getIndexType(), size));
  if (b.choices.chance(50)) {
    b.define(isAffine
                 ? Value(b.create<affine::AffineLoadOp>(view.memref, indices))
                 : b.create<memref::LoadOp>(view.memref, indices));
    return true;
  }
  Value value = b.value(element);
  if (isAffine)
    b.create<affine::AffineStoreOp>(value, view.memref, indices);
  else
    b.create<memref::StoreOp>(value, view.memref, indices);
  return true;
}

bool BufferViews::slice() {
  View view = pick();
  SmallVector<OpFoldResult> offsets, sizes, strides;
  Sizes kept, keptInType;
  auto spell = [&](int64_t number) -> OpFoldResult {
    if (b.choices.chance(20))
      return b.index(number);
    return b.ops.getIndexAttr(number);
  };
  // The strides of the type say which unit dimensions are dropped. If they are
  // not all known, all must go.
  bool dropsAll = b.choices.chance(40);
  bool dropsSome = llvm::none_of(view.type().getStridesAndOffset().first,
                                 ShapedType::isDynamic) &&
                   b.choices.chance(30);
  for (int64_t extent : view.sizes) {
    int64_t stride = b.choices.pick({1, 1, 2, 3});
    int64_t size = b.choices.between(1, (extent - 1) / stride + 1);
    int64_t room = extent - (size - 1) * stride;
    offsets.push_back(b.choices.chance(25)
                          ? b.bounded(b.ops.getIndexType(), room)
                          : spell(b.choices.below(room)));
    sizes.push_back(spell(size));
    strides.push_back(dropsSome ? b.ops.getIndexAttr(stride) : spell(stride));
    bool isStatic = isa<Attribute>(sizes.back());
    if (size == 1 && isStatic &&
        (dropsAll || (dropsSome && b.choices.chance(50))))
      continue;
    kept.push_back(size);
    keptInType.push_back(isStatic ? size : ShapedType::kDynamic);
  }
  MemRefType type = memref::SubViewOp::inferRankReducedResultType(
      keptInType, view.type(), offsets, sizes, strides);
  Value part = keptIfValid(
      b.create<memref::SubViewOp>(type, view.memref, offsets, sizes, strides));
  return part && add(part, kept);
}

bool BufferViews::expand() {
  View view = pick();
  if (view.sizes.empty() || view.sizes.size() > 3 ||
      !view.type().hasStaticShape())
    return false;
  size_t split = b.choices.below(view.sizes.size());
  Sizes sizes = view.sizes;
  int64_t outer = std::gcd(sizes[split], b.choices.pick<int64_t>({2, 3, 1}));
  sizes[split] /= outer;
  sizes.insert(sizes.begin() + split, outer);
  return add(b.create<memref::ExpandShapeOp>(sizes, view.memref,
                                             joiningAt(sizes.size(), split)),
             sizes);
}

bool BufferViews::collapse() {
  View view = pick();
  if (view.sizes.size() < 2)
    return false;
  size_t first = b.choices.below(view.sizes.size() - 1);
  auto groups = joiningAt(view.sizes.size(), first);
  Sizes sizes = view.sizes;
  sizes[first] *= sizes[first + 1];
  sizes.erase(sizes.begin() + first + 1);
  return memref::CollapseShapeOp::isGuaranteedCollapsible(view.type(),
                                                          groups) &&
         add(b.create<memref::CollapseShapeOp>(view.memref, groups), sizes);
}

bool BufferViews::transpose() {
  View view = pick();
  if (view.sizes.size() < 2)
    return false;
  auto order = llvm::to_vector(llvm::seq<int64_t>(view.sizes.size()));
  std::swap(order.back(), order[b.choices.below(order.size() - 1)]);
  auto map =
      AffineMapAttr::get(AffineMap::getPermutationMap(order, b.context()));
  return add(b.create<memref::TransposeOp>(view.memref, map),
             Sizes(applyPermutation(view.sizes, order)));
}

/// Forgets the sizes, or the memory space.
bool BufferViews::convert() {
  View view = pick();
  MemRefType::Builder type(view.type());
  if (view.type().getMemorySpace())
    return add(b.create<memref::MemorySpaceCastOp>(
                   MemRefType(type.setMemorySpace({})), view.memref),
               view.sizes);
  Sizes unknown(view.sizes.size(), ShapedType::kDynamic);
  return add(
      b.create<memref::CastOp>(MemRefType(type.setShape(unknown)), view.memref),
      view.sizes);
}

bool BufferViews::reshape() {
  View view = pick();
  if (view.sizes.empty() || !view.type().getLayout().isIdentity())
    return false;
  Sizes sizes(llvm::reverse(view.sizes));
  Value shape = b.create<memref::AllocaOp>(MemRefType::get(
      {static_cast<int64_t>(sizes.size())}, b.ops.getIndexType()));
  Sizes inType;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    Value stored = b.index(size);
    b.create<memref::StoreOp>(stored, shape, b.index(axis));
    inType.push_back(b.choices.chance(40) ? ShapedType::kDynamic : size);
  }
  MemRefType type = MemRefType::Builder(view.type()).setShape(inType);
  return add(b.create<memref::ReshapeOp>(type, view.memref, shape), sizes);
}

/// Grows or shrinks a copy of a view.
bool BufferViews::reallocate() {
  View view = pick();
  if (view.sizes.size() != 1)
    return false;
  Value old = b.create<memref::AllocOp>(MemRefType::get(view.sizes, element));
  copy(view, old);
  int64_t size = b.choices.between(1, 8);
  Value given = b.choices.chance(50) ? b.index(size) : Value();
  auto type = MemRefType::get({given ? ShapedType::kDynamic : size}, element);
  return add(b.create<memref::ReallocOp>(type, old, given), {size});
}

/// Calls a function that accesses a view, and returns it.
bool BufferViews::passThrough() {
  View view = pick();
  b.beginFunction();
  View parameter{b.argument(view.type()), view.sizes};
  access(parameter);
  Operation *callee =
      b.endFunction(b.freshName("g"), /*isPublic=*/false, parameter.memref);
  SmallVector<Value> arguments =
      b.values(TypeRange(callee->getRegion(0).getArgumentTypes()).drop_front());
  arguments.insert(arguments.begin(), view.memref);
  ValueRange results = b.vocabulary.call(b, callee, arguments);
  b.defineAll(results.drop_front());
  return add(results.front(), view.sizes);
}

void BufferViews::enableViews() {
  b.enableSome({memberPiece("slice", 20, this, &BufferViews::slice),
                memberPiece("expand", 10, this, &BufferViews::expand),
                memberPiece("collapse", 10, this, &BufferViews::collapse),
                memberPiece("transpose", 4, this, &BufferViews::transpose),
                memberPiece("convert", 8, this, &BufferViews::convert),
                memberPiece("pass-through", 6, this, &BufferViews::passThrough),
                memberPiece("reshape", 6, this, &BufferViews::reshape),
                memberPiece("reallocate", 12, this, &BufferViews::reallocate)});
}

void BufferViews::finish() {
  b.enable({"access", 5, [this](ProgramBuilder &) { return access(pick()); }});
  b.fill(b.choices.between(2, 7));
  b.endFunction("f");
}

void programs::bufferViews(ProgramBuilder &b) {
  BufferViews program(b);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count)
    program.addBuffer(/*hasLayout=*/false);
  program.enableViews();
  program.finish();
}

void programs::bufferLayouts(ProgramBuilder &b) {
  BufferViews program(b);
  program.addBuffer(/*hasLayout=*/true);
  program.finish();
}
