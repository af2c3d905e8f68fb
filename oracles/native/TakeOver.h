// Judges a pair that is too large for the interpreter by optimised native code.

#ifndef ASSAY_ORACLES_NATIVE_TAKEOVER_H
#define ASSAY_ORACLES_NATIVE_TAKEOVER_H

#include "isolation/Worker.h"
#include "oracles/refinement/SecondOpinion.h"

namespace assay {

/// For the one input on which two programs differ.
constexpr uint64_t replaySteps = 8'000'000'000;

/// Replaces the inconclusive `judgement`, or adds to its reason.
void takeOver(const JudgedPair &pair, Judgement &judgement, Limits limits);

/// Tries `judgement`, which is no proof, on Executors::large too.
void tryLargeSizes(const JudgedPair &pair, Judgement &judgement, Limits limits);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_TAKEOVER_H
