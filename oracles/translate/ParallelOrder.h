// Parallel loops. Their iterations run in turn, and a data race between two of
// them is undefined. Where nothing races, their order shows only through
// atomics, reductions and events, and only such loops vary it.

#ifndef ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H
#define ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H

#include "oracles/translate/Translator.h"

namespace assay {

/// What atomic ops mean to a parallel loop.
struct AtomicTable {
  /// Nothing unless the op is atomic. Otherwise the name of the way in which it
  /// updates memory, if any two such updates commute, and else the empty name.
  llvm::StringMap<std::optional<llvm::StringRef> (*)(mlir::Operation *)> kinds;
};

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

/// Says that the source has just made one choice of `what` among several that
/// give different results, so that no difference from a target is a finding.
void leaveOpen(Translator &t, const llvm::Twine &what);
inline void leaveOrderOpen(Translator &t, const llvm::Twine &what) {
  leaveOpen(t, "the order of " + what);
}

/// The order that the present run has picked.
class IterationOrder {
public:
  IterationOrder(Translator &t, OrderEffect effect);
  /// Of a loop over `body`, which its reductions affect as `least`.
  static IterationOrder ofLoop(Translator &t, mlir::Region &body,
                               OrderEffect least = OrderEffect::None);

  bool isFixed() const { return !variant; }
  /// The core::LoopFlags of a loop that runs in this order.
  uint16_t loopFlags() const {
    return isFixed() ? core::Parallel : core::Parallel | core::Reordered;
  }
  /// Whether a reduction takes what it has so far as its second operand.
  Scalar swapsOperands() const;

private:
  Translator &t;
  Scalar variant;
};

/// Binds the first arguments of `body` to each point, and calls `iterate`.
void loopInParallel(Translator &t, mlir::Block &body,
                    const IterationOrder &order, View::Indices lowers,
                    View::Indices uppers, View::Indices steps,
                    core::Emitter::Body iterate);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_PARALLELORDER_H
