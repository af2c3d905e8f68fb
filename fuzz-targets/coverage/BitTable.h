// Rows of bits that a process shares with those that it forks afterwards. A row
// takes memory only where it is used.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_BITTABLE_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_BITTABLE_H

#include "llvm/Support/ErrorHandling.h"

#include <atomic>
#include <cstdint>
#include <sys/mman.h>

namespace assay {

class BitTable {
public:
  static constexpr size_t wordBits = 64;

  BitTable(size_t rows, size_t columns)
      : rowWords(columns / wordBits + 1),
        bytes(rows * rowWords * sizeof(uint64_t)) {
    void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    words = static_cast<uint64_t *>(memory);
  }
  BitTable(const BitTable &) = delete;
  BitTable &operator=(const BitTable &) = delete;
  ~BitTable() { munmap(words, bytes); }

  uint64_t *row(size_t index) const { return words + index * rowWords; }

  /// Whether the bit was clear. Safe in a signal handler.
  bool set(size_t index, size_t column) const {
    std::atomic_ref word(row(index)[column / wordBits]);
    uint64_t bit = uint64_t{1} << column % wordBits;
    return !(word.load(std::memory_order_relaxed) & bit) &&
           !(word.fetch_or(bit, std::memory_order_relaxed) & bit);
  }

  bool test(size_t index, size_t column) const {
    return std::atomic_ref(row(index)[column / wordBits])
                   .load(std::memory_order_relaxed) >>
               column % wordBits &
           1;
  }
  void reset(size_t index, size_t column) const {
    std::atomic_ref(row(index)[column / wordBits])
        .fetch_and(~(uint64_t{1} << column % wordBits),
                   std::memory_order_relaxed);
  }

  void clear() const { madvise(words, bytes, MADV_REMOVE); }

private:
  size_t rowWords, bytes;
  uint64_t *words;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_BITTABLE_H
