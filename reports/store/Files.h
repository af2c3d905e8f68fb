// Reads and writes whole files, so that no reader ever sees half of one.

#ifndef ASSAY_REPORTS_STORE_FILES_H
#define ASSAY_REPORTS_STORE_FILES_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

std::string joinPath(const llvm::Twine &folder, const llvm::Twine &name);

/// Makes the folder and its parents, as `mkdir -p` does.
llvm::Error makeFolder(const llvm::Twine &path);

/// The contents of a regular file of at most 256 MiB.
llvm::Expected<std::string> readWholeFile(const llvm::Twine &path);

/// Gives `path` the contents `text`, or else leaves it as it was. A file keeps
/// its mode, a device or a pipe is simply written to, and "-" is standard
/// output.
llvm::Error replaceFile(const llvm::Twine &path, llvm::StringRef text);

/// Removes the files that replaceFile() left in `folder` when it was killed.
void removeTemporaryFiles(const llvm::Twine &folder);

/// The paths of what `folder` holds, sorted, without the hidden entries.
llvm::Expected<std::vector<std::string>> listFolder(const llvm::Twine &folder);

} // namespace assay

#endif // ASSAY_REPORTS_STORE_FILES_H
