// The machine code under test: MLIR's libraries and the plugins, as they are
// loaded; or the files of a user's tool.

#ifndef ASSAY_PASSES_CODE_PASSCODE_H
#define ASSAY_PASSES_CODE_PASSCODE_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

class Toolchain;

/// A place in that code: the number of its library, above its address in the
/// file. It is the same in every process of one build.
using CodeAddress = uint64_t;

struct CodeLibrary {
  std::string path;
  /// Where its address 0 would lie, and where its first page does.
  uint8_t *base = nullptr, *start = nullptr;
  /// The pages that hold its code.
  llvm::MutableArrayRef<uint8_t> pages;
  /// Where its functions start, ascending. Even a stripped file lists them, for
  /// the unwinder.
  std::vector<uint32_t> functions;

  /// It is one such as MLIR's, of which a pass is a small part.
  bool isLarge() const { return functions.size() > 30000; }
};

class PassCode {
public:
  /// Of the libraries that are loaded at the first call.
  static const PassCode &get();
  /// That; or for a tool, its files, which are mapped here only to be read. A
  /// process asks about one tool.
  static const PassCode &of(const Toolchain &toolchain);

  /// The libraries of a tool have their own numbers, from this one on.
  static constexpr uint64_t firstOfTool = 1 << 12;
  bool holds(CodeAddress address) const {
    return (address >> 32) - first < libraries.size();
  }

  const CodeLibrary &libraryOf(CodeAddress address) const {
    return libraries[(address >> 32) - first];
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
  uint64_t first = 0;
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_PASSCODE_H
