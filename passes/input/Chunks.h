// The parts of a file that `--split-input-file` takes one by one.

#ifndef ASSAY_PASSES_INPUT_CHUNKS_H
#define ASSAY_PASSES_INPUT_CHUNKS_H

#include "passes/input/Source.h"

namespace assay {

/// All the parts between the marker lines, also those without code.
std::vector<Source> allChunks(const Source &source,
                              llvm::StringRef marker = "// -----");

/// Whether `chunk` holds more than comments.
bool hasCode(const Source &chunk);

/// Whether `--verify-diagnostics` finds an `expected-error` in `chunk`.
bool expectsError(const Source &chunk);

} // namespace assay

#endif // ASSAY_PASSES_INPUT_CHUNKS_H
