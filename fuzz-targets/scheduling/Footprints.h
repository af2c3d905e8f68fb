// Recognises the failures that repeat a finding, without reducing them.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_FOOTPRINTS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_FOOTPRINTS_H

#include "reports/records/Footprint.h"

#include "llvm/ADT/StringRef.h"

namespace assay {

/// What a failure is compared by.
struct Tracks {
  /// Failure::symptom(), and its reportRank().
  std::string symptom;
  uint64_t rank = 0;
  /// What it has reached of the blocks of the first `traced` footprints.
  std::vector<uint64_t> reached;
  size_t traced = 0;
};

/// It only grows, so a decisive match stays the same when more is learnt.
struct Footprints {
  struct Match {
    enum Kind {
      /// No finding has its symptom.
      New,
      /// It shows none of the footprints of its symptom, or has not been traced
      /// for them.
      Unexplained,
      /// It shows a footprint that is not decisive.
      Lookalike,
      Repeat
    } kind = New;
    /// Of the finding, for the last two.
    std::string id;
  };
  Match match(const Tracks &tracks) const;

  /// The blocks of all, or of those with `symptom`; ascending.
  std::vector<uint64_t> blocks(llvm::StringRef symptom = "") const;

  void learn(const Footprint &footprint);

  std::vector<Footprint> all;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_FOOTPRINTS_H
