// The ops on the buffers and the sizes that sparse tensors are lowered to.

#include "dialects/sparse_tensor/Dialect.h"
#include "oracles/translate/ParallelOrder.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace assay {

using core::Op;
namespace sparse = mlir::sparse_tensor;

// A storage specifier has three parts for each level, in the order of
// StorageSpecifierKind, and then the number of values.
static constexpr size_t specifierPartsOfLevel = 3;

template <typename OpT>
static size_t specifierPartOf(OpT op) {
  sparse::SparseTensorEncodingAttr encoding =
      op.getSpecifier().getType().getEncoding();
  sparse::StorageSpecifierKind kind = op.getSpecifierKind();
  if (kind == sparse::StorageSpecifierKind::ValMemSize)
    return specifierPartsOfLevel * encoding.getLvlRank();
  uint64_t level = op.getLevel().value_or(0);
  // The levels of a list of coordinates share one buffer.
  if (kind == sparse::StorageSpecifierKind::CrdMemSize)
    level = std::min(level, encoding.getAoSCOOStart());
  return specifierPartsOfLevel * level + static_cast<size_t>(kind);
}

static void addStorageSpecifiers(SemanticsTable &table) {
  table.type("sparse_tensor.storage_specifier",
             [](ModuleTranslator &, Type type) -> std::optional<TypeInfo> {
               auto encoding =
                   cast<sparse::StorageSpecifierType>(type).getEncoding();
               if (encoding.isSlice())
                 return std::nullopt;
               return TypeInfo::handle(SmallVector<unsigned>(
                   specifierPartsOfLevel * encoding.getLvlRank() + 1, 64));
             });
  table.op<sparse::StorageSpecifierInitOp>(
      [](Translator &t, sparse::StorageSpecifierInitOp op) {
        Scalars parts(t.info(op.getType()).parts.size(), t.i64(0));
        for (size_t part = 0; part + 1 < parts.size();
             part += specifierPartsOfLevel)
          parts[part] = t.poison(64);
        t.bind(op, op.getSource() ? t.parts(op.getSource()) : parts);
      });
  table.op<sparse::GetStorageSpecifierOp>(
      [](Translator &t, sparse::GetStorageSpecifierOp op) {
        t.bind(op, t.parts(op.getSpecifier())[specifierPartOf(op)]);
      });
  table.op<sparse::SetStorageSpecifierOp>(
      [](Translator &t, sparse::SetStorageSpecifierOp op) {
        Scalars parts = t.parts(op.getSpecifier());
        parts[specifierPartOf(op)] = t.scalar(op.getValue());
        t.bind(op, parts);
      });
}

static void translatePushBack(Translator &t, sparse::PushBackOp op) {
  const TypeInfo &type = t.info(op.getInBuffer().getType());
  Scalar size = t.scalar(op.getCurSize()),
         count = op.getN() ? t.scalar(op.getN()) : t.i64(1);
  View old = t.view(op.getInBuffer());
  Scalars parts = t.copy(old.toParts(type));
  if (!op.getInbounds())
    t.ifThen(t.ult(old.sizes[0], size + count), [&] {
      // It doubles until it is large enough, which nothing empty ever is.
      t.require(Op::SLt, t.i64(0), old.sizes[0], "an empty buffer cannot grow");
      View grown = View::allocate(t, core::BlockKind::Heap, *type.element,
                                  (size + count) * 2, 16);
      grown.slice(t.i64(0), old.sizes, t.i64(1)).copyFrom(old);
      t.perform(Op::Free, old.block);
      t.assign(parts, grown.toParts(type));
    });
  View buffer = View::fromParts(type, parts);
  t.loop(count, [&](Scalar index) {
    buffer.store(size + index, t.parts(op.getValue()));
  });
  t.bind(op.getOutBuffer(), buffer);
  t.bind(op.getNewSize(), size + count);
}

/// An insertion sort, of rows whose first columns are unsigned keys.
static void translateSparseSort(Translator &t, sparse::SortOp op) {
  AffineMap keys = op.getPermMap();
  int64_t columns =
      keys.getNumResults() + (op.getNy() ? op.getNy()->getSExtValue() : 0);
  View rows = t.view(op.getXy());
  auto exchange = [&](const View &buffer, Scalar one, Scalar other) {
    Scalars first = buffer.load(one), second = buffer.load(other);
    buffer.store(one, second);
    buffer.store(other, first);
  };
  auto isBefore = [&](Scalar row, Scalar other) {
    Scalar isLess = t.boolean(false), isEqual = t.boolean(true);
    for (unsigned key = 0; key < keys.getNumResults(); ++key) {
      Scalar a = rows.load(row * columns + keys.getDimPosition(key))[0],
             b = rows.load(other * columns + keys.getDimPosition(key))[0];
      isLess = isLess | (isEqual & t.ult(a, b));
      isEqual = isEqual & t.eq(a, b);
    }
    if (op.getAlgorithm() != sparse::SparseTensorSortKind::InsertionSortStable)
      t.ifThen(isEqual, [&] { leaveOrderOpen(t, "equal keys in a sort"); });
    return isLess;
  };
  t.loop(t.scalar(op.getN()), [&](Scalar sorted) {
    t.loop(sorted, [&](Scalar back) {
      Scalar row = sorted - back;
      t.ifThen(isBefore(row, row - 1), [&] {
        for (int64_t column = 0; column < columns; ++column)
          exchange(rows, row * columns + column, (row - 1) * columns + column);
        for (Value buffer : op.getYs())
          exchange(t.view(buffer), row, row - 1);
      });
    });
  });
}

void addSparseBuffers(SemanticsTable &table) {
  addStorageSpecifiers(table);
  table.op<sparse::PushBackOp>(translatePushBack);
  table.op<sparse::SortOp>(translateSparseSort);
}

} // namespace assay
