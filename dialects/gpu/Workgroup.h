// Runs a kernel for the threads of one workgroup. The threads run in turn, from
// one barrier to the next, and race with each other only within such a phase.

#ifndef ASSAY_DIALECTS_GPU_WORKGROUP_H
#define ASSAY_DIALECTS_GPU_WORKGROUP_H

#include "oracles/translate/ParallelOrder.h"

namespace assay {

/// The launch whose kernel is being translated. Each list is x, y and z.
struct GpuLaunch {
  /// Null outside a kernel.
  Translator *translator = nullptr;
  Scalars gridSizes, blockSizes, blockIds, threadIds;
  /// The bytes of `gpu.dynamic_shared_memory`.
  View shared;
};

class Workgroup {
public:
  /// `enterThread` runs whenever a thread goes on, with its ids set.
  Workgroup(Translator &t, const IterationOrder &order,
            core::Emitter::Body enterThread)
      : t(t), launch(t.module.state<GpuLaunch>()), order(order),
        enterThread(enterThread) {}

  /// Each thread gets a buffer of its own for each of `privates`.
  void run(mlir::Region &kernel, mlir::ValueRange privates);

private:
  /// Calls `step` for each thread, with `needed` bound to that thread's values.
  void forEachThread(mlir::ValueRange needed, core::Emitter::Body step);
  void reserve(mlir::ValueRange values);
  void save(mlir::Value value, llvm::ArrayRef<Scalar> parts);
  void pass(mlir::ValueRange from, mlir::ValueRange to);
  /// Undefined unless all threads agree on the `condition`.
  Scalar agreeOn(mlir::ValueRange needed,
                 llvm::function_ref<Scalar()> condition);

  /// All of a block but its terminator.
  void runPhases(mlir::Block &block);
  void runPhase(llvm::ArrayRef<mlir::Operation *> ops);
  void runTogether(mlir::Operation *op);
  void reduce(mlir::Operation *op);

  Translator &t;
  GpuLaunch &launch;
  const IterationOrder &order;
  core::Emitter::Body enterThread;
  /// For each value that outlives its phase, an element for each thread.
  llvm::MapVector<mlir::Value, View> saved;
};

/// A new buffer of workgroup or private memory.
View allocateAttribution(Translator &t, mlir::Value attribution);

} // namespace assay

#endif // ASSAY_DIALECTS_GPU_WORKGROUP_H
