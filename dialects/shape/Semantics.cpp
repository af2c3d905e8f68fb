// The shape dialect. A shape is a tensor of extents, a size an index, and a
// witness a bit. What would give an error value is undefined in a source, and a
// constraint that fails is a failed assertion.

#include "dialects/shape/Dialect.h"
#include "oracles/translate/Shaped.h"
#include "oracles/translate/outside/Endings.h"

#include "mlir/Dialect/Shape/IR/Shape.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// The extents of a `!shape.shape` or of a tensor. Those of the first lie in a
/// block that never changes or ends.
struct Extents {
  Extents(Translator &t, Value value)
      : t(t), view(isa<TensorType>(value.getType())
                       ? t.view(value)
                       : View::dense({t.parts(value)[0], t.i64(0)},
                                     t.info(IndexType::get(value.getContext())),
                                     t.parts(value)[1])) {}

  Scalar rank() const { return view.sizes[0]; }
  Scalar operator[](Scalar dim) const { return view.load(dim)[0]; }
  /// Counted from the right. Beyond the rank, it is 1.
  Scalar fromEnd(Scalar distance) const {
    Scalar extent = t.copy(t.i64(1));
    t.ifThen(t.slt(distance, rank()),
             [&] { t.assign(extent, (*this)[rank() - 1 - distance]); });
    return extent;
  }

  Translator &t;
  View view;
};
} // namespace

/// Passes may move a pure op ahead of the constraint that guards it.
static void requireValid(Translator &t, Scalar isValid, const char *reason) {
  if (!t.module.isTarget())
    t.undefinedIf(~isValid, reason);
}

static void bindShape(Translator &t, Value result, Scalar rank,
                      function_ref<Scalar(Scalar)> extentAt) {
  View view = View::allocate(t, core::BlockKind::Value,
                             t.info(IndexType::get(result.getContext())), rank);
  t.loop(rank, [&](Scalar dim) { view.store(dim, extentAt(dim)); });
  if (isa<TensorType>(result.getType()))
    t.bind(result, view);
  else
    t.bind(result, Scalars{view.block, rank});
}

static void bindShape(Translator &t, Value result, const Extents &extents) {
  bindShape(t, result, extents.rank(),
            [&](Scalar dim) { return extents[dim]; });
}

static void bindExtents(Translator &t, Value result, Scalar rank,
                        ArrayRef<Scalar> extents) {
  bindShape(t, result, rank, [&](Scalar dim) {
    Scalar chosen = t.i64(0);
    for (auto [index, extent] : llvm::enumerate(extents))
      chosen = t.select(t.eq(dim, t.i64(static_cast<int64_t>(index))), extent,
                        chosen);
    return chosen;
  });
}

static Scalar greatestRank(Translator &t, ValueRange shapes) {
  Scalar rank = t.i64(0);
  for (Value shape : shapes)
    rank = t.smax(rank, Extents(t, shape).rank());
  return rank;
}

/// The extent that `shapes` broadcast to, and whether they do.
static std::pair<Scalar, Scalar> broadcastAt(Translator &t, ValueRange shapes,
                                             Scalar distance) {
  Scalar common = t.i64(1), fits = t.boolean(true);
  for (Value shape : shapes) {
    Scalar extent = Extents(t, shape).fromEnd(distance);
    requireValid(t, ~t.isNegative(extent), "a negative extent");
    Scalar isUnit = t.eq(extent, t.i64(1));
    fits = fits & (isUnit | t.eq(common, t.i64(1)) | t.eq(common, extent));
    common = t.select(isUnit, common, extent);
  }
  return {common, fits};
}

static Scalar areBroadcastable(Translator &t, ValueRange shapes) {
  Scalar all = t.copy(t.boolean(true));
  t.loop(greatestRank(t, shapes), [&](Scalar distance) {
    t.assign(all, all & broadcastAt(t, shapes, distance).second);
  });
  return all;
}

static Scalar areEqualShapes(Translator &t, ValueRange shapes) {
  Scalar all = t.copy(t.boolean(true));
  for (auto [one, other] :
       llvm::zip(shapes, llvm::drop_begin(shapes, !shapes.empty()))) {
    Extents a(t, one), b(t, other);
    t.assign(all, all & t.eq(a.rank(), b.rank()));
    t.loop(t.smin(a.rank(), b.rank()),
           [&](Scalar dim) { t.assign(all, all & t.eq(a[dim], b[dim])); });
  }
  return all;
}

/// An op on two sizes, or on the extents of two shapes of one rank.
static void addExtentOp(SemanticsTable &table, StringRef name,
                        Scalar (*rule)(Translator &, Scalar, Scalar)) {
  table.op(name, [rule](Translator &t, Operation *op) {
    Value left = op->getOperand(0), right = op->getOperand(1);
    auto apply = [&](Scalar a, Scalar b) {
      requireValid(t, ~t.isNegative(a | b), "a negative extent");
      return rule(t, a, b);
    };
    if (isa<IndexType, shape::SizeType>(left.getType()))
      return t.bind(op->getResult(0), apply(t.scalar(left), t.scalar(right)));
    Extents a(t, left), b(t, right);
    t.require(Op::Eq, a.rank(), b.rank(), "shapes of different ranks");
    bindShape(t, op->getResult(0), a.rank(),
              [&](Scalar dim) { return apply(a[dim], b[dim]); });
  });
}

static void addSizeArithmetic(SemanticsTable &table) {
  using T = Translator &;
  addExtentOp(table, "shape.add", [](T, Scalar a, Scalar b) { return a + b; });
  addExtentOp(table, "shape.mul", [](T, Scalar a, Scalar b) { return a * b; });
  addExtentOp(table, "shape.div", [](T t, Scalar a, Scalar b) {
    requireValid(t, ~t.isZero(b), "division by zero");
    return t.floorDiv(a, b);
  });
  addExtentOp(table, "shape.max",
              [](T t, Scalar a, Scalar b) { return t.smax(a, b); });
  addExtentOp(table, "shape.min",
              [](T t, Scalar a, Scalar b) { return t.smin(a, b); });
  addExtentOp(table, "shape.meet", [](T t, Scalar a, Scalar b) {
    requireValid(t, t.eq(a, b), "extents that do not meet");
    return a;
  });
  table.op<shape::ConstSizeOp>([](T t, shape::ConstSizeOp op) {
    t.bindConstant(op, op.getValueAttr());
  });
  table.forward("shape.index_to_size");
  table.forward("shape.size_to_index");
}

static void translateSplit(Translator &t, shape::SplitAtOp op) {
  Extents whole(t, op.getOperand());
  Scalar at = t.scalar(op.getIndex());
  at = t.select(t.isNegative(at), at + whole.rank(), at);
  t.require(Op::ULe, at, whole.rank(), "a split outside its shape");
  bindShape(t, op.getHead(), at, [&](Scalar dim) { return whole[dim]; });
  bindShape(t, op.getTail(), whole.rank() - at,
            [&](Scalar dim) { return whole[dim + at]; });
}

static void addShapeMakers(SemanticsTable &table) {
  table.op<shape::ConstShapeOp>([](Translator &t, shape::ConstShapeOp op) {
    Scalars extents;
    for (const APInt &extent : op.getShape())
      extents.push_back(t.constant(extent));
    bindExtents(t, op, t.i64(llvm::size(extents)), extents);
  });
  table.op<shape::FromExtentsOp>([](Translator &t, shape::FromExtentsOp op) {
    bindExtents(t, op, t.i64(op->getNumOperands()), t.parts(op.getExtents()));
  });
  table.op<shape::ShapeOfOp>([](Translator &t, shape::ShapeOfOp op) {
    View value = t.view(op.getArg());
    bindExtents(t, op, value.actualRank(), value.sizes);
  });
  for (StringRef name : {"shape.from_extent_tensor", "shape.to_extent_tensor"})
    table.op(name, [](Translator &t, Operation *op) {
      bindShape(t, op->getResult(0), Extents(t, op->getOperand(0)));
    });
  table.op<shape::AnyOp>([](Translator &t, shape::AnyOp op) {
    requireValid(t, areEqualShapes(t, op.getInputs()), "shapes that differ");
    bindShape(t, op, Extents(t, op.getInputs()[0]));
  });
  table.op<shape::BroadcastOp>([](Translator &t, shape::BroadcastOp op) {
    Scalar rank = greatestRank(t, op.getShapes());
    bindShape(t, op, rank, [&](Scalar dim) {
      auto [extent, fits] = broadcastAt(t, op.getShapes(), rank - 1 - dim);
      requireValid(t, fits, "shapes that do not broadcast");
      return extent;
    });
  });
  table.op<shape::ConcatOp>([](Translator &t, shape::ConcatOp op) {
    Extents head(t, op.getLhs()), tail(t, op.getRhs());
    bindShape(t, op, head.rank() + tail.rank(), [&](Scalar dim) {
      Scalar extent = t.variable(64);
      t.ifThen(
          t.slt(dim, head.rank()), [&] { t.assign(extent, head[dim]); },
          [&] { t.assign(extent, tail[dim - head.rank()]); });
      return extent;
    });
  });
  table.op<shape::SplitAtOp>(translateSplit);
}

static void addShapeQueries(SemanticsTable &table) {
  table.op<shape::RankOp>([](Translator &t, shape::RankOp op) {
    t.bind(op, Extents(t, op.getShape()).rank());
  });
  table.op<shape::GetExtentOp>([](Translator &t, shape::GetExtentOp op) {
    t.bind(op, Extents(t, op.getShape())[t.scalar(op.getDim())]);
  });
  table.op<shape::DimOp>([](Translator &t, shape::DimOp op) {
    t.bind(op, t.view(op.getValue()).sizeAlong(t.scalar(op.getIndex())));
  });
  table.op<shape::NumElementsOp>([](Translator &t, shape::NumElementsOp op) {
    Extents extents(t, op.getShape());
    Scalar count = t.copy(t.i64(1));
    t.loop(extents.rank(),
           [&](Scalar dim) { t.assign(count, count * extents[dim]); });
    t.bind(op, count);
  });
  table.op<shape::ReduceOp>([](Translator &t, shape::ReduceOp op) {
    Extents extents(t, op.getShape());
    Scalars carried = t.copy(t.take(op.getInitVals()));
    t.loop(extents.rank(), [&](Scalar dim) {
      Scalars arguments{dim, extents[dim]};
      arguments.append(carried);
      t.assign(carried,
               t.runRegion(op.getRegion(), arguments, op.getResultTypes()));
    });
    t.bindAll(op.getResults(), carried);
  });
  table.yield("shape.yield");
  table.op<shape::ShapeEqOp>([](Translator &t, shape::ShapeEqOp op) {
    t.bind(op, areEqualShapes(t, op.getShapes()));
  });
  table.op<shape::IsBroadcastableOp>(
      [](Translator &t, shape::IsBroadcastableOp op) {
        t.bind(op, areBroadcastable(t, op.getShapes()));
      });
}

static void addConstraints(SemanticsTable &table) {
  using Test = Scalar (*)(Translator &, ValueRange);
  Test first = [](Translator &t, ValueRange bits) { return t.scalar(bits[0]); };
  for (auto [name, test] : {std::pair{"shape.cstr_require", first},
                            {"shape.cstr_eq", areEqualShapes},
                            {"shape.cstr_broadcastable", areBroadcastable}})
    table.op(name, [test](Translator &t, Operation *op) {
      abortIf(t, ~test(t, op->getOperands()), "an assertion fails");
      t.bind(op->getResult(0), t.boolean(true));
    });
  table.op<shape::ConstWitnessOp>([](Translator &t, shape::ConstWitnessOp op) {
    t.bind(op, t.boolean(op.getPassing()));
  });
  table.op<shape::AssumingAllOp>([](Translator &t, shape::AssumingAllOp op) {
    Scalar all = t.boolean(true);
    for (Scalar witness : t.parts(op.getInputs()))
      all = all & witness;
    t.bind(op, all);
  });
  table.op<shape::AssumingOp>([](Translator &t, shape::AssumingOp op) {
    // A constraint that fails has ended the run, unless it was folded.
    Scalar fails = ~t.scalar(op.getWitness());
    if (t.module.isStrict())
      t.undefinedIf(fails, "a witness that is assumed is false");
    else
      abortIf(t, fails, "an assertion fails");
    t.bindAll(op.getResults(),
              t.runRegion(op.getDoRegion(), {}, op.getResultTypes()));
  });
  table.yield("shape.assuming_yield");
}

/// A value with its shape is the block of a copy. Its sizes are known where it
/// is made.
static void addValueShapes(SemanticsTable &table) {
  table.op<shape::WithOp>([](Translator &t, shape::WithOp op) {
    if (!isa<RankedTensorType>(op.getOperand().getType()))
      return;
    View value = t.view(op.getOperand());
    Extents extents(t, op.getShape());
    const char *reason = "a value with another shape than its own";
    t.require(Op::Eq, extents.rank(), value.actualRank(), reason);
    for (auto [dim, size] : llvm::enumerate(value.sizes))
      t.require(Op::Eq, extents[t.i64(static_cast<int64_t>(dim))], size,
                reason);
    t.bind(op, value.clone(core::BlockKind::Value).block);
  });
  table.op<shape::ValueOfOp>([](Translator &t, shape::ValueOfOp op) {
    auto with = op.getArg().getDefiningOp<shape::WithOp>();
    if (!with || !isa<TensorType>(op.getType()))
      return;
    View value = t.view(with.getOperand());
    value.block = t.scalar(with);
    t.bind(op, value.clone(core::BlockKind::Value));
  });
}

void addShapeSemantics(SemanticsTable &table) {
  auto addType = [&](StringRef name, const TypeInfo &info) {
    table.type(name, [info](ModuleTranslator &, Type) { return info; });
  };
  addType("shape.shape", TypeInfo::handle({32, 64}));
  addType("shape.value_shape", TypeInfo::handle(32));
  addType("shape.size", TypeInfo::scalar(64));
  addType("shape.witness", TypeInfo::scalar(1));
  addSizeArithmetic(table);
  addShapeMakers(table);
  addShapeQueries(table);
  addConstraints(table);
  addValueShapes(table);
}

} // namespace assay
