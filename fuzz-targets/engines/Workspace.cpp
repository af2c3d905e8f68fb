#include "fuzz-targets/engines/Workspace.h"

#include "reports/records/RunRecord.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

using namespace assay;

/// The mark repeats the folder's name, so a user's copy of it has none.
static std::string markOf(const std::string &folder) {
  return joinPath(folder, ".mlir-assay-" + llvm::sys::path::filename(folder));
}

/// A descriptor that holds the lock, or -1. NFS shares this kind of lock among
/// its nodes, which it does not for any lock on a folder.
static int lockMark(const std::string &path, int flags) {
  int mark = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0666);
  struct flock whole = {};
  whole.l_type = F_WRLCK;
  if (mark < 0 || fcntl(mark, F_OFD_SETLK, &whole) == 0)
    return mark;
  close(mark);
  return -1;
}

/// NFS cannot remove a folder in which a file is open.
static void removeWorkspace(const std::string &folder, int lock) {
  close(lock);
  std::ignore = llvm::sys::fs::remove_directories(folder);
}

llvm::Expected<std::unique_ptr<Workspace>>
Workspace::create(llvm::StringRef campaignFolder) {
  std::string parent = joinPath(campaignFolder, "engines");
  if (llvm::Error error = makeFolder(parent))
    return error;
  llvm::Expected<std::vector<std::string>> others = listFolder(parent);
  if (!others)
    return others.takeError();
  for (const std::string &other : *others)
    if (int stale = lockMark(markOf(other), 0); stale >= 0)
      removeWorkspace(other, stale);

  std::unique_ptr<Workspace> workspace(new Workspace());
  workspace->root = joinPath(parent, newRunId());
  if (llvm::Error error = makeFolder(workspace->root))
    return error;
  // No other run may see the mark before it is locked.
  std::string mark = markOf(workspace->root), draft = mark + ".new";
  workspace->lock = lockMark(draft, O_CREAT);
  if (workspace->lock < 0 || rename(draft.c_str(), mark.c_str()) != 0)
    return llvm::createFileError(mark, llvm::errnoAsErrorCode());
  return workspace;
}

Workspace::~Workspace() { removeWorkspace(root, lock); }

std::string Workspace::path(const llvm::Twine &name) const {
  return joinPath(root, name);
}
