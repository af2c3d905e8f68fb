// How another executor than the interpreter gets its say on a verdict.

#ifndef ASSAY_ORACLES_REFINEMENT_SECONDOPINION_H
#define ASSAY_ORACLES_REFINEMENT_SECONDOPINION_H

#include "oracles/refinement/Refinement.h"
#include "oracles/translate/ModuleTranslator.h"

namespace assay {

struct Executors;

/// `translator` has made a core program of `function`, which is or stands for
/// the source's `sourceFunction`.
struct TranslatedFunction {
  ModuleTranslator &translator;
  mlir::Operation *function, *sourceFunction;
};

/// Two functions that checkPair() has just judged.
struct JudgedPair {
  TranslatedFunction source, target;
  const RefinementOptions &options;
  Executors &executors;
};

/// A run alone has no result once it has read what an external function gives.
/// `reads` is not zero for the slots that it has read.
template <typename Reads>
std::optional<RunResult> refuseExternalCalls(const Interface &interface,
                                             const Reads &reads) {
  for (unsigned slot : interface.externalSlots)
    if (slot < reads.size() && reads[slot])
      return RunResult{Verdict::Unsupported,
                       "an external function: " + interface.slots[slot].name};
  return std::nullopt;
}

class SecondOpinion {
public:
  virtual ~SecondOpinion() = default;

  /// May add to `judgement`, and replace one that is inconclusive.
  virtual void review(const JudgedPair &pair, Judgement &judgement) = 0;

  /// Runs a function in place of the interpreter.
  virtual RunResult run(const TranslatedFunction &function,
                        const core::Input &input) = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_SECONDOPINION_H
