// The code under test: MLIR's libraries and the plugins, and their blocks.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_LIBRARIES_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_LIBRARIES_H

#include "passes/code/PassCode.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// It has either the compiler's counters, or places for breakpoints.
struct Library {
  std::string path;
  /// One a block, from -fsanitize-coverage=inline-8bit-counters.
  llvm::MutableArrayRef<uint8_t> counters;
  /// Its code in memory, and the offsets of the blocks there, ascending.
  llvm::MutableArrayRef<uint8_t> text;
  std::vector<uint32_t> blocks;
  /// The number of its first block among those of all libraries; a multiple of
  /// BitTable::wordBits.
  size_t firstBlock = 0;
  /// Of the first byte of `text`.
  CodeAddress address = 0;

  size_t numBlocks() const { return counters.size() + blocks.size(); }
};

/// Those of `code` whose blocks can be told.
std::vector<Library> findLibrariesUnderTest(const PassCode &code);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_LIBRARIES_H
