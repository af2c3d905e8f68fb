// Gives programs the meaning that a user states: by `--lower-with`, and by the
// function bodies of `--library`.

#ifndef ASSAY_ORACLES_JUDGE_USERLOWERING_H
#define ASSAY_ORACLES_JUDGE_USERLOWERING_H

#include "passes/runners/Toolchain.h"

#include "llvm/ADT/StringMap.h"

namespace assay {

struct LoweringOptions {
  /// Its passes run where those under test do, up to the first that is not
  /// there. From that one on they run in the linked MLIR.
  std::string pipeline;
  std::vector<Source> libraries;

  bool empty() const { return pipeline.empty() && libraries.empty(); }
};

class UserLowering {
public:
  UserLowering(LoweringOptions options, const Toolchain &toolchain,
               Runner &runner, mlir::MLIRContext &context);

  /// Fails on an unknown pass or option, and on a library that cannot be read.
  llvm::Error prepare();

  /// Lowers `programs` together, which is faster in a tool, and keeps the
  /// results for lower() until the next call.
  void prefetch(llvm::ArrayRef<mlir::ModuleOp> programs);

  llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
  lower(mlir::ModuleOp program);

  const LoweringOptions options;

private:
  std::vector<PassRun> runPasses(llvm::ArrayRef<mlir::ModuleOp> programs);

  const Toolchain &toolchain;
  Runner &runner;
  mlir::MLIRContext &context;
  bool isPrepared = false;
  std::unique_ptr<Runner> linked;
  std::vector<std::pair<Runner *, std::string>> stages;
  /// Each as it is written, and as it is lowered.
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> libraries;
  /// By the text of a program.
  llvm::StringMap<PassRun> prefetched;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_USERLOWERING_H
