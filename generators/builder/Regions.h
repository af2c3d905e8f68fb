// Builds the ops that hold other code: loops, alternatives and callees. The
// values that a body leaves unused go into a digest. Its op passes that on in
// one more result, which is put in scope; the others are left to the caller.

#ifndef ASSAY_GENERATORS_BUILDER_REGIONS_H
#define ASSAY_GENERATORS_BUILDER_REGIONS_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

using Values = llvm::SmallVector<mlir::Value>;

/// Fills a body, given its arguments, and returns what it yields.
using FillBody = llvm::function_ref<Values(mlir::ValueRange)>;

/// A region that is complete but for its terminator. It is built before its op,
/// since only then is it known whether the op must pass on a digest.
struct Body {
  Body(ProgramBuilder &b, mlir::TypeRange arguments, FillBody fill,
       bool allowsBranches = false);

  /// Takes one more argument, and yields it with the digest mixed in.
  void carryDigest();
  /// Becomes region `number` of `op`. The default terminator is its yield.
  void close(mlir::Operation *op, unsigned number,
             llvm::StringRef terminator = {});

  ProgramBuilder &b;
  mlir::Region region;
  mlir::Block *last;
  Values yields;
  mlir::Value digest;
};

/// A loop that carries `initial`. The body's first argument is the counter.
mlir::Operation *buildLoop(ProgramBuilder &b, const LoopRange &range,
                           mlir::ValueRange initial, FillBody fill);

/// The range of an affine loop from zero to `end`.
LoopRange affineRange(ProgramBuilder &b, int64_t end, int64_t step = 1);

/// An op that runs one of `count` regions, which `fill` gets the number of.
mlir::Operation *buildAlternatives(
    ProgramBuilder &b, unsigned count,
    llvm::function_ref<Values(unsigned)> fill,
    llvm::function_ref<mlir::Operation *(mlir::TypeRange results)> create,
    bool allowsBranches = false);

/// Arm 0 runs if `condition` holds. A single arm must leave no value unused.
mlir::Operation *buildIf(ProgramBuilder &b, mlir::Value condition,
                         llvm::function_ref<Values(unsigned arm)> fill,
                         unsigned numArms = 2);

/// One of two values of a type. `flowPercent` times in a hundred it comes
/// through control flow, and else through a select.
mlir::Value chooseAtRunTime(ProgramBuilder &b, mlir::Value first,
                            mlir::Value second, unsigned flowPercent);

/// A private function that takes `parameters` first, and then whatever its body
/// asks for.
mlir::Operation *buildCallee(ProgramBuilder &b, mlir::TypeRange parameters,
                             FillBody fill);
/// A function without a body, which need not return.
mlir::Operation *declareExternal(ProgramBuilder &b, mlir::TypeRange parameters,
                                 mlir::TypeRange results = {});
/// Calls `callee` with `operands`, and with any values for its other arguments.
/// The results are put in scope, but for the first `numTaken`.
mlir::ValueRange callWith(ProgramBuilder &b, mlir::Operation *callee,
                          mlir::ValueRange operands, unsigned numTaken = 0);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_REGIONS_H
