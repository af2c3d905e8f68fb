// What a file offers for checking, but gives no case.

#ifndef ASSAY_PASSES_INPUT_SKIP_H
#define ASSAY_PASSES_INPUT_SKIP_H

#include "passes/input/CaseText.h"

namespace assay {

struct Skip {
  enum Kind : uint8_t { File, RunLine, Chunk };
  Kind kind;
  /// Zero for a whole file.
  unsigned line;
  std::string reason;

  bool operator==(const Skip &) const = default;
};

/// Also adds to `skips` all that it leaves out, even if it fails.
llvm::Expected<std::vector<CaseText>> casesOfFile(const Source &file,
                                                  const PassChoice &choice,
                                                  std::vector<Skip> &skips);

} // namespace assay

#endif // ASSAY_PASSES_INPUT_SKIP_H
