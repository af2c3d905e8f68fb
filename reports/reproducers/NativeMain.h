// A `main` that shows a miscompilation to someone who has only stock MLIR.

#ifndef ASSAY_REPORTS_REPRODUCERS_NATIVEMAIN_H
#define ASSAY_REPORTS_REPRODUCERS_NATIVEMAIN_H

#include "oracles/verdict/Verdict.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

struct NativeMain {
  /// The program, with a `main` that calls the failing function on the witness
  /// and prints its results, then its buffers: one line each.
  std::string program;
  /// The pipeline that takes it to the LLVM dialect, with or without the passes
  /// under test before it.
  std::string lowering;
};

/// Nothing if there is no witness, or if the program has ops or types that
/// stock MLIR cannot lower, make or print.
std::optional<NativeMain> makeNativeMain(mlir::ModuleOp program,
                                         const Judgement &judgement);

} // namespace assay

#endif // ASSAY_REPORTS_REPRODUCERS_NATIVEMAIN_H
