// The order of a parallel loop's iterations. Where nothing races, it shows only
// through atomics, reductions and events, and only such loops vary it.

#ifndef ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H
#define ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H

#include "oracles/translate/Translator.h"

namespace assay {

/// What the order may change, from least to most.
enum class OrderEffect {
  None,
  /// What the executors watch: the sequence of prints and external calls, and
  /// what an iteration reads of the insertions of another.
  Watched,
  /// How a sum or a product rounds, which a source's enclosures allow for.
  Rounding,
  Values,
};

/// Through the atomics and the events of `body`, and of what it calls.
OrderEffect orderEffectOf(Translator &t, mlir::Region &body);

/// Whether a loop with parallel iterations lies around `op`.
bool isInParallelLoop(mlir::Operation *op);

/// The order that the present run has picked.
class IterationOrder {
public:
  IterationOrder(Translator &t, OrderEffect effect);

  bool isFixed() const { return !variant; }
  /// Whether it is another than the usual one.
  Scalar isVaried() const;
  /// The iteration that comes at `position`, of `count`.
  Scalar iterationAt(Scalar position, Scalar count) const;
  /// Whether a reduction takes what it has so far as its second operand.
  Scalar swapsOperands() const;

private:
  Translator &t;
  Scalar variant;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H
