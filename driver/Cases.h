// Turns the flags of `fuzz` and `gen` into their numbered cases.

#ifndef ASSAY_DRIVER_CASES_H
#define ASSAY_DRIVER_CASES_H

#include "driver/Setup.h"
#include "fuzz-targets/scheduling/CaseStream.h"

#include "llvm/Support/JSON.h"

namespace assay {

/// The stream points into `registry` and `bench`.
llvm::Expected<CaseStream> caseStreamOf(const Arguments &arguments,
                                        const GeneratorRegistry &registry,
                                        Bench &bench, uint64_t seed);

/// What became of the seeds so far.
void printSeedCounts(llvm::raw_ostream &os, const SeedCorpus &seeds);
llvm::json::Object seedCountsToJson(const SeedCorpus &seeds);

} // namespace assay

#endif // ASSAY_DRIVER_CASES_H
