// The search for a smallest case that still has some property.
//
// A bulk reduction is tried on all its places, then on halves, quarters and so
// on. With k places that must stay, some 2k candidates are tried at each size,
// and the case halves with them, so the work is linear in the size of the case.

#ifndef ASSAY_REDUCER_SEARCH_SEARCH_H
#define ASSAY_REDUCER_SEARCH_SEARCH_H

#include "reducer/search/Editor.h"
#include "reducer/search/Failure.h"

namespace assay {

/// The property that a reduced case must keep.
class Predicate {
public:
  virtual ~Predicate() = default;

  /// The index of the first candidate that has the property. It may give that
  /// candidate a better input.
  virtual std::optional<size_t>
  firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) = 0;

  /// How many candidates cost little more than one.
  virtual unsigned batchSize() const { return 1; }
};

struct SearchOptions {
  /// Use only the reductions of these names; all, if there are none.
  std::vector<std::string> only;
  /// Also use the reductions that change what the passes are asked to do.
  bool mayChangeRequest = false;
  /// If set, a smaller failure must also pass this test.
  std::function<bool(const Failure &)> admits;
  /// Called with each new best candidate.
  std::function<void(const Candidate &)> onProgress;
  /// Asked before each candidate. An interrupt stops the search too.
  std::function<bool()> shouldStop;
};

struct SearchResult {
  Candidate best;
  /// How many candidates the predicate saw.
  uint64_t tests = 0;
  /// It was not stopped early.
  bool isComplete = false;
  bool hasChangedRequest = false;
};

/// `start` must have the property.
SearchResult searchSmallest(Sandbox &sandbox, Candidate start,
                            Predicate &predicate, const SearchOptions &options);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_SEARCH_H
