// The vector ops that make vectors and masks, or move lanes about.

#include "dialects/arith/semantics/Arith.h"
#include "dialects/vector/semantics/Lanes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

static void translateBroadcast(Translator &t, vector::BroadcastOp op) {
  Lanes source(t, op.getSource());
  bindLanes(t, op, [&](LanePosition position) {
    SmallVector<int64_t> from(position.take_back(source.shape.size()));
    for (auto [index, size] : llvm::zip(from, source.shape))
      index %= size;
    return source[from];
  });
}

static void translateShuffle(Translator &t, vector::ShuffleOp op) {
  Scalars both = t.parts(op->getOperands()), result;
  size_t rowSize = op.getType().getNumElements() / op.getMask().size();
  for (int64_t row : op.getMask())
    if (row < 0)
      result.append(rowSize, t.poison(both[0].width));
    else
      llvm::append_range(result, ArrayRef(both).slice(row * rowSize, rowSize));
  t.bind(op, result);
}

namespace {
/// The position of vector.extract or vector.insert.
struct RowChoice {
  RowChoice(Translator &t, ArrayRef<int64_t> staticPosition,
            ValueRange dynamicPosition, ArrayRef<int64_t> shape)
      : row(t.i64(0)), isOutside(t.boolean(false)) {
    for (auto [index, size] :
         llvm::zip(t.sizes(staticPosition, dynamicPosition), shape)) {
      // "The result is undefined" may mean that the behaviour is.
      if (t.module.isStrict() && !t.constantOf(index))
        t.require(Op::ULt, index, t.i64(size), "index out of bounds");
      row = row * size + index;
      isOutside = isOutside | t.ule(t.i64(size), index);
      rowCount *= size;
    }
  }

  /// Among the `rowCount` rows that the leading dimensions make.
  Scalar row;
  Scalar isOutside;
  int64_t rowCount = 1;
};
} // namespace

static void translateExtract(Translator &t, vector::ExtractOp op) {
  Lanes source(t, op.getSource());
  RowChoice choice(t, op.getStaticPosition(), op.getDynamicPosition(),
                   source.shape);
  size_t rowSize = source.values.size() / choice.rowCount;
  Scalars result(ArrayRef(source.values).take_front(rowSize));
  for (int64_t row = 1; row < choice.rowCount; ++row) {
    Scalar isChosen = t.eq(choice.row, t.i64(row));
    for (auto [lane, value] : llvm::enumerate(result))
      value = t.select(isChosen, source.values[row * rowSize + lane], value);
  }
  for (Scalar &value : result)
    value = t.poisonIf(choice.isOutside, value);
  t.bind(op, result);
}

static void translateInsert(Translator &t, vector::InsertOp op) {
  Lanes result(t, op.getDest());
  Scalars inserted = t.parts(op.getValueToStore());
  RowChoice choice(t, op.getStaticPosition(), op.getDynamicPosition(),
                   result.shape);
  Scalar *lane = result.values.begin();
  for (int64_t row = 0; row < choice.rowCount; ++row) {
    Scalar isChosen = t.eq(choice.row, t.i64(row));
    for (Scalar value : inserted) {
      *lane = t.poisonIf(choice.isOutside, t.select(isChosen, value, *lane));
      ++lane;
    }
  }
  t.bind(op, result.values);
}

/// `offsets`, with `position` added to those from `firstDim` on. The verifier
/// admits no stride but 1.
static SmallVector<int64_t> shiftedBy(ArrayAttr offsets, LanePosition position,
                                      size_t firstDim) {
  SmallVector<int64_t> shifted(firstDim, 0);
  llvm::append_range(shifted, position);
  for (auto [index, offset] :
       llvm::zip(shifted, offsets.getAsRange<IntegerAttr>()))
    index += offset.getInt();
  return shifted;
}

static void translateExtractStrided(Translator &t,
                                    vector::ExtractStridedSliceOp op) {
  Lanes source(t, op.getSource());
  bindLanes(t, op, [&](LanePosition position) {
    return source[shiftedBy(op.getOffsets(), position, 0)];
  });
}

static void translateInsertStrided(Translator &t,
                                   vector::InsertStridedSliceOp op) {
  Lanes slice(t, op.getValueToStore()), result(t, op.getDest());
  size_t firstDim = result.shape.size() - slice.shape.size();
  forEachLane(slice.shape, [&](LanePosition position) {
    result[shiftedBy(op.getOffsets(), position, firstDim)] = slice[position];
  });
  t.bind(op, result.values);
}

static void translateTranspose(Translator &t, vector::TransposeOp op) {
  Lanes source(t, op.getVector());
  SmallVector<int64_t> from(source.shape.size());
  bindLanes(t, op, [&](LanePosition position) {
    for (auto [dim, index] : llvm::zip(op.getPermutation(), position))
      from[dim] = index;
    return source[from];
  });
}

static void translateInterleave(Translator &t, vector::InterleaveOp op) {
  Scalars result;
  for (auto [even, odd] : llvm::zip(t.parts(op.getLhs()), t.parts(op.getRhs())))
    result.append({even, odd});
  t.bind(op, result);
}

static void translateDeinterleave(Translator &t, vector::DeinterleaveOp op) {
  Scalars halves[2];
  for (auto [lane, value] : llvm::enumerate(t.parts(op.getSource())))
    halves[lane % 2].push_back(value);
  t.bind(op.getRes1(), halves[0]);
  t.bind(op.getRes2(), halves[1]);
}

static void translateVectorBitCast(Translator &t, vector::BitCastOp op) {
  t.bind(op, regroupBits(t.parts(op.getSource()), t.widthOf(op.getType())));
}

static void bindBoxMask(Translator &t, Value mask, ArrayRef<Scalar> bounds) {
  bindLanes(t, mask, [&](LanePosition position) {
    Scalar isSet = t.boolean(true);
    // A mask of rank 0 has one bound too.
    for (auto [dim, bound] : llvm::enumerate(bounds))
      isSet = isSet & t.slt(t.i64(position.empty() ? 0 : position[dim]), bound);
    return isSet;
  });
}

static void translateCreateMask(Translator &t, vector::CreateMaskOp op) {
  Scalars bounds = t.parts(op.getOperands());
  if (t.module.interface.assumesSizesFitVectors && !t.module.isStrict())
    for (auto [bound, size] : llvm::zip(bounds, op.getType().getShape())) {
      if (t.constantOf(bound))
        continue;
      t.module.assume("dynamic sizes are at most the given vector sizes");
      t.excludeIf(t.slt(t.i64(size), bound),
                  "a dynamic size exceeds the given vector size");
    }
  bindBoxMask(t, op, bounds);
}

/// The place of `piece` in `whole`, at the position of vector.scalable.extract
/// or vector.scalable.insert. One that does not fit is undefined.
static MutableArrayRef<Scalar> pieceOf(Translator &t, Scalars &whole,
                                       uint64_t position, Type piece) {
  size_t count = t.info(piece).parts.size();
  bool fits = count <= whole.size() && position <= whole.size() - count;
  t.undefinedIf(t.boolean(!fits), "index out of bounds");
  return MutableArrayRef(whole).slice(fits ? position : 0,
                                      std::min(count, whole.size()));
}

/// Only a copy of the program with a fixed scale gets this far.
static void addScalableOps(SemanticsTable &table) {
  for (StringRef name : {"vector.vscale", "llvm.intr.vscale"})
    table.op(name, [](Translator &t, Operation *) { t.unsupported("vscale"); });
  table.op<vector::ScalableExtractOp>(
      [](Translator &t, vector::ScalableExtractOp op) {
        Scalars whole = t.parts(op.getSource());
        t.bind(op, pieceOf(t, whole, op.getPos(), op.getType()));
      });
  table.op<vector::ScalableInsertOp>([](Translator &t,
                                        vector::ScalableInsertOp op) {
    Scalars whole = t.parts(op.getDest());
    Value piece = op.getValueToStore();
    for (auto [lane, value] : llvm::zip(
             pieceOf(t, whole, op.getPos(), piece.getType()), t.parts(piece)))
      lane = value;
    t.bind(op, whole);
  });
}

/// The op inside finds the mask by itself.
static void translateMask(Translator &t, vector::MaskOp op) {
  Scalars results = t.runRegion(op.getMaskRegion(), {}, op.getResultTypes());
  if (Value passthru = op.getPassthru())
    for (auto [result, isSet, other] :
         llvm::zip(results, t.parts(op.getMask()), t.parts(passthru)))
      result = t.select(isSet, result, other);
  t.bindAll(op.getResults(), results);
}

void addVectorSemantics(SemanticsTable &table) {
  addLaneOp(table, translateBroadcast);
  addLaneOp(table, translateShuffle);
  addLaneOp(table, translateExtract);
  addLaneOp(table, translateInsert);
  addLaneOp(table, translateExtractStrided);
  addLaneOp(table, translateInsertStrided);
  addLaneOp(table, translateTranspose);
  addLaneOp(table, translateInterleave);
  addLaneOp(table, translateDeinterleave);
  addLaneOp(table, translateVectorBitCast);
  addLaneOp(table, translateMask);
  table.yield("vector.yield");
  for (StringRef name :
       {"vector.shape_cast", "vector.from_elements", "vector.to_elements"})
    table.op(name, [](Translator &t, Operation *op) {
      t.bindAll(op->getResults(), t.parts(op->getOperands()));
    });
  table.op<vector::StepOp>([](Translator &t, vector::StepOp op) {
    bindLanes(t, op, [&](LanePosition position) { return t.i64(position[0]); });
  });
  addScalableOps(table);
  table.op<vector::CreateMaskOp>(translateCreateMask);
  table.op<vector::ConstantMaskOp>(
      [](Translator &t, vector::ConstantMaskOp op) {
        bindBoxMask(t, op, t.sizes(op.getMaskDimSizes(), {}));
      });
}

} // namespace assay
