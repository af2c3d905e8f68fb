#include "fuzz-targets/engines/Workspace.h"

#include "reports/Files.h"
#include "reports/RunRecord.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace assay;

/// A descriptor that holds the lock, or -1.
static int lockFolder(const std::string &path, int how) {
  int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0 || flock(folder, how) == 0)
    return folder;
  close(folder);
  return -1;
}

llvm::Expected<std::unique_ptr<Workspace>>
Workspace::create(llvm::StringRef campaignFolder) {
  std::string parent = joinPath(campaignFolder, "engines");
  if (llvm::Error error = makeFolder(parent))
    return error;
  // Another run must not take this one's for stale before it is locked.
  int turn = lockFolder(parent, LOCK_EX);
  llvm::scope_exit endTurn([&] { close(turn); });

  llvm::Expected<std::vector<std::string>> others = listFolder(parent);
  if (!others)
    return others.takeError();
  for (const std::string &other : *others)
    if (int stale = lockFolder(other, LOCK_EX | LOCK_NB); stale >= 0) {
      std::ignore = llvm::sys::fs::remove_directories(other);
      close(stale);
    }

  std::unique_ptr<Workspace> workspace(new Workspace());
  workspace->root = joinPath(parent, newRunId());
  if (llvm::Error error = makeFolder(workspace->root))
    return error;
  workspace->lock = lockFolder(workspace->root, LOCK_EX);
  return workspace;
}

Workspace::~Workspace() {
  std::ignore = llvm::sys::fs::remove_directories(root);
  close(lock);
}

std::string Workspace::path(const llvm::Twine &name) const {
  return joinPath(root, name);
}
