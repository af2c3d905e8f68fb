// A line-by-line comparison of two programs.

#ifndef ASSAY_REPORTS_FORMATS_DIFF_H
#define ASSAY_REPORTS_FORMATS_DIFF_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace assay {

struct DiffLine {
  /// '-' for a line of the first program alone, '+' for the second, else ' '.
  char mark;
  llvm::StringRef text;
};

/// Ignores indentation and comment lines. Above 1,000 lines a side, no lines
/// are matched.
std::vector<DiffLine> diffPrograms(llvm::StringRef before,
                                   llvm::StringRef after);

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_DIFF_H
