// The TOSA ops of quantised networks: scaling, and look-up tables.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

static void translateRescale(Translator &t, tosa::RescaleOp op) {
  View input = tosaOperand(t, op.getInput());
  View multipliers = tosaOperand(t, op.getMultiplier(), 1),
       shifts = tosaOperand(t, op.getShift(), 1);
  TosaNumbers in(t, op.getInput().getType()), out(t, op.getType());
  TosaNumbers wide(t, IntegerType::get(op.getContext(), 64)),
      sum(t, IntegerType::get(op.getContext(), 32));
  if (in.isFloat() || out.isFloat() || in.width > 48 || out.width > 32 ||
      (op.getPerChannel() && input.rank() == 0))
    return;
  in.isUnsigned = op.getInputUnsigned();
  out.isUnsigned = op.getOutputUnsigned();
  // TOSA has no unsigned numbers that are wider.
  if ((in.isUnsigned && in.width > 16) || (out.isUnsigned && out.width > 16))
    return;
  Scalar before = wide.convert(in.zeroPoint(op.getInputZp()), in),
         after = sum.convert(out.zeroPoint(op.getOutputZp()), out);
  Scalar channels = op.getPerChannel() ? input.sizes.back() : t.i64(1);
  multipliers.requireSizes(channels);
  shifts.requireSizes(channels);
  tosa::RoundingMode mode = op.getRoundingMode();

  bindElements(t, op, input.sizes, [&](View::Indices indices) {
    Scalar channel = op.getPerChannel() ? indices.back() : t.i64(0);
    TosaScaling scaling{elementAt(multipliers, channel),
                        elementAt(shifts, channel),
                        mode == tosa::RoundingMode::DOUBLE_ROUND,
                        /*limitsValue=*/op.getScale32()};
    Scalar value = wide.convert(elementAt(input, indices), in) - before;
    auto scaled = [&](Scalar nudge) {
      Scalar result = t.sext(scaling.apply(t, value, nudge), 32);
      return out.saturate(t.sext(sum.add(result, after), 64));
    };
    if (mode != tosa::RoundingMode::INEXACT_ROUND || !t.module.isStrict())
      return scaled({});
    // It may compute in f32, which errs by four roundings.
    Scalar product = value * t.sext(scaling.multiplier, 64);
    Scalar slack =
        t.apply(Op::AShr, t.smax(product, t.i64(0) - product), t.i64(21)) +
        t.apply(Op::Shl, t.i64(1),
                t.smax(t.sext(scaling.shift, 64) - 8, t.i64(0)));
    Scalar low = scaled(t.i64(0) - slack);
    return t.select(t.eq(low, scaled(slack)), low, t.unspecified(out.width));
  });
}

static void translateTosaTable(Translator &t, tosa::TableOp op) {
  View input = tosaOperand(t, op.getInput1());
  View table = tosaOperand(t, op.getTable(), 1);
  unsigned width = t.widthOf(op.getInput1().getType());
  if (t.formatOf(op.getType()) != core::Format::Integer ||
      (width != 8 && width != 16))
    return;
  t.require(Op::Eq, table.sizes[0], t.i64(width == 8 ? 256 : 513),
            "TOSA requires a table of 256 or 513 entries");
  bindElements(t, op, input.sizes, [&](View::Indices indices) {
    Scalar value = t.sext(elementAt(input, indices), 64);
    if (width == 8)
      return elementAt(table, value + 128);
    // The low seven bits interpolate between two entries.
    Scalar entry = t.apply(Op::AShr, value, t.i64(7)) + 256;
    Scalar base = t.sext(elementAt(table, entry), 32);
    Scalar slope = t.sext(elementAt(table, entry + 1), 32) - base;
    return unlessBroken(t, t.ne(t.sext(t.sext(slope, 16), 32), slope),
                        "TOSA requires a table whose slopes fit 16 bits",
                        base * 128 + slope * (t.sext(value, 32) & 127));
  });
}

static Scalars applyTosaScale(Translator &t, Operation *op,
                              ArrayRef<Scalar> x) {
  // A lowering uses it for 16-bit multipliers too.
  TosaScaling scaling{x[1], x[2],
                      cast<tosa::ApplyScaleOp>(op).getRoundingMode() ==
                          tosa::RoundingMode::DOUBLE_ROUND,
                      !t.module.isTarget() && x[0].width <= 32,
                      /*mayBeProduct=*/t.module.isTarget()};
  return {
      t.sext(scaling.apply(t, x[0]), t.widthOf(op->getResult(0).getType()))};
}

void addTosaQuantized(SemanticsTable &table) {
  table.op<tosa::RescaleOp>(translateRescale);
  table.op<tosa::TableOp>(translateTosaTable);
  table.elementwise("tosa.apply_scale", applyTosaScale);
}

} // namespace assay
