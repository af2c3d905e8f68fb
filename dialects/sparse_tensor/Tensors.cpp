// The ops on whole sparse tensors, and those that show how they are stored.

#include "dialects/sparse_tensor/Dialect.h"
#include "dialects/sparse_tensor/Levels.h"
#include "oracles/translate/Shaped.h"

using namespace assay;
using namespace mlir;
namespace sparse = mlir::sparse_tensor;

static SparseLevels levelsOf(Translator &t, Value tensor) {
  return {t, tensor.getType(), t.view(tensor)};
}

namespace {
/// A buffer of rank 1 that is being filled.
struct GrowingBuffer {
  /// It has room for `factor` elements for each of the tensor's, and one more.
  GrowingBuffer(const SparseLevels &levels, Value result, int64_t factor)
      : t(levels.t), result(result), count(t.copy(t.i64(0))) {
    Scalar room = t.i64(factor);
    for (Scalar size : levels.sizes)
      room = room * t.smax(size, t.i64(1));
    view = View::allocate(t, core::BlockKind::Heap,
                          *t.info(result.getType()).element, room + 1, 16);
  }

  void push(ArrayRef<Scalar> element) const {
    view.store(count, element);
    t.assign(count, count + 1);
  }
  void pushIndex(Scalar index) const {
    unsigned width = view.element->parts[0].width;
    Scalar narrow = t.zext(index, width);
    t.undefinedIf(t.ne(t.zext(narrow, 64), index),
                  "a position or a coordinate does not fit its width");
    push(narrow);
  }
  void bind() const { t.bind(result, withSizes(view, t.copy(count))); }

  Translator &t;
  Value result;
  Scalar count;
  View view;
};
} // namespace

static void translatePositions(Translator &t, sparse::ToPositionsOp op) {
  SparseLevels levels = levelsOf(t, op.getTensor());
  GrowingBuffer positions(levels, op, 2);
  Scalar entries = t.copy(t.i64(0)), start = t.copy(t.i64(0));
  // A loose level has both ends of each segment.
  bool isLoose =
      sparse::isLooseCompressedLT(levels.type.getLvlType(op.getLevel()));
  if (!isLoose)
    positions.pushIndex(entries);
  levels.walk({.onCoordinate =
                   [&](View::Indices at) {
                     if (at.size() == op.getLevel() + 1)
                       t.assign(entries, entries + 1);
                   },
               .onSegmentEnd =
                   [&](unsigned level) {
                     if (level != op.getLevel())
                       return;
                     if (isLoose)
                       positions.pushIndex(start);
                     positions.pushIndex(entries);
                     t.assign(start, entries);
                   }});
  positions.bind();
}

/// Those of the levels from `first` to before `end`, entry by entry.
static void bindCoordinates(const SparseLevels &levels, Value result,
                            uint64_t first, uint64_t end) {
  GrowingBuffer coordinates(levels, result, static_cast<int64_t>(end - first));
  levels.walk({.onCoordinate = [&](View::Indices at) {
    if (at.size() > first && at.size() <= end)
      coordinates.pushIndex(at.back());
  }});
  coordinates.bind();
}

/// Takes in what was written to the buffers of the tensor's values.
static void translateSparseLoad(Translator &t, sparse::LoadOp op) {
  SparseLevels levels = levelsOf(t, op.getTensor());
  View result = levels.dense.clone(core::BlockKind::Value);
  for (Operation *user : op.getTensor().getUsers()) {
    if (!isa<sparse::ToValuesOp>(user) || !t.hasBoundResults(user))
      continue;
    View values = t.view(user->getResult(0));
    Scalar next = t.copy(t.i64(0));
    levels.walk({.onValue = [&](View::Indices at) {
      Scalars old = loadParts(levels.at(at), *result.element),
              now = values.load(next);
      Scalar differs = t.boolean(false);
      for (auto [before, after] : llvm::zip(old, now))
        differs = differs | t.select(t.isDefinite(before) & t.isDefinite(after),
                                     t.ne(before, after), t.boolean(true));
      t.ifThen(differs, [&] {
        noteSparseEntry(t, *result.element, now);
        result.store(levels.dimensionsOf(at), now);
      });
      t.assign(next, next + 1);
    }});
  }
  t.bind(op, result);
}

static void addSparseStorage(SemanticsTable &table) {
  table.op<sparse::ToPositionsOp>(translatePositions);
  table.op<sparse::ToCoordinatesOp>(
      [](Translator &t, sparse::ToCoordinatesOp op) {
        bindCoordinates(levelsOf(t, op.getTensor()), op, op.getLevel(),
                        op.getLevel() + 1);
      });
  table.op<sparse::ToCoordinatesBufferOp>(
      [](Translator &t, sparse::ToCoordinatesBufferOp op) {
        SparseLevels levels = levelsOf(t, op.getTensor());
        bindCoordinates(levels, op, levels.type.getAoSCOOStart(),
                        levels.sizes.size());
      });
  table.op<sparse::ToValuesOp>([](Translator &t, sparse::ToValuesOp op) {
    SparseLevels levels = levelsOf(t, op.getTensor());
    GrowingBuffer values(levels, op, 1);
    levels.walk({.onValue = [&](View::Indices at) {
      values.push(loadParts(levels.at(at), *levels.dense.element));
    }});
    values.bind();
  });
  table.op<sparse::NumberOfEntriesOp>(
      [](Translator &t, sparse::NumberOfEntriesOp op) {
        Scalar count = t.copy(t.i64(0));
        levelsOf(t, op.getTensor()).walk({.onValue = [&](View::Indices) {
          t.assign(count, count + 1);
        }});
        t.bind(op, count);
      });
  table.op<sparse::LoadOp>(translateSparseLoad);
}

static void translateSparseConvert(Translator &t, sparse::ConvertOp op) {
  View source = t.view(op.getSource());
  View result = newTensor(t, op.getType(), source.sizes);
  // Both formats must suit the sizes.
  for (Type type : {Type(op.getSource().getType()), Type(op.getType())})
    if (sparse::getSparseTensorEncoding(type))
      std::ignore = SparseLevels(t, type, source);
  t.loopNest(source.sizes, [&](View::Indices at) {
    Scalars element = source.load(at);
    // -0.0 may be stored, or left out.
    for (auto [number, part] : llvm::zip(element, source.element->parts))
      if (part.format != core::Format::Integer && t.module.isStrict())
        number =
            t.applyFloat(core::Op::FNeg, {part.format, core::NoSignedZeros},
                         t.applyFloat(core::Op::FNeg, {part.format}, number));
    if (element[0].width != result.element->parts[0].width)
      return t.unsupported("a sparse conversion of the elements");
    result.store(at, element);
  });
  t.bind(op, result);
}

/// The levels stay, under other dimensions.
static void translateReinterpretMap(Translator &t,
                                    sparse::ReinterpretMapOp op) {
  SparseLevels from = levelsOf(t, op.getSource());
  AffineMap toDimensions = levelsToDimensions(
      sparse::getSparseTensorType(op.getDest()).getDimToLvl());
  Scalars last;
  for (Scalar size : from.sizes)
    last.push_back(size - 1);
  Scalars sizes = applySparseMap(t, toDimensions, last);
  for (Scalar &size : sizes)
    size = size + 1;
  View result = newTensor(t, op.getType(), sizes);
  t.loopNest(from.sizes, [&](View::Indices at) {
    result.store(applySparseMap(t, toDimensions, at),
                 loadParts(from.at(at), *result.element));
  });
  t.bind(op, result);
}

static void translateForeach(Translator &t, sparse::ForeachOp op) {
  // Of a sparse constant, it visits only the entries that are written.
  SparseElementsAttr entries;
  if (op.getOrder() || matchPattern(op.getTensor(), m_Constant(&entries)))
    return t.unsupported("this form of sparse_tensor.foreach");
  SparseLevels levels = levelsOf(t, op.getTensor());
  Scalars carried = t.copy(t.take(op.getInitArgs()));
  levels.walk({.onValue = [&](View::Indices at) {
    Scalars arguments = levels.dimensionsOf(at);
    arguments.append(loadParts(levels.at(at), *levels.dense.element));
    arguments.append(carried);
    t.assign(carried,
             t.runRegion(op.getRegion(), arguments, op.getResultTypes()));
  }});
  t.bindAll(op.getResults(), carried);
}

static void translateExpand(Translator &t, sparse::ExpandOp op) {
  Scalar size = levelsOf(t, op.getTensor()).sizes.back();
  for (Value buffer : op->getResults().drop_back()) {
    View view = View::allocate(t, core::BlockKind::Heap,
                               *t.info(buffer.getType()).element, size, 16);
    if (buffer != op.getAdded())
      t.fillBytes(view.first(), t.sizeOf(view.block), t.constant(8, 0));
    t.bind(buffer, view);
  }
  t.bind(op.getCount(), t.i64(0));
}

/// Moves the entries of an expanded row into the tensor.
static void translateCompress(Translator &t, sparse::CompressOp op) {
  SparseLevels levels(t, op.getType(), t.takeView(op.getTensorMutable()));
  View values = t.view(op.getValues()), filled = t.view(op.getFilled());
  t.loop(t.scalar(op.getCount()), [&](Scalar index) {
    Scalars at = t.parts(op.getLvlCoords());
    at.push_back(t.view(op.getAdded()).load(index)[0]);
    Scalars element = values.load(at.back());
    noteSparseEntry(t, *values.element, element);
    levels.dense.store(levels.dimensionsOf(at), element);
    for (const View &buffer : {values, filled})
      t.fillBytes(buffer.at(at.back()),
                  t.i64(static_cast<int64_t>(buffer.element->elementBytes())),
                  t.constant(8, 0));
  });
  t.bind(op, levels.dense);
}

void assay::addSparseTensors(SemanticsTable &table) {
  table.sparseEncodings.push_back([](Attribute encoding) {
    return isa<sparse::SparseTensorEncodingAttr>(encoding);
  });
  addSparseStorage(table);
  table.op<sparse::ConvertOp>(translateSparseConvert);
  table.op<sparse::ReinterpretMapOp>(translateReinterpretMap);
  table.op<sparse::ReorderCOOOp>([](Translator &t, sparse::ReorderCOOOp op) {
    t.bind(op, t.takeView(op.getInputCooMutable()));
  });
  table.op<sparse::ConcatenateOp>([](Translator &t, sparse::ConcatenateOp op) {
    SmallVector<View, 2> parts;
    for (Value input : op.getInputs())
      parts.push_back(t.view(input));
    t.bind(op, concatenate(t, op.getType(), parts, op.getDimension()));
  });
  table.op<sparse::LvlOp>([](Translator &t, sparse::LvlOp op) {
    SparseLevels levels = levelsOf(t, op.getSource());
    t.bind(op, withSizes(levels.dense, levels.sizes)
                   .sizeAlong(t.scalar(op.getIndex())));
  });
  table.op<sparse::CrdTranslateOp>([](Translator &t,
                                      sparse::CrdTranslateOp op) {
    bool toLevels = op.getDirection() == sparse::CrdTransDirectionKind::dim2lvl;
    t.bindAll(op.getResults(),
              applySparseMap(
                  t,
                  toLevels ? op.getEncoder().getDimToLvl()
                           : levelsToDimensions(op.getEncoder().getDimToLvl()),
                  t.parts(op.getInCrds())));
  });
  table.op<sparse::ForeachOp>(translateForeach);
  table.yield("sparse_tensor.yield");
  table.op<sparse::ExpandOp>(translateExpand);
  table.op<sparse::CompressOp>(translateCompress);
}
