// One-shot breakpoints on the blocks of one library.
//
// They lie in a copy of its code, which can take the place of the original in a
// few system calls. So code that is not under test runs on the original, and
// other processes never see a breakpoint. The copy is shared with forked
// processes, so a worker that takes over from a dead one does not trap again.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_BREAKPOINTS_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_BREAKPOINTS_H

#include "fuzz-targets/coverage/BitTable.h"
#include "fuzz-targets/coverage/Libraries.h"

#include <memory>
#include <optional>

namespace assay {

class Breakpoints {
public:
  /// With every block armed. Null if the system allows no writable code.
  static std::unique_ptr<Breakpoints> create(const Library &library);
  /// The same in `copy`, the text of the library that another process uses.
  static std::unique_ptr<Breakpoints> createIn(uint8_t *copy,
                                               const Library &library);
  ~Breakpoints();

  /// Puts the copy in the place of the original, or the reverse.
  void expose(bool wanted);

  /// Arms exactly the blocks that are clear in `known`, a row of bits for the
  /// blocks of all libraries. It costs a write for each block that changes.
  void armAllBut(const uint64_t *known);

  /// If a block of this library starts at `address`, disarms it, and gives its
  /// number among those of all libraries. Safe in a signal handler.
  std::optional<size_t> disarm(uintptr_t address);

  const Library &library;

private:
  explicit Breakpoints(const Library &library);

  void armAll();
  uint8_t &armedByte(size_t block);

  /// The pages of the library's code.
  uint8_t *home;
  size_t size;
  /// Address space for the code that is not at home, and for it to move to.
  llvm::MutableArrayRef<uint8_t> reserved;
  uint8_t *parked = nullptr, *vacant = nullptr;
  bool isExposed = false;
  /// The first byte of each block.
  std::vector<uint8_t> originals;
  BitTable disarmed;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_BREAKPOINTS_H
