// The affine dialect, but for affine.parallel and the vector accesses.

#include "dialects/affine/Dialect.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/Dma.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::affine;

namespace assay {

using core::Op;

template <typename OpT, Op Which>
static void translateExtreme(Translator &t, OpT op) {
  if (op.getMap().getNumResults() == 0)
    return t.unsupported("an affine minimum or maximum of no values");
  t.bind(op, extremeOf(Which, applyMap(t, op.getMap(), op->getOperands())));
}

static void translateAffineFor(Translator &t, AffineForOp op) {
  Scalars lowers =
      applyMap(t, op.getLowerBoundMap(), op.getLowerBoundOperands());
  Scalars uppers =
      applyMap(t, op.getUpperBoundMap(), op.getUpperBoundOperands());
  if (lowers.empty() || uppers.empty())
    return t.unsupported("an affine.for without a bound");
  core::Range range{extremeOf(Op::SMax, lowers), extremeOf(Op::SMin, uppers),
                    t.i64(op.getStepAsInt())};
  Scalars carried = t.copy(t.take(op.getInits()));
  t.requirePositiveStep(range.step);
  t.loop(range, [&](Scalar index) {
    Scalars arguments{index};
    arguments.append(carried);
    t.assign(carried,
             t.runRegion(op.getRegion(), arguments, op.getResultTypes()));
  });
  t.bindAll(op.getResults(), carried);
}

static void translateAffineIf(Translator &t, AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Scalars values =
      AffineEvaluator(t, t.parts(op.getOperands()), set.getNumDims())
          .evaluate(set.getConstraints());
  Scalar holds = t.boolean(true);
  for (auto [value, isEquality] : llvm::zip(values, set.getEqFlags()))
    holds = holds & (isEquality ? t.isZero(value) : t.sle(t.i64(0), value));
  t.runEitherRegion(op, holds);
}

static void translateDelinearize(Translator &t, AffineDelinearizeIndexOp op) {
  AffineEvaluator evaluator(t, {}, 0);
  Scalars basis = t.sizes(op.getStaticBasis(), op.getDynamicBasis());
  Scalar index = t.scalar(op.getLinearIndex()), stride = t.i64(1);
  unsigned count = op.getNumResults();
  bool hasOuterBound = basis.size() == count;
  // Passes may rely on the outer bound, though it takes no part in the result.
  bool isBounded = hasOuterBound && t.module.isStrict();
  if (hasOuterBound && !isBounded)
    basis.erase(basis.begin());
  for (Scalar size : basis)
    t.require(Op::SLt, t.i64(0), size, "a basis element is not positive");
  for (unsigned result = count; result-- > 1;) {
    Scalar size = basis.pop_back_val();
    t.bind(op.getResult(result),
           evaluator.modulo(t.floorDiv(index, stride), size));
    stride = evaluator.multiply(stride, size);
  }
  if (isBounded)
    t.require(Op::ULt, index, evaluator.multiply(stride, basis.front()),
              "an index exceeds the outer bound of its basis");
  t.bind(op.getResult(0), t.floorDiv(index, stride));
}

static void translateLinearize(Translator &t, AffineLinearizeIndexOp op) {
  AffineEvaluator evaluator(t, {}, 0);
  Scalars basis = t.sizes(op.getStaticBasis(), op.getDynamicBasis());
  Scalars indices = t.parts(op.getMultiIndex());
  Scalar sum = t.i64(0), stride = t.i64(1), isBroken = t.boolean(false);
  while (!indices.empty()) {
    Scalar index = indices.pop_back_val();
    sum = evaluator.add(sum, evaluator.multiply(index, stride));
    if (basis.empty())
      break;
    Scalar size = basis.pop_back_val();
    bool isOutermost = indices.empty();
    // Passes may rely on the outer bound even without `disjoint`.
    if (op.getDisjoint() || (isOutermost && t.module.isStrict()))
      isBroken = isBroken | t.isNegative(size) | t.sle(size, index);
    if (isOutermost)
      break;
    if (op.getDisjoint())
      isBroken = isBroken | t.isNegative(index);
    stride = evaluator.multiply(stride, size);
  }
  t.bind(op, t.poisonIf(isBroken, sum));
}

static void translateAffineDma(Translator &t, AffineDmaStartOp op) {
  transfer(
      t, {{op.getTagMemRef(), applyMap(t, op.getTagMap(), op.getTagIndices())},
          {op.getSrcMemRef(), applyMap(t, op.getSrcMap(), op.getSrcIndices())},
          {op.getDstMemRef(), applyMap(t, op.getDstMap(), op.getDstIndices())},
          op.getNumElements(),
          op.getStride(),
          op.getNumElementsPerStride()});
}

void addAffineSemantics(SemanticsTable &table) {
  table.op<AffineApplyOp>([](Translator &t, AffineApplyOp op) {
    t.bind(op, applyMap(t, op.getMap(), op->getOperands()));
  });
  table.op<AffineMinOp>(translateExtreme<AffineMinOp, Op::SMin>);
  table.op<AffineMaxOp>(translateExtreme<AffineMaxOp, Op::SMax>);
  table.op<AffineDelinearizeIndexOp>(translateDelinearize);
  table.op<AffineLinearizeIndexOp>(translateLinearize);
  table.op<AffineLoadOp>([](Translator &t, AffineLoadOp op) {
    t.bind(
        op,
        t.view(op.getMemRef()).load(applyMap(t, op.getMap(), op.getIndices())));
  });
  table.op<AffineStoreOp>([](Translator &t, AffineStoreOp op) {
    t.view(op.getMemRef())
        .store(applyMap(t, op.getMap(), op.getIndices()),
               t.parts(op.getValue()));
  });
  table.op<AffineForOp>(translateAffineFor);
  table.op<AffineIfOp>(translateAffineIf);
  table.op<AffineDmaStartOp>(translateAffineDma);
  table.op<AffineDmaWaitOp>([](Translator &t, AffineDmaWaitOp op) {
    touchTag(t, {op.getTagMemRef(),
                 applyMap(t, op.getTagMap(), op.getTagIndices())});
  });
  table.yield("affine.yield");
  table.ignore("affine.prefetch");
}

} // namespace assay
