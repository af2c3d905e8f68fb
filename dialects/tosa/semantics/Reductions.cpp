// The TOSA ops that fold an axis or a window into one element.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// What `max` or `min` passes over: a NaN if it ignores those, or else `limit`.
static Scalar neutralExtreme(const TosaNumbers &n, Scalar limit) {
  return n.isFloat() && ignoresNaN(n.t.currentOp())
             ? n.math.apply(Op::FSqrt, n.constant(-1))
             : limit;
}

namespace {
struct TosaReduction {
  StringRef name;
  Scalar (*start)(const TosaNumbers &);
  Scalar (TosaNumbers::*combine)(Scalar, Scalar) const;
};
} // namespace

/// It gives a function that visits the elements which make one of the result.
using TosaWalk = function_ref<void(function_ref<void(Scalar)>)>;

static void reduceTosaAxis(Translator &t, Operation *op,
                           function_ref<Scalar(TosaWalk)> reduce) {
  View input = tosaOperand(t, op->getOperand(0));
  std::optional<unsigned> axis = axisOf(t, input);
  if (!axis)
    return;
  Scalars sizes = input.sizes;
  sizes[*axis] = t.i64(1);
  ReassociationScope anyOrder(t);
  bindElements(t, op->getResult(0), sizes, [&](View::Indices place) {
    return reduce([&](function_ref<void(Scalar)> visit) {
      Scalars from(place);
      t.loop(t.upTo(input.sizes[*axis], core::Reduction), [&](Scalar index) {
        from[*axis] = index;
        visit(elementAt(input, from));
      });
    });
  });
}

static void foldTosaAxis(Translator &t, Operation *op,
                         const TosaReduction &reduction) {
  TosaNumbers n(t, op->getOperand(0).getType());
  // `all` and `any` are the least and the greatest bit.
  if (isa<tosa::ReduceAllOp, tosa::ReduceAnyOp>(op)) {
    if (n.width != 1)
      return t.unsupported("a TOSA op on these types");
    n.isUnsigned = true;
  }
  reduceTosaAxis(t, op, [&](TosaWalk forEach) {
    Scalar total = t.copy(reduction.start(n));
    forEach([&](Scalar value) {
      t.assign(total, (n.*reduction.combine)(total, value));
    });
    return total;
  });
}

static void translateReduceSum(Translator &t, tosa::ReduceSumOp op) {
  Type element = getElementTypeOrSelf(op.getType());
  TosaNumbers n(t, element),
      sum(t, element.isBF16() ? Float32Type::get(op.getContext()) : element);
  reduceTosaAxis(t, op, [&](TosaWalk forEach) {
    TosaSum total(sum);
    forEach([&](Scalar value) { total.add(sum.convert(value, n)); });
    return total.finish(n);
  });
}

static void translateArgMax(Translator &t, tosa::ArgMaxOp op) {
  View input = tosaOperand(t, op.getInput());
  std::optional<unsigned> axis = axisOf(t, input);
  if (!axis)
    return;
  TosaNumbers n(t, op.getInput().getType()), out(t, op.getType());
  Scalars sizes = input.sizes;
  sizes.erase(sizes.begin() + *axis);
  bindElements(t, op, sizes, [&](View::Indices place) {
    Scalars from(place);
    from.insert(from.begin() + *axis, t.i64(0));
    Scalar best = t.copy(elementAt(input, from)), where = t.copy(t.i64(0));
    t.loop(input.sizes[*axis], [&](Scalar index) {
      from[*axis] = index;
      Scalar value = elementAt(input, from);
      // A NaN is below every number if it is ignored, and else above.
      Scalar wins = n.compare(core::Greater, value, best) |
                    (ignoresNaN(op) ? n.isNaN(best) & ~n.isNaN(value)
                                    : n.isNaN(value) & ~n.isNaN(best));
      t.assign({best, where},
               {t.select(wins, value, best), t.select(wins, index, where)});
    });
    Scalar result = t.sext(where, out.width);
    return unlessBroken(t, t.ne(t.sext(result, 64), where),
                        "TOSA requires an index that fits its type", result);
  });
}

/// The walk leaves out the padding.
static void poolTosaWindows(Translator &t, Operation *op,
                            function_ref<Scalar(TosaWalk)> pool) {
  View input = tosaOperand(t, op->getOperand(0), 4);
  Scalars extents = t.sizes(op->getAttrOfType<DenseI64ArrayAttr>("kernel"), {});
  SmallVector<TosaWindow, 3> windows = windowsOf(op, extents);
  Scalars sizes = input.sizes;
  for (unsigned dim : {1, 2})
    sizes[dim] = windows[dim - 1].count(t, sizes[dim]);
  bindElements(t, op->getResult(0), sizes, [&](View::Indices place) {
    return pool([&](function_ref<void(Scalar)> visit) {
      t.loopNest(extents, [&](View::Indices offsets) {
        Scalars from(place);
        Scalar isInside = t.boolean(true);
        for (unsigned dim : {1, 2}) {
          from[dim] = windows[dim - 1].indexAt(place[dim], offsets[dim - 1]);
          isInside = isInside & t.sle(t.i64(0), from[dim]) &
                     t.slt(from[dim], input.sizes[dim]);
        }
        t.ifThen(isInside, [&] { visit(elementAt(input, from)); });
      });
    });
  });
}

static void translateMaxPool(Translator &t, tosa::MaxPool2dOp op) {
  TosaNumbers n(t, op.getType());
  poolTosaWindows(t, op, [&](TosaWalk forEach) {
    Scalar best = t.copy(neutralExtreme(n, n.least()));
    forEach([&](Scalar value) { t.assign(best, n.max(best, value)); });
    return best;
  });
}

static void translateAveragePool(Translator &t, tosa::AvgPool2dOp op) {
  TosaNumbers n(t, op.getType()), sum(t, op.getAccType()),
      integers(t, IntegerType::get(op.getContext(), 64));
  Scalar before = sum.convert(n.zeroPoint(op.getInputZp()), n),
         after = sum.convert(n.zeroPoint(op.getOutputZp()), n);
  FreedomScope anyOrder(t, core::Reassociate | core::Reciprocal);
  poolTosaWindows(t, op, [&](TosaWalk forEach) {
    TosaSum total(sum);
    forEach([&](Scalar element) {
      Scalar value = sum.convert(element, n);
      total.add(n.isFloat() ? value : value - before);
    });
    Scalar count = total.count;
    if (n.isFloat())
      return total.finish(n, sum.convert(count, integers));
    // It multiplies by a reciprocal of 31 bits.
    Scalar bits = t.i64(64) - t.apply(Op::LeadingZeros, count - 1);
    TosaScaling scaling{
        t.apply(Op::UDiv, t.apply(Op::Shl, t.i64((1 << 30) + 1), bits), count),
        bits + 30};
    return n.saturate(scaling.apply(t, total.total) + t.sext(after, 64));
  });
}

void addTosaReductions(SemanticsTable &table) {
  using N = const TosaNumbers &;
  auto lowest = [](N n) { return neutralExtreme(n, n.least()); };
  auto highest = [](N n) { return neutralExtreme(n, n.greatest()); };
  for (TosaReduction reduction : std::initializer_list<TosaReduction>{
           {"tosa.reduce_max", lowest, &TosaNumbers::max},
           {"tosa.reduce_any", lowest, &TosaNumbers::max},
           {"tosa.reduce_min", highest, &TosaNumbers::min},
           {"tosa.reduce_all", highest, &TosaNumbers::min},
           {"tosa.reduce_product", [](N n) { return n.constant(1); },
            &TosaNumbers::multiply}})
    table.op(reduction.name, [reduction](Translator &t, Operation *op) {
      foldTosaAxis(t, op, reduction);
    });
  table.op<tosa::ReduceSumOp>(translateReduceSum);
  table.op<tosa::ArgMaxOp>(translateArgMax);
  table.op<tosa::MaxPool2dOp>(translateMaxPool);
  table.op<tosa::AvgPool2dOp>(translateAveragePool);
}

} // namespace assay
