// TOSA's shapes, which are short lists of sizes, and their ops.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// `rule` gets one size of the first operand, and one of the last.
static void addTosaShapeOp(SemanticsTable &table, StringRef name,
                           Scalar (*rule)(const TosaNumbers &, Scalar,
                                          Scalar)) {
  table.op(("tosa." + name + "_shape").str(),
           [rule](Translator &t, Operation *op) {
             TosaNumbers n(t, IndexType::get(op->getContext()));
             Scalars sizes;
             for (auto [a, b] : llvm::zip(t.parts(op->getOperand(0)),
                                          t.parts(op->getOperands().back())))
               sizes.push_back(rule(n, a, b));
             t.bind(op->getResult(0), sizes);
           });
}

static Scalar checkedQuotient(Translator &t, Scalar a, Scalar b,
                              Scalar result) {
  return unlessBroken(t, t.isNegative(a) | t.slt(b, t.i64(1)),
                      "TOSA requires that a size is divided by a positive one",
                      result);
}

/// The bits of `a`, less `less`. It must be positive.
static Scalar bitsOfSize(Translator &t, Scalar a, int64_t less) {
  return unlessBroken(t, t.slt(a, t.i64(1)),
                      "TOSA requires the logarithm of a positive size",
                      t.i64(64) - t.apply(Op::LeadingZeros, a - less));
}

static void addTosaShapeArithmetic(SemanticsTable &table) {
  using N = const TosaNumbers &;
  auto add = std::bind_front(addTosaShapeOp, std::ref(table));
  add("add", +[](N n, Scalar a, Scalar b) { return n.add(a, b); });
  add("sub", +[](N n, Scalar a, Scalar b) { return n.subtract(a, b); });
  add("mul", +[](N, Scalar a, Scalar b) { return a * b; });
  add("max", +[](N n, Scalar a, Scalar b) { return n.max(a, b); });
  add("min", +[](N n, Scalar a, Scalar b) { return n.min(a, b); });
  add(
      "div_ceil", +[](N n, Scalar a, Scalar b) {
        return checkedQuotient(n.t, a, b, n.t.ceilDiv(a, b));
      });
  add(
      "div_floor", +[](N n, Scalar a, Scalar b) {
        return checkedQuotient(n.t, a, b, n.t.apply(Op::SDiv, a, b));
      });
  add(
      "mod", +[](N n, Scalar a, Scalar b) {
        return checkedQuotient(n.t, a, b, n.t.apply(Op::SRem, a, b));
      });
  add(
      "log2_ceil",
      +[](N n, Scalar a, Scalar) { return bitsOfSize(n.t, a, 1); });
  add(
      "log2_floor",
      +[](N n, Scalar a, Scalar) { return bitsOfSize(n.t, a, 0) - 1; });
  add(
      "exp2", +[](N n, Scalar a, Scalar) {
        return unlessBroken(n.t, n.t.ult(n.constant(62), a),
                            "TOSA requires a power of two that is a size",
                            n.t.apply(Op::Shl, n.constant(1), a));
      });
}

static void translateSliceShape(Translator &t, tosa::SliceShapeOp op) {
  Scalars whole = t.parts(op.getInput()), part;
  auto count = static_cast<int64_t>(t.info(op.getType()).parts.size());
  Scalar start = t.sext(onlyElement(t, op.getStart()), 64);
  const char *rule = "TOSA requires a slice within its shape";
  t.require(Op::Eq, t.sext(onlyElement(t, op.getSize()), 64), t.i64(count),
            rule);
  t.require(Op::SLe, t.i64(0), start, rule);
  t.require(Op::SLe, start + count, t.i64(llvm::size(whole)), rule);
  for (int64_t index = 0; index < count; ++index) {
    Scalar &size = part.emplace_back(t.i64(0));
    for (auto [position, candidate] : llvm::enumerate(whole))
      size =
          t.select(t.eq(start + index, t.i64(static_cast<int64_t>(position))),
                   candidate, size);
  }
  t.bind(op, part);
}

void addTosaShapes(SemanticsTable &table) {
  table.type("tosa.shape",
             [](ModuleTranslator &, Type type) -> std::optional<TypeInfo> {
               TypeInfo info;
               if (!info.append(TypeInfo::scalar(64),
                                cast<tosa::shapeType>(type).getRank()))
                 return std::nullopt;
               return info;
             });
  table.op<tosa::ConstShapeOp>([](Translator &t, tosa::ConstShapeOp op) {
    Scalars sizes;
    for (const APInt &size : op.getValues())
      sizes.push_back(t.constant(size));
    // The shape of rank 0 may be written with one element.
    sizes.truncate(std::min(sizes.size(), t.info(op.getType()).parts.size()));
    t.bind(op, sizes);
  });
  table.op<tosa::DimOp>([](Translator &t, tosa::DimOp op) {
    View input = tosaOperand(t, op.getInput1());
    if (std::optional<unsigned> axis = axisOf(t, input))
      t.bind(op, input.sizes[*axis]);
  });
  table.forward("tosa.concat_shape");
  table.op<tosa::SliceShapeOp>(translateSliceShape);
  addTosaShapeArithmetic(table);
}

} // namespace assay
