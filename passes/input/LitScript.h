// The commands that lit makes of a test's comments, before a shell sees them.

#ifndef ASSAY_PASSES_INPUT_LITSCRIPT_H
#define ASSAY_PASSES_INPUT_LITSCRIPT_H

#include "passes/input/Source.h"

namespace assay {

struct LitCommand {
  /// Of its first RUN line.
  unsigned line;
  /// With the file's own macros expanded, and one spelling for each of lit's
  /// paths: %s, %S and %t.
  std::string text;
};

/// No feature is known, so a line with `%if` gives a command for each way that
/// it can go.
llvm::Expected<std::vector<LitCommand>> readLitScript(const Source &file);

/// An error that names the RUN line at `line`.
llvm::Error runLineError(const Source &file, unsigned line, llvm::Error cause);

} // namespace assay

#endif // ASSAY_PASSES_INPUT_LITSCRIPT_H
