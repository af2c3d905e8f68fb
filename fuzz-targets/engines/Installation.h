// Finds the parts of the engines, which lie around the library, and afl-fuzz.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_INSTALLATION_H
#define ASSAY_FUZZ_TARGETS_ENGINES_INSTALLATION_H

#include "llvm/Support/Error.h"

#include <string>

namespace assay {

struct EngineFiles {
  /// "libfuzzer" or "afl".
  std::string engine;
  /// mlir-assay-libfuzzer or mlir-assay-afl.
  std::string program;
  /// For AFL++ alone.
  std::string aflFuzz, aflMutator;
};

/// The error says what is missing, and how to get it.
llvm::Expected<EngineFiles> findEngine(llvm::StringRef engine);

/// The folder of the starting corpora.
std::string installedSeeds();

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_INSTALLATION_H
