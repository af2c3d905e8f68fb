// Compiles a module of the `llvm` dialect into this process. Values pass to and
// from the code as words: one for a pointer, and as many as it needs for each
// number, in the order of TypeInfo::parts.

#ifndef ASSAY_ORACLES_NATIVE_JIT_H
#define ASSAY_ORACLES_NATIVE_JIT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace assay {

/// What the code calls back.
class JitHost {
public:
  virtual ~JitHost() = default;
  /// The code has called JitRequest::callbacks[index].
  virtual void callBack(uint64_t index, const uint64_t *arguments,
                        uint64_t *results) = 0;
  /// The code has a new stack slot, which a callback may get to see.
  virtual void noteStackSlot(uint64_t address, uint64_t size) = 0;
};

struct JitRequest {
  std::string entry;
  /// The functions whose bodies the host replaces.
  std::vector<std::string> callbacks;
  std::vector<std::string> globals;
  bool notesStackSlots = false, optimizes = false;
};

struct JitCode {
  void (*entry)(const uint64_t *arguments, uint64_t *results);
  /// The addresses of JitRequest::globals. An external one starts as zero.
  void *const *globals;
  /// Keeps the code alive.
  std::shared_ptr<void> engine;
};

/// Whether the code may call the C library's function of this name.
bool isMathFunction(llvm::StringRef name);

/// Refuses code that could reach anything outside itself but `host` and the
/// math functions: other declarations, indirect calls, assembly and the
/// intrinsics of a CPU. LLVM may end the process.
llvm::Expected<JitCode> compileNatively(mlir::ModuleOp module,
                                        const JitRequest &request,
                                        JitHost &host);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_JIT_H
