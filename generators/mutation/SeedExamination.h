// Finds out whether a seed can be mutated, and which of its functions.

#ifndef ASSAY_GENERATORS_MUTATION_SEEDEXAMINATION_H
#define ASSAY_GENERATORS_MUTATION_SEEDEXAMINATION_H

#include "passes/ir/Case.h"

namespace assay {

class Judge;

/// Of the trials of a seed, the one with the last value speaks for it.
enum class Fitness : uint32_t {
  Unknown,
  Unparsed,
  NoFunction,
  NeedsTestDialect,
  NeedsPass,
  TooCostly,
  Sound,
  /// Some of its functions are miscompiled, and others can be mutated.
  PartlyFailing,
  Failing,
};

struct Examination {
  Fitness fitness : 4 = Fitness::Unknown;
  /// A bit for each miscompiled function, by a hash of its name.
  uint32_t failingFunctions : 28 = 0;

  bool isMutable() const {
    return fitness == Fitness::Sound || fitness == Fitness::PartlyFailing;
  }
  bool fails() const { return fitness >= Fitness::PartlyFailing; }
};

/// `Sound`, unless no passes could make use of `program`, which is null if it
/// does not parse.
Fitness examineProgram(mlir::ModuleOp program, Judge &judge);

/// Judges `passes` on a copy of `program`. It changes the options of `judge`,
/// and a pass may crash, so call this in a process of its own.
Examination examinePasses(mlir::ModuleOp program, const Case &passes,
                          Judge &judge);

/// The functions of `program` that may be mutated.
llvm::SmallVector<mlir::Operation *> soundEntriesOf(mlir::ModuleOp program,
                                                    Examination examination);

/// For the summary. `fitness` is known, and less than `Sound`.
llvm::StringRef reasonToSkip(Fitness fitness);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_SEEDEXAMINATION_H
