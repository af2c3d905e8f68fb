// Breakpoints in the code of a user's tool, for its runs under a fork server.

#ifndef ASSAY_PASSES_CODE_TOOLCODE_H
#define ASSAY_PASSES_CODE_TOOLCODE_H

#include "isolation/WatchedCode.h"
#include "passes/code/Trace.h"

namespace assay {

/// Make it before the processes that use it are forked.
class ToolCode {
public:
  /// Null if the passes of `toolchain` run in this process, or cannot be seen.
  static std::unique_ptr<ToolCode> create(const Toolchain &toolchain);

  /// The byte at `address` in the copy that watched runs use.
  uint8_t &byteAt(CodeAddress address) const;
  /// Of an address in the last such run.
  std::optional<CodeAddress> addressOf(uintptr_t pointer) const;

  /// As tracePasses(), but the verifier does not run. The stacks of `trace`
  /// point into PassCode's map of the files.
  void trace(Runner &runner, const Case &testCase,
             llvm::ArrayRef<CodeAddress> watched, Trace &trace);

  const PassCode &code;
  WatchedCode copy;

private:
  explicit ToolCode(const PassCode &code);
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_TOOLCODE_H
