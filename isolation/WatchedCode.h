// A copy of another program's code, for the runs of a ForkServer to use in the
// place of their own. Breakpoints are set by writing to it.

#ifndef ASSAY_ISOLATION_WATCHEDCODE_H
#define ASSAY_ISOLATION_WATCHEDCODE_H

#include "isolation/preload/Protocol.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <optional>
#include <string>
#include <vector>

namespace assay {

/// Where each file of a process begins in its memory.
struct LoadedFiles : llvm::StringMap<uintptr_t> {
  explicit LoadedFiles(pid_t process);
};

/// It is shared with the processes that are forked later. One of them at a time
/// may use it.
class WatchedCode {
public:
  /// The pages of one file that hold code.
  struct Part {
    /// Without symbolic links.
    std::string path;
    /// How far they lie from the start of the file in memory.
    uint64_t distance;
    llvm::ArrayRef<uint8_t> bytes;
  };
  struct Place {
    size_t part, offset;
  };

  /// The copy is used during calls of the function at `gate`, or else always.
  WatchedCode(std::vector<Part> parts, std::optional<Place> gate);
  WatchedCode(const WatchedCode &) = delete;
  WatchedCode &operator=(const WatchedCode &) = delete;
  ~WatchedCode();

  /// Null if the system allows no copy.
  uint8_t *copyOf(size_t part) const {
    return memory ? memory + offsets[part] : nullptr;
  }

  /// What the last run has noted.
  preload::CodeRecord &record() const {
    return *reinterpret_cast<preload::CodeRecord *>(memory);
  }
  /// Of an address in that run.
  std::optional<Place> placeOf(uintptr_t address) const;

  /// Clears the record for a run of a process with `files`. Gives its file.
  int prepare(const LoadedFiles &files);

  const std::vector<Part> parts;

private:
  std::optional<Place> gate;
  /// Of each part's copy in the file, and then the size of that.
  std::vector<size_t> offsets;
  int file;
  uint8_t *memory = nullptr;
};

} // namespace assay

#endif // ASSAY_ISOLATION_WATCHEDCODE_H
