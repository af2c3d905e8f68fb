// The programs that a job's search has kept. It lies in shared memory, and so
// outlives the job's workers.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_POOL_H
#define ASSAY_FUZZ_TARGETS_SEARCH_POOL_H

#include "fuzz-targets/coverage/Probe.h"
#include "generators/mutation/Hint.h"
#include "passes/code/PassCode.h"
#include "passes/input/CaseText.h"

#include <span>

namespace assay {

struct KeptCase {
  CaseText text;
  unsigned generator = 0;
  /// What it was kept for, in the order in which it was reached.
  std::vector<NewBlock> news;
  std::vector<Hint> hints;
  /// Of the choices that made its schedule, if it is a mutant with one.
  uint64_t scheduleSeed = 0;
};

class Pool {
public:
  struct Row {
    enum State : uint8_t { Raw, Refined, Dropped } state = Raw;
    /// The passes change it.
    bool isChanged = false;
    /// It was kept for a block of a user's plugin.
    bool isUsers = false;
    /// How many hints are yet to be followed.
    unsigned hintsLeft = 0;
    /// Grows with its mutants, and faster with those that fail.
    unsigned use = 0;
    size_t offset = 0, size = 0;
  };

  std::span<Row> rows() const {
    return std::span(layout->rows).first(layout->numRows);
  }
  KeptCase read(const Row &row) const;

  /// A full pool stays as it is.
  void add(const KeptCase &kept, Row row);
  bool replace(Row &row, const KeptCase &kept);

private:
  struct Layout {
    /// Leaves `bytes` alone, so that they take no memory until they are used.
    Layout() : numRows(0), numBytes(0) {}

    size_t numRows, numBytes;
    std::array<Row, 1 << 16> rows;
    std::array<char, 256 << 20> bytes;
  };
  SharedMemory<Layout> layout;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_POOL_H
