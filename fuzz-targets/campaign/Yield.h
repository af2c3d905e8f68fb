// Finds out which generators feed each pass, and what becomes of their cases.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_YIELD_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_YIELD_H

#include "generators/builder/Generator.h"
#include "isolation/Worker.h"
#include "passes/runners/Patterns.h"

#include "llvm/ADT/StringMap.h"

namespace assay {

class Judge;

using GeneratorsByPass = llvm::StringMap<std::vector<const Generator *>>;

/// The generators that are made for each pass. One named TARGET/PASS says so
/// itself; of the others, a fixed sample of cases is looked at.
llvm::Expected<GeneratorsByPass>
generatorsByPass(const GeneratorRegistry &registry, Judge &judge);

/// Counts of cases that reached one pass.
struct PassYield {
  unsigned cases = 0;
  /// The pass gave valid output that differs from its input.
  unsigned changed = 0;
  /// Of those, the ones found to refine their input, or not to.
  unsigned judged = 0;
  /// Miscompilations, invalid IR, crashes and hangs.
  unsigned findings = 0;
  /// Those that it has tried, or is known to have, and those that it applied.
  PatternUse patterns;

  std::vector<std::string> neverApplied() const;
};

/// Measures passes in a worker. The counts depend only on the arguments.
class YieldMeter {
public:
  /// Both must outlive the meter.
  YieldMeter(const GeneratorsByPass &generators, Judge &judge);

  /// Runs and judges `pass` alone, on what the passes before it make of `count`
  /// cases. It gives up on a pass that often hangs.
  PassYield measure(llvm::StringRef pass, unsigned count, uint64_t seed);

private:
  const GeneratorsByPass &generators;
  Judge &judge;
  Worker worker;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_YIELD_H
