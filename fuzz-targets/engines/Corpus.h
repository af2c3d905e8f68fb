// The inputs that have reached something new: FOLDER/corpus/TARGET/HASH. Both
// engines start from them, and they outlive a run.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_CORPUS_H
#define ASSAY_FUZZ_TARGETS_ENGINES_CORPUS_H

#include "fuzz-targets/coverage/BlockCoverage.h"
#include "fuzz-targets/engines/Decoder.h"
#include "oracles/judge/Judge.h"

namespace assay {

struct StoredInput {
  std::string path;
  EngineInput input;
};

/// The files below `folder`, or that one file; the newest first.
llvm::Expected<std::vector<StoredInput>> readInputs(const std::string &folder);

/// Writes `input` into `folder` under its hash, unless it is there. Tells
/// whether it was new.
llvm::Expected<bool> writeInput(const std::string &folder,
                                const EngineInput &input);

class Corpus {
public:
  /// For the targets of one run.
  static constexpr size_t maxInputs = 20000;

  /// A `pipeline` of the user's has a corpus of its own.
  Corpus(const Decoder &decoder, llvm::StringRef campaignFolder,
         llvm::StringRef pipeline);

  /// The inputs of the decoder's generators, the newest first.
  std::vector<StoredInput> read() const;

  /// The same for the starting corpora that come with the product.
  std::vector<StoredInput> readSeeds() const;

  /// Tells whether `input` was new. A full disk only loses it.
  bool add(const EngineInput &input) const;

  /// Removes each input that reaches nothing beyond the newer ones, which
  /// restartEngines to cover their ancestors. Gives the number that stay. It
  /// stops early when interrupted.
  size_t minimize(Judge &judge, BlockCoverage &coverage) const;

private:
  std::vector<StoredInput> readTargets(const std::string &parent,
                                       llvm::StringRef ending) const;

  const Decoder &decoder;
  std::string root, suffix;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_CORPUS_H
