#include "oracles/translate/IndexLoop.h"

namespace assay {

using core::Op;

static bool incrementMayOverflow(core::Emitter &e, const IndexRange &range) {
  std::optional<int64_t> upper = e.knownInt(range.upper);
  std::optional<int64_t> step = e.knownInt(range.step);
  int64_t end = 0;
  return step != 1 &&
         (!upper || !step || llvm::AddOverflow(*upper, *step, end));
}

static void loopOverInnerRanges(
    core::Emitter &e, llvm::ArrayRef<IndexRange> ranges, core::Scalars &point,
    llvm::function_ref<void(llvm::ArrayRef<core::Scalar>)> body) {
  if (ranges.empty())
    return body(point);
  const IndexRange &range = ranges.front();
  core::Scalar index = e.copy(range.lower);
  point.push_back(index);
  e.loopWhile([&] { return e.slt(index, range.upper); },
              [&] {
                // Before the body, which a transformed loop may run for
                // wrapped indices.
                if (incrementMayOverflow(e, range))
                  e.overflowIf(e.apply(Op::SAddOverflows, index, range.step),
                               "a loop's increment overflows");
                loopOverInnerRanges(e, ranges.drop_front(), point, body);
                e.assign(index, index + range.step);
              });
  point.pop_back();
}

void loopOverRanges(
    core::Emitter &e, llvm::ArrayRef<IndexRange> ranges,
    llvm::function_ref<void(llvm::ArrayRef<core::Scalar>)> body) {
  for (const IndexRange &range : ranges)
    e.require(Op::SLt, e.i64(0), range.step, "a loop's step is not positive");
  core::Scalars point;
  loopOverInnerRanges(e, ranges, point, body);
}

Scalar stepOf(Translator &t, mlir::Value step) {
  mlir::Operation *product = step.getDefiningOp();
  if (!t.module.isStrict() && product &&
      product->getName().getStringRef() == "arith.muli")
    t.overflowIf(t.apply(Op::SMulOverflows, t.scalar(product->getOperand(0)),
                         t.scalar(product->getOperand(1))),
                 "a loop's increment overflows", /*wraps=*/true);
  return t.scalar(step);
}

} // namespace assay
