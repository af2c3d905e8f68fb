// The program that a search is running the passes on. It lies in shared memory,
// so that a death leaves it behind.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_NOTEPAD_H
#define ASSAY_FUZZ_TARGETS_SEARCH_NOTEPAD_H

#include "fuzz-targets/search/Pool.h"

namespace assay {

class Notepad {
public:
  /// False if it is too long, which leaves the pad empty.
  bool write(const KeptCase &kept);
  std::optional<KeptCase> read() const;

  bool empty() const { return page->size == 0; }
  void clear() { page->size = 0; }

private:
  struct Page {
    size_t size;
    std::array<char, 1 << 18> bytes;
  };
  SharedMemory<Page> page;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_NOTEPAD_H
