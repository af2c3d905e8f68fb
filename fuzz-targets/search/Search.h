// The search that learns from the passes. It keeps each program that takes
// them somewhere new, trims it to the ops that did so, and mutates it as IR: as
// the passes' comparisons suggest, and at random.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_SEARCH_H
#define ASSAY_FUZZ_TARGETS_SEARCH_SEARCH_H

#include "fuzz-targets/scheduling/CaseStream.h"
#include "fuzz-targets/scheduling/Guide.h"
#include "fuzz-targets/scheduling/Task.h"
#include "fuzz-targets/search/Refiner.h"
#include "generators/builder/Choices.h"

namespace assay {

/// Each job has one, which is made before it is forked. One worker at a time
/// uses it.
class GuidedSearch {
public:
  GuidedSearch(const CaseStream &stream, Probe &probe,
               const BlockCoverage &coverage, Roles &roles, uint64_t seed);

  /// The case `index`, unless it is a generator's turn. After a death, the same
  /// index gives the same case.
  std::optional<BredCase> beginCase(uint64_t index, Judge &judge,
                                    bool mayBreed);
  void endCase(const CaseRecord &record, const Case &testCase, Judge &judge);

  /// The blocks of pass logic that the last case has reached, and no earlier
  /// one that passed.
  std::vector<CodeAddress> newCode() const;

  /// The case `index`, if it is the last that beginCase() has given.
  std::optional<CaseText> textOf(uint64_t index) const;

private:
  /// Of one mutation, on programs that the passes change.
  struct Score {
    uint64_t tries, changed;
  };
  struct Shared {
    std::array<Score, 64> scores;
    uint64_t random;
    /// Spent on mutants, and on the drawn cases that could have been kept.
    double mutantSeconds, drawnSeconds;
    /// What mutants may yet spend, and what they have spent without news.
    double credit, idleSeconds;
    /// The running shares of them that the passes change.
    double mutantsChanged, drawnChanged;
    /// The case that is under way, or the last one.
    uint64_t index;
    bool isUnderWay;
    bool hasUsersRows;
    /// In `mutantSeconds`: when the search of the user's code last began.
    double lastStart;
    /// If it is a mutant: its parent's row.
    size_t parent;
  };
  /// A row that is being mutated.
  struct Parent : OpenRow {
    unsigned mutantsLeft = 0;
    /// It is trimmed, and the passes change it.
    bool isUnjudged = false;
  };

  /// Whether draws are of little use: the passes seldom change them, or may do
  /// so only through MLIR's folders.
  bool arePassesIdle() const {
    return shared->drawnChanged < 0.3 || shared->hasUsersRows;
  }
  bool lacksRewrites() const { return shared->mutantsChanged < 0.65; }
  bool mayBeMutated(const Case &testCase, unsigned generator) const;
  double shareOfMutants() const;
  void charge(bool isMutant, double seconds);
  Pool::Row *chooseRow(Choices &choices) const;
  size_t chooseGentleMutation(Choices &choices) const;
  void takeParent(Pool::Row &row, Judge &judge);
  std::optional<BredCase> mutateParent(Choices &choices);
  void forgetNews();
  void startAfresh();
  void keep(const CaseRecord &record, const Case &testCase);

  const CaseStream &stream;
  Probe &probe;
  const BlockCoverage &coverage;
  Roles &roles;
  /// The numbers of the libraries that are a user's plugins.
  llvm::SmallVector<uint64_t> usersLibraries;
  Pool pool;
  /// Empty while the case is a drawn one.
  Notepad underWay;
  Refiner refiner{probe, coverage, roles, pool, underWay};
  SharedMemory<Shared> shared;

  /// These are a worker's.
  Parent parent;
  Score *score = nullptr;
  uint64_t scheduleSeed = 0;
  mlir::OwningOpRef<mlir::ModuleOp> donor;
  Clock::time_point caseStart;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_SEARCH_H
