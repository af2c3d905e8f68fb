// Cuts a user's files into seeds. Nothing is parsed here.

#ifndef ASSAY_GENERATORS_MUTATION_SEEDFILES_H
#define ASSAY_GENERATORS_MUTATION_SEEDFILES_H

#include "passes/input/Source.h"

#include <map>

namespace assay {

/// A file, or a chunk of one.
struct Seed {
  Source program;
  /// As in CaseText.
  std::string preparation;
  /// Those of its RUN lines.
  std::vector<std::string> pipelines;
  bool allowReassociation = false;

  /// "FILE:LINE".
  std::string place() const;
};

/// How many seeds were left out for one reason, and the first of them.
struct Skipped {
  unsigned count = 0;
  std::string example;
};
using SkippedSeeds = std::map<std::string, Skipped>;

void noteSkipped(SkippedSeeds &skipped, llvm::StringRef reason,
                 llvm::StringRef example);

struct SeedFiles {
  static constexpr uint64_t maxFileMegabytes = 16, maxSeedMegabytes = 1,
                            maxTotalMegabytes = 256, maxSeeds = 100000;

  /// Fails beyond the limits of the whole. Any other fault skips one file or
  /// chunk. Unless `followsRunLines`, no seed has a pipeline. With `onlyPass`,
  /// a file that does not run that gives no seed.
  static llvm::Expected<SeedFiles> read(llvm::ArrayRef<std::string> paths,
                                        bool followsRunLines,
                                        const std::string &onlyPass = "");

  std::vector<Seed> seeds;
  SkippedSeeds skipped;
};

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_SEEDFILES_H
