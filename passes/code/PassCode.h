// The machine code under test: MLIR's libraries and the plugins, as they are
// loaded.

#ifndef ASSAY_PASSES_CODE_PASSCODE_H
#define ASSAY_PASSES_CODE_PASSCODE_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// A place in that code: the number of its library, above its address in the
/// file. It is the same in every process of one build.
using CodeAddress = uint64_t;

struct CodeLibrary {
  std::string path;
  uint8_t *base = nullptr;
  /// The pages that hold its code.
  llvm::MutableArrayRef<uint8_t> pages;
  /// Where its functions start, ascending. Even a stripped file lists them, for
  /// the unwinder.
  std::vector<uint32_t> functions;
};

class PassCode {
public:
  /// Of the libraries that are loaded at the first call.
  static const PassCode &get();

  const CodeLibrary &libraryOf(CodeAddress address) const {
    return libraries[address >> 32];
  }
  uint8_t *memoryOf(CodeAddress address) const {
    return libraryOf(address).base + static_cast<uint32_t>(address);
  }
  /// Nothing outside the code under test. Safe in a signal handler.
  std::optional<CodeAddress> addressOf(uintptr_t pointer) const;

  /// The start of the function around `address`, and its bytes with padding.
  std::pair<CodeAddress, llvm::ArrayRef<uint8_t>>
  functionAt(CodeAddress address) const;
  /// The starts of all functions, ascending.
  std::vector<CodeAddress> functions() const;
  /// The starts of the basic blocks of `functions`, ascending.
  std::vector<CodeAddress>
  blocksOf(llvm::ArrayRef<CodeAddress> functions) const;

  std::vector<CodeLibrary> libraries;
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_PASSCODE_H
