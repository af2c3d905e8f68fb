// Numbers names alike in all the processes that are forked after it was made,
// and keeps a value for each.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_NAMETABLE_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_NAMETABLE_H

#include "isolation/SharedMemory.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <atomic>

namespace assay {

template <typename Value, unsigned Size>
class NameTable {
public:
  /// Names beyond `Size` share a number with another.
  unsigned numberOf(llvm::StringRef name) {
    uint64_t hash = llvm::xxh3_64bits(name) | 1;
    unsigned number = (hash >> 1) % Size;
    for (unsigned tries = 0; tries < Size; ++tries) {
      Entry &entry = (*entries)[number];
      if (uint64_t owner = 0;
          entry.hash.compare_exchange_strong(owner, hash) || owner == hash) {
        // Each user writes it, so that it is whole before its value is used.
        std::string_view(name).copy(entry.name.data(), entry.name.size() - 1);
        break;
      }
      number = (number + 1) % Size;
    }
    return number;
  }

  /// Empty if the number is free. A long one is cut off.
  llvm::StringRef nameOf(unsigned number) const {
    return (*entries)[number].name.data();
  }
  Value &operator[](unsigned number) const { return (*entries)[number].value; }

private:
  struct Entry {
    std::atomic<uint64_t> hash;
    Value value;
    std::array<char, 240> name;
  };
  SharedMemory<std::array<Entry, Size>> entries;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_NAMETABLE_H
