// A campaign's folder: DIR/findings/ID/ and DIR/runs/ID.json.
//
// A finding appears by one rename of a complete folder, and a file changes by
// one rename of a complete file. Writers hold DIR/.lock; readers need no lock.
// So a killed process, a full disk or a second campaign damages nothing.

#ifndef ASSAY_REPORTS_STORE_STORE_H
#define ASSAY_REPORTS_STORE_STORE_H

#include "reports/records/Results.h"

#include "llvm/Support/Error.h"

namespace assay {

/// Whether `path` is a folder with any of a finding's own files.
bool isFindingFolder(llvm::StringRef path);
llvm::Expected<Finding> readFinding(llvm::StringRef folder);
llvm::Expected<RunRecord> readRun(llvm::StringRef path);

/// Adds a campaign's folder, its `findings` folder, or one finding's folder.
llvm::Error readResults(llvm::StringRef path, Results &results);

class FindingStore {
public:
  /// Makes the folder if need be, and checks that it can be written to. This
  /// and every write fail rather than touch a record of a newer format.
  static llvm::Expected<FindingStore> open(llvm::StringRef folder);

  /// Stores `finding`, and tells whether it is new. If its ID is taken, only
  /// its hits are added, unless it has the lower reportRank(): the other entry
  /// then moves to DIR/replaced/. A damaged one in its way moves to
  /// DIR/damaged/.
  llvm::Expected<bool> add(const Finding &finding);

  /// Records that `run` has met the stored finding `id` `total` times so far.
  llvm::Error count(llvm::StringRef id, llvm::StringRef run, uint64_t total);

  /// Stores `run`, unless the record of its ID supersedes it.
  llvm::Error save(const RunRecord &run);

  /// Nothing if it is missing or damaged.
  std::optional<Finding> find(llvm::StringRef id) const;

  const std::string &folder() const { return root; }
  std::string folderOf(llvm::StringRef id) const;

private:
  explicit FindingStore(llvm::StringRef root) : root(root) {}

  llvm::Error locked(llvm::function_ref<llvm::Error()> write);
  llvm::Error create(const Finding &finding, llvm::StringRef shelf);
  llvm::Error setAside(llvm::StringRef id, llvm::StringRef shelf);

  std::string root;
};

} // namespace assay

#endif // ASSAY_REPORTS_STORE_STORE_H
