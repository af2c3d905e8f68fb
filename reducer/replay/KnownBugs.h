// The bugs that a user already knows of: findings, and failing regression
// cases.

#ifndef ASSAY_REDUCER_REPLAY_KNOWNBUGS_H
#define ASSAY_REDUCER_REPLAY_KNOWNBUGS_H

#include "reducer/causes/Triage.h"
#include "reducer/replay/Replay.h"

namespace assay {

class KnownBugs {
public:
  explicit KnownBugs(Judge &judge) : triage(judge) {}

  StoredCases stored;
  Triage triage;

  /// The path of the stored case that has `signature`, or "". An entry of a
  /// corpus is judged and reduced when it is first needed, so it is known only
  /// while it fails, and by the signature that it has today. A finding that was
  /// signed by earlier rules is known by both of its signatures.
  std::string find(llvm::StringRef signature, Verdict verdict);

  /// The same for a failure, which this reduces first. `hasCompany` says
  /// that other functions of the case fail too, and must not stand in for it.
  std::string find(const Failure &failure, bool hasCompany);

private:
  std::string signatureOf(const Failure &failure);

  /// By the path of an entry; "" if it does not fail.
  std::map<std::string, std::string> entrySignatures;
};

} // namespace assay

#endif // ASSAY_REDUCER_REPLAY_KNOWNBUGS_H
