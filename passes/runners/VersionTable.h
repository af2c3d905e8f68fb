// How earlier versions of MLIR spell the properties of ops. The dialects fill
// it in, and VersionBridge.h applies it.

#ifndef ASSAY_PASSES_RUNNERS_VERSIONTABLE_H
#define ASSAY_PASSES_RUNNERS_VERSIONTABLE_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace assay {

struct NewProperty {
  llvm::StringRef op, name;
  /// Tools of an earlier major version do not get it.
  unsigned since;
};

struct Respelling {
  /// The start of the names of the ops.
  llvm::StringRef ops;
  /// A property and its value. `*` is a part that stays as it is.
  llvm::StringRef today, earlier;
  unsigned since;
};

struct VersionTable {
  std::vector<NewProperty> newProperties;
  std::vector<Respelling> respellings;
};

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_VERSIONTABLE_H
