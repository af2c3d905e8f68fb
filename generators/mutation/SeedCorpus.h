// Numbered mutants of a user's files. The cases take the seeds in turn, in a
// shuffled order.
//
// A seed is examined when a case first needs it: a process of its own parses it
// and runs its passes. What comes of that depends on the seed alone, and is
// shared by all workers, so a case does not depend on those before it.

#ifndef ASSAY_GENERATORS_MUTATION_SEEDCORPUS_H
#define ASSAY_GENERATORS_MUTATION_SEEDCORPUS_H

#include "generators/builder/Generator.h"
#include "generators/mutation/SeedFiles.h"

namespace assay {

class Judge;

struct SeedOptions {
  /// Takes the place of all other passes.
  std::optional<std::string> pipeline;
  /// Their passes go to the seeds that name none.
  GeneratorSelection models;
  /// The user has named the models. A RUN line counts only if it has their
  /// pass.
  bool prefersModels = false;
  uint64_t seed = 0;
  /// As in PassChoice.
  std::string onlyPass;
};

struct SeedCounts {
  unsigned total = 0, used = 0, untried = 0;
  /// Of those used, the ones on which the passes fail as they are.
  unsigned failing = 0;
  SkippedSeeds skipped;
};

class SeedCorpus {
public:
  /// Fails if no seed can be used. `judge` must outlive the corpus.
  static llvm::Expected<std::unique_ptr<SeedCorpus>>
  open(llvm::ArrayRef<std::string> files, Judge &judge, SeedOptions options);
  ~SeedCorpus();

  /// A mutant, in the context of the judge; or the seed itself, if it fails and
  /// this is its first turn. Call this in a worker.
  Case generate(uint64_t index, Choices &choices) const;

  /// The one generator "seeds", which also chooses the index.
  GeneratorSelection selection() const;

  /// The place of the seed of case `index`, once that has been generated.
  std::string origin(uint64_t index) const;

  SeedCounts counts() const;

  /// Changes with the text of the seeds.
  std::string digest() const;

private:
  struct State;
  explicit SeedCorpus(std::unique_ptr<State> state);
  std::unique_ptr<State> state;
};

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_SEEDCORPUS_H
