// The vector ops that make vectors, or move lanes about.

#include "dialects/arith/semantics/Integers.h"
#include "dialects/vector/Dialect.h"
#include "oracles/translate/Lanes.h"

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

void addVectorShuffles(SemanticsTable &table) {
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

  for (StringRef name :
       {"vector.shape_cast", "vector.from_elements", "vector.to_elements"})
    table.forward(name);
  table.op<vector::StepOp>([](Translator &t, vector::StepOp op) {
    bindLanes(t, op, [&](LanePosition position) { return t.i64(position[0]); });
  });
}

} // namespace assay
