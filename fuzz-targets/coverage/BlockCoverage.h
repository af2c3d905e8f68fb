// Which blocks each pass has reached, in any process that is forked after this
// was made.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_BLOCKCOVERAGE_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_BLOCKCOVERAGE_H

#include "fuzz-targets/coverage/BitTable.h"
#include "fuzz-targets/coverage/Libraries.h"
#include "fuzz-targets/coverage/NameTable.h"
#include "reports/records/Blocks.h"

#include "llvm/ADT/Sequence.h"

namespace assay {

class BlockCoverage {
public:
  /// Passes beyond this number are counted with another.
  static constexpr unsigned maxPasses = 512;
  /// The row of a table of passes that stands for all of them.
  static constexpr unsigned anyPass = maxPasses;

  /// Sweeps the code of the passes, which takes a second or two.
  explicit BlockCoverage(const Toolchain &toolchain)
      : BlockCoverage(findLibrariesUnderTest(PassCode::of(toolchain))) {
    this->toolchain = &toolchain;
  }
  explicit BlockCoverage(std::vector<Library> libraries);

  /// The same number in all processes.
  unsigned numberOf(llvm::StringRef pass) { return passes.numberOf(pass); }

  /// Whether the pass had not reached it. Safe in a signal handler.
  bool add(unsigned pass, size_t block);

  /// Nothing for a block that has a counter of the compiler's.
  std::optional<CodeAddress> addressOf(size_t block) const;
  /// The numbers of the blocks that start in the `size` bytes from `address`
  /// on.
  llvm::iota_range<size_t> blocksIn(CodeAddress address, size_t size) const;
  /// Whether any pass has reached a block of it; nothing if it has no branch.
  std::optional<bool> hasReachedFunction(CodeAddress function) const;
  std::map<std::string, std::vector<CodeAddress>> blocksByPass() const;

  BlockCounts counts() const;

  /// Null if the libraries were given.
  const Toolchain *toolchain = nullptr;
  const std::vector<Library> libraries;
  /// Beyond the number of the last block.
  const size_t blockLimit;

private:
  /// How many blocks each has reached, and how many any has.
  NameTable<std::atomic<uint64_t>, maxPasses> passes;
  SharedMemory<std::atomic<uint64_t>> total;
  BitTable reached;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_BLOCKCOVERAGE_H
