// FOLDER/engines/RUN: the files that the engines of one run keep for
// themselves. They go with the run, or with the next one if it was killed.
// Whatever else FOLDER/engines holds is the user's, and stays.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_WORKSPACE_H
#define ASSAY_FUZZ_TARGETS_ENGINES_WORKSPACE_H

#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace assay {

class Workspace {
public:
  static llvm::Expected<std::unique_ptr<Workspace>>
  create(llvm::StringRef campaignFolder);
  ~Workspace();

  std::string path(const llvm::Twine &name) const;

private:
  Workspace() = default;

  std::string root;
  /// Locked while the run lives.
  int lock = -1;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_WORKSPACE_H
