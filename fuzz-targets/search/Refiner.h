// Readies a kept program for mutation: trims it to the ops that took the passes
// somewhere new, and reads what their comparisons ask of it.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_REFINER_H
#define ASSAY_FUZZ_TARGETS_SEARCH_REFINER_H

#include "fuzz-targets/search/Hints.h"
#include "fuzz-targets/search/Notepad.h"

namespace assay {

/// A row of a pool, as a worker has read it.
struct OpenRow {
  Pool::Row *row = nullptr;
  KeptCase kept;
  Case testCase;
};

class Refiner {
public:
  Refiner(Probe &probe, const BlockCoverage &coverage, Roles &roles, Pool &pool,
          Notepad &underWay)
      : probe(probe), coverage(coverage), roles(roles), pool(pool),
        underWay(underWay), hints(probe, coverage, roles) {}

  /// Trims it to its last new block. The new blocks that it then misses are
  /// left to another row. False if it does not reach that block twice.
  bool refine(OpenRow &open, Runner &runner);

  void forget() { hints.forget(); }

private:
  /// If the passes die on it, it becomes the case.
  bool note(const OpenRow &open, const Case &testCase) {
    return underWay.write({toText(testCase), open.kept.generator});
  }
  void addColouredRow(const OpenRow &open, Runner &runner,
                      CodeAddress function);

  Probe &probe;
  const BlockCoverage &coverage;
  Roles &roles;
  Pool &pool;
  Notepad &underWay;
  HintFinder hints;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_REFINER_H
