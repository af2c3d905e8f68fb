// The bugs that a user already knows of: findings, and failing regression
// cases.

#ifndef ASSAY_REDUCER_REPLAY_KNOWNBUGS_H
#define ASSAY_REDUCER_REPLAY_KNOWNBUGS_H

#include "reducer/causes/Triage.h"
#include "reducer/replay/Replay.h"

namespace assay {

class KnownBugs {
public:
  explicit KnownBugs(Triage &triage) : triage(triage) {}

  StoredCases stored;
  /// Those of their campaigns, by Checkpoint::build.
  std::multimap<std::string, Footprint> footprints;

  /// Adds a finding, a campaign, an entry, or all of those below a folder.
  llvm::Error read(llvm::StringRef path);

  /// The stored finding that has this ID, or null.
  const StoredCase *withId(llvm::StringRef id) const;

  /// The stored case with the cause of `diagnosis`, or null. A signature may
  /// change with the build of the passes, so unless one is the same, stored
  /// cases are diagnosed again. They are then known only while they fail. That
  /// is costly, and is left out for those that `isSkipped`.
  const StoredCase *
  find(const Diagnosis &diagnosis,
       llvm::function_ref<bool(const StoredCase &)> isSkipped = nullptr);

  /// The same for a failure, which this reduces first. `hasCompany` says
  /// that other functions of the case fail too, and must not stand in for it.
  const StoredCase *find(const Failure &failure, bool hasCompany);

  /// The same for a case of another folder.
  const StoredCase *find(const StoredCase &other);

private:
  /// Nothing if it does not fail.
  const std::optional<Diagnosis> &diagnose(const StoredCase &known);
  bool mayHaveCauseOf(const StoredCase &known, const Diagnosis &diagnosis);

  Triage &triage;
  /// By the path of a case.
  std::map<std::string, std::optional<Diagnosis>> diagnoses;
};

} // namespace assay

#endif // ASSAY_REDUCER_REPLAY_KNOWNBUGS_H
