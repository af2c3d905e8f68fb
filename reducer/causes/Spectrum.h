// Finds the blocks that set failing runs of a pass apart from passing ones.
//
// A reduced case has many variants, of which some fail. A block is suspect if
// the failing ones reach it and the passing ones do not, by Ochiai's measure.
// Of the most suspect, the first to be reached is where the runs part; those
// after it are its consequences.

#ifndef ASSAY_REDUCER_CAUSES_SPECTRUM_H
#define ASSAY_REDUCER_CAUSES_SPECTRUM_H

#include "passes/code/PassCode.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace assay {

class Spectrum {
public:
  using Filter = llvm::function_ref<bool(CodeAddress)>;

  /// `reached` is what the reduced case itself reaches, in order.
  Spectrum(llvm::ArrayRef<CodeAddress> reached, Filter isPassLogic);

  /// The blocks that may yet be the most suspect, ascending.
  std::vector<CodeAddress> watched() const;
  /// Adds a run that has reached these of the watched blocks.
  void add(llvm::ArrayRef<CodeAddress> reached, bool fails);

  unsigned failing = 1, passing = 0;
  /// The failing runs that were not traced, as there were enough.
  unsigned untraced = 0;

  struct Suspects {
    /// The most suspect, in the order in which they are reached.
    std::vector<CodeAddress> top;
    /// Those, and the lesser suspects that all failures reach.
    std::vector<CodeAddress> path;
    /// Of the top ones, from 0 to 1.
    double score = 0;
  };
  /// Among the blocks of pass logic, or among the others.
  Suspects suspects(bool ofPassLogic) const;

private:
  struct Block {
    CodeAddress address;
    bool isPassLogic;
    unsigned failing = 1, passing = 0;
  };
  double scoreOf(const Block &block) const;
  const Block *mostSuspect(bool ofPassLogic) const;

  std::vector<Block> blocks;
};

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_SPECTRUM_H
