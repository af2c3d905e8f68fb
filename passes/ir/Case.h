// A case: one program, and the passes to run on it.

#ifndef ASSAY_PASSES_IR_CASE_H
#define ASSAY_PASSES_IR_CASE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>

namespace assay {

/// Whether memref and pointer arguments may share memory.
enum class Aliasing : uint8_t {
  /// They may, unless a pass assumes that they do not.
  ByPass,
  Never,
  Always,
};

struct Case {
  /// The source program. Running the case leaves it as it is.
  mlir::OwningOpRef<mlir::ModuleOp> program;

  /// mlir-opt's pipeline text, or a bare list such as "sroa,mem2reg". A
  /// transform schedule is embedded in `program`, and is applied by the pass
  /// `transform-interpreter`.
  std::string pipeline;

  /// The passes were asked to reorder floating-point reductions.
  bool allowReassociation = false;

  /// The text that a user's tool has read as `program`, if one has. The tool
  /// then gets this, and not a print of `program`.
  std::string spelling;

  Aliasing aliasing = Aliasing::ByPass;
};

} // namespace assay

#endif // ASSAY_PASSES_IR_CASE_H
