// The bundled cache removal with one fault put in, to test that the target
// `cache-removal` finds it. The environment variable CACHE_FAULT names the
// fault. Each is modelled on one that Enzyme's own pass has or had; the numbers
// are pull requests of EnzymeAD/Enzyme.

#include "plugins/cache/Pass.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringSwitch.h"

#include <cstdlib>

using namespace mlir;
using namespace assay::cache;

namespace {

/// A recomputed value sees the reverse loop's own counter (#2659).
struct CounterNotReversed : Rules {
  Value forwardInductionVar(ImplicitLocOpBuilder &,
                            const ReversePosition &position) const override {
    return position.inductionVar;
  }
};

/// Reversal is right only from zero in steps of one (#2847).
struct RangeIgnored : Rules {
  Value forwardInductionVar(ImplicitLocOpBuilder &,
                            const ReversePosition &position) const override {
    return position.forwardIteration;
  }
};

/// Sets and pushes take the first results of a rebuilt if (#2548).
struct WrongIfResult : Rules {
  ValueRange appendedResults(Operation *ifOp, unsigned count) const override {
    ValueRange right = Rules::appendedResults(ifOp, count);
    ValueRange first = ifOp->getResults().take_front(count);
    return llvm::equal(first.getTypes(), right.getTypes()) ? first : right;
  }
};

/// A gradient of a loop's body is carried as if declared outside (#2548).
struct LocalGradientCarried : Rules {
  bool outlives(Value, Operation *) const override { return true; }
};

/// Deallocs are erased while their use list is walked (#2609). What that does
/// depends on freed memory; here the walk ends before it has erased any.
struct DeallocSurvives : Rules {
  void eraseDeallocs(Value) const override {}
};

/// A terminator is taken for movable (#2479).
struct TerminatorMoved : Rules {
  bool isHoistable(Operation *op) const override {
    return Rules::isHoistable(op) ||
           (op->hasTrait<OpTrait::IsTerminator>() && op->getNumOperands() > 0);
  }
};

/// Min-cut keeps only one path to a needed value (Enzyme-JAX #902).
struct OnePathKept : Rules {
  ValueRange dependencies(Operation *op) const override {
    return op->getOperands().take_front(1);
  }
};

/// The trip count rounds down.
struct TripCountRoundedDown : Rules {
  Value tripCount(ImplicitLocOpBuilder &builder,
                  const LoopRange &range) const override {
    LoopRange unit = range;
    unit.step = arith::ConstantOp::create(
        builder, builder.getIntegerAttr(range.step.getType(), 1));
    return builder.createOrFold<arith::DivUIOp>(Rules::tripCount(builder, unit),
                                                range.step);
  }
};

/// The trip count goes below zero.
struct TripCountNegative : Rules {
  Value tripCount(ImplicitLocOpBuilder &builder,
                  const LoopRange &range) const override {
    return builder.createOrFold<arith::CeilDivSIOp>(
        builder.createOrFold<arith::SubIOp>(range.upper, range.lower),
        range.step);
  }
};

} // namespace

static void registerFaultyPass() {
  const char *fault = std::getenv("CACHE_FAULT");
  std::shared_ptr<Rules> rules =
      llvm::StringSwitch<std::shared_ptr<Rules>>(fault ? fault : "")
          .Case("counter-not-reversed", std::make_shared<CounterNotReversed>())
          .Case("range-ignored", std::make_shared<RangeIgnored>())
          .Case("wrong-if-result", std::make_shared<WrongIfResult>())
          .Case("local-gradient-carried",
                std::make_shared<LocalGradientCarried>())
          .Case("dealloc-survives", std::make_shared<DeallocSurvives>())
          .Case("terminator-moved", std::make_shared<TerminatorMoved>())
          .Case("one-path-kept", std::make_shared<OnePathKept>())
          .Case("trip-count-rounded-down",
                std::make_shared<TripCountRoundedDown>())
          .Case("trip-count-negative", std::make_shared<TripCountNegative>())
          .Default(nullptr);
  if (!rules)
    llvm::reportFatalUsageError("CACHE_FAULT does not name a fault");
  registerCacheRemoval(rules, "Cache removal with a seeded fault");
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-cache", "1", registerFaultyPass};
}
