// Finds out which passes the targets feed, by looking at their cases.

#ifndef ASSAY_FUZZ_TARGETS_SURVEY_H
#define ASSAY_FUZZ_TARGETS_SURVEY_H

#include "generators/Generator.h"

#include <map>
#include <set>

namespace assay {

/// For each pass, the targets that ran it in a fixed sample of cases.
std::map<std::string, std::set<std::string>>
targetsByPass(const GeneratorRegistry &registry, mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SURVEY_H
