// Loads pass and dialect plugins into this process: the user's, then the
// bundled ones whose names are still free.

#ifndef ASSAY_PASSES_RUNNERS_PLUGINS_H
#define ASSAY_PASSES_RUNNERS_PLUGINS_H

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

struct Plugin {
  std::string path;
  bool bundled = false;
  bool hasPasses = false, hasDialects = false;
  /// The dialects that it added.
  std::vector<std::string> dialects;

  /// Whether it defines a pass of `pipeline`, or a dialect of `program`.
  bool isUsedBy(llvm::StringRef pipeline, llvm::StringRef program) const;
};

llvm::Expected<std::vector<Plugin>>
loadPlugins(llvm::ArrayRef<std::string> passPlugins,
            llvm::ArrayRef<std::string> dialectPlugins,
            mlir::DialectRegistry &registry);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_PLUGINS_H
