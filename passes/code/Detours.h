// One-shot marks on blocks, which cost less than breakpoints.
//
// The first five bytes of a block become a jump to a few instructions that put
// them back, and jump there. So no signal is taken, and no register changes.
// The bytes tell afterwards whether the block was reached, but not when.

#ifndef ASSAY_PASSES_CODE_DETOURS_H
#define ASSAY_PASSES_CODE_DETOURS_H

#include "passes/code/PassCode.h"

namespace assay {

/// Those blocks of `functions` whose first bytes can hold a jump, ascending.
std::vector<CodeAddress> blocksWithRoom(llvm::ArrayRef<CodeAddress> functions);

/// A process has one at a time. The code under test must be writable.
class Detours {
public:
  static constexpr size_t jumpBytes = 5;

  /// `block` is one of blocksWithRoom(). False if it cannot have a detour. Add
  /// all before the first arm().
  bool add(CodeAddress block);

  /// Sets those that have not been reached.
  void arm();
  /// Takes them away, and tells which were reached since they were set.
  void disarm(llvm::function_ref<void(CodeAddress)> onReached);

private:
  using Bytes = std::array<uint8_t, jumpBytes>;
  struct Site {
    CodeAddress block;
    uint8_t *code;
    Bytes original, jump;
  };
  std::vector<Site> sites;
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_DETOURS_H
