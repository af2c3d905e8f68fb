// The ops of the memref dialect that make and inspect views.

#include "dialects/memref/Dialect.h"
#include "oracles/translate/Shaped.h"
#include "oracles/translate/values/Layouts.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

/// The dimensions of size 1 that a rank-reducing subview leaves out. The
/// strides in the result's type tell them apart, where they can.
static llvm::SmallBitVector
findDroppedDimensions(Translator &t, const View &slice, memref::SubViewOp op) {
  const TypeInfo &result = t.info(op.getType());
  ArrayRef<int64_t> sizes = op.getStaticSizes();
  ArrayRef<Part> strides =
      ArrayRef(result.parts).take_back(result.shape.size());
  llvm::SmallBitVector dropped(sizes.size());
  auto match = [&](auto &self, size_t dim, size_t kept,
                   bool usesStrides) -> bool {
    if (dim == sizes.size())
      return kept == result.shape.size();
    if (kept < result.shape.size() && sizes[dim] == result.shape[kept] &&
        (!usesStrides || sizes[dim] != 1 ||
         t.knownInt(slice.strides[dim]) == strides[kept].fixed) &&
        self(self, dim + 1, kept + 1, usesStrides))
      return true;
    if (sizes[dim] != 1 || dim - kept >= sizes.size() - result.shape.size() ||
        !self(self, dim + 1, kept, usesStrides))
      return false;
    dropped.set(dim);
    return true;
  };
  if (!match(match, 0, 0, true))
    match(match, 0, 0, false);
  return dropped;
}

static void translateSubView(Translator &t, memref::SubViewOp op) {
  View slice = sliceOf(t, t.view(op.getSource()), op);
  t.bind(op, slice.dropDimensions(findDroppedDimensions(t, slice, op)));
}

/// For an op that shows where the elements of `memref` lie.
static View stridedViewOf(Translator &t, Value memref) {
  if (lacksStrides(memref.getType()))
    t.unsupported("this use of a layout without strides");
  return t.view(memref);
}

static void translateMemRefCast(Translator &t, memref::CastOp op) {
  View view = stridedViewOf(t, op.getSource());
  const TypeInfo &type = t.info(op.getType());
  if (type.isUnranked)
    return t.bind(op, view);
  size_t rank = type.shape.size();
  if (view.dynamicRank) {
    t.require(core::Op::Eq, view.dynamicRank, t.i64(rank),
              "cast to another rank");
    view.sizes.resize(rank, t.i64(1));
    view.strides.resize(rank, t.i64(1));
    view.dynamicRank = {};
  }
  // A layout that does not matter may differ in a target.
  auto requireIf = [&](Scalar matters, Scalar actual,
                       std::optional<int64_t> fixed) {
    if (fixed)
      t.ifThen(t.module.isStrict() ? t.boolean(true) : matters, [&] {
        t.require(core::Op::Eq, actual, t.i64(*fixed),
                  "cast to another layout");
      });
  };
  Scalar hasElements = ~t.isZero(view.elementCount());
  requireIf(hasElements, view.offset, type.parts[2].fixed);
  for (size_t dim = 0; dim < rank; ++dim)
    requireIf(hasElements & t.slt(t.i64(1), view.sizes[dim]), view.strides[dim],
              type.parts[3 + rank + dim].fixed);
  t.bind(op, view);
}

static void translateMemRefExpand(Translator &t, memref::ExpandShapeOp op) {
  View source = t.view(op.getSrc()), view = source;
  view.sizes = t.sizes(op.getStaticOutputShape(), op.getOutputShape());
  view.strides.assign(view.sizes.size(), t.i64(1));
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    Scalar count = t.i64(1);
    for (int64_t member : llvm::reverse(group)) {
      Scalar size = view.sizes[member];
      t.require(core::Op::SLe, t.i64(0), size, "negative size");
      t.undefinedIf(t.apply(core::Op::SMulOverflows, count, size),
                    "mismatched shapes");
      view.strides[member] = source.strides[dim] * count;
      count = count * size;
    }
    t.require(core::Op::Eq, count, source.sizes[dim], "mismatched shapes");
  }
  t.bind(op, view);
}

static void translateMemRefCollapse(Translator &t, memref::CollapseShapeOp op) {
  View source = t.view(op.getSrc()), view = source;
  view.sizes.clear();
  view.strides.clear();
  Scalar hasElements = ~t.isZero(source.elementCount());
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    // A dimension of size 1 may have any stride.
    Scalar count = t.i64(1), stride = source.strides[group.back()];
    for (int64_t member : llvm::reverse(group)) {
      Scalar size = source.sizes[member], own = source.strides[member];
      Scalar isWide = t.ne(size, t.i64(1));
      stride =
          t.select(t.select(t.eq(count, t.i64(1)), isWide, t.boolean(false)),
                   own, stride);
      if (member != group.back())
        t.ifThen(hasElements & isWide, [&] {
          t.require(core::Op::Eq, own, stride * count,
                    "collapse of dimensions that are not contiguous");
        });
      count = count * size;
    }
    view.sizes.push_back(count);
    view.strides.push_back(stride);
  }
  t.bind(op, view);
}

static void translateMemRefReshape(Translator &t, memref::ReshapeOp op) {
  View source = t.view(op.getSource()), shape = t.view(op.getShape());
  const TypeInfo &type = t.info(op.getType());
  Scalars sizes = sizesIn(t, shape, type.shape.size());
  for (Scalar size : sizes)
    t.require(core::Op::ULe, size, t.i64(INT32_MAX), "mismatched shapes");
  View view = View::dense(source.first(), *source.element, sizes);
  if (type.isUnranked)
    view.dynamicRank = shape.sizes[0];
  t.require(core::Op::Eq, view.elementCount(), source.elementCount(),
            "mismatched shapes");
  t.bind(op, view);
}

static void translateByteView(Translator &t, memref::ViewOp op) {
  const TypeInfo &type = t.info(op.getType());
  const TypeInfo &element = *type.element;
  if (element.isBuffer() || mayBePadded(element))
    return t.unsupported(
        "a view of bytes as elements whose layout is not fixed");
  Scalars sizes = t.sizes(type.shape, op.getSizes());
  for (Scalar size : sizes)
    t.require(core::Op::SLe, t.i64(0), size, "negative size");
  View view =
      View::dense(t.view(op.getSource()).first() + t.scalar(op.getByteShift()),
                  element, sizes);
  // Once lowered, each access promises the alignment of its type.
  if (t.module.isStrict()) {
    uint64_t alignment =
        isa<VectorType>(element.type)
            ? element.elementBytes()
            : std::min<uint64_t>(core::elementBytes(t.widthOf(op.getType())),
                                 16);
    t.require(core::Op::Eq, view.base & (alignment - 1), t.i64(0),
              "a view's elements are misaligned");
  }
  t.bind(op, view);
}

static void addMemRefQueries(SemanticsTable &table) {
  table.op<memref::DimOp>([](Translator &t, memref::DimOp op) {
    t.bind(op, t.view(op.getSource()).sizeAlong(t.scalar(op.getIndex())));
  });
  table.op<memref::RankOp>([](Translator &t, memref::RankOp op) {
    t.bind(op, t.view(op.getMemref()).actualRank());
  });
  table.op("memref.extract_strided_metadata", [](Translator &t, Operation *op) {
    View view = stridedViewOf(t, op->getOperand(0));
    Scalars parts = {view.block, view.base, t.i64(0), view.offset};
    parts.append(view.sizes);
    parts.append(view.strides);
    t.bindAll(op->getResults(), parts);
  });
  table.op("memref.extract_aligned_pointer_as_index",
           [](Translator &t, Operation *op) {
             View view = stridedViewOf(t, op->getOperand(0));
             t.module.takeAddress();
             t.bind(op->getResult(0), t.address({view.block, view.base}));
           });
}

void assay::addMemRefViewSemantics(SemanticsTable &table) {
  addMemRefQueries(table);
  table.op<memref::SubViewOp>(translateSubView);
  table.op<memref::CastOp>(translateMemRefCast);
  table.op<memref::ExpandShapeOp>(translateMemRefExpand);
  table.op<memref::CollapseShapeOp>(translateMemRefCollapse);
  table.op<memref::ReshapeOp>(translateMemRefReshape);
  table.op<memref::ReinterpretCastOp>(
      [](Translator &t, memref::ReinterpretCastOp op) {
        View view = stridedViewOf(t, op.getSource());
        if (lacksStrides(op.getType()))
          return t.unsupported("a cast to a layout without strides");
        view.offset = t.index(op.getMixedOffsets()[0]);
        view.sizes = t.indices(op.getMixedSizes());
        view.strides = t.indices(op.getMixedStrides());
        view.dynamicRank = {};
        if (t.module.isStrict())
          for (Scalar size : view.sizes)
            t.require(core::Op::SLe, t.i64(0), size, "negative size");
        t.bind(op, view);
      });
  table.op<memref::ViewOp>(translateByteView);
  table.op<memref::TransposeOp>([](Translator &t, memref::TransposeOp op) {
    View source = stridedViewOf(t, op.getIn()), view = source;
    for (unsigned dim = 0; dim < source.rank(); ++dim) {
      unsigned from = op.getPermutation().getDimPosition(dim);
      view.sizes[dim] = source.sizes[from];
      view.strides[dim] = source.strides[from];
    }
    t.bind(op, view);
  });
  table.forward("memref.memory_space_cast");
}
