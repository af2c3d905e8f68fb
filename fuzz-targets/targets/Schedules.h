// The generators whose cases are transform schedules: for the rewrites that no
// pass reaches.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_SCHEDULES_H
#define ASSAY_FUZZ_TARGETS_TARGETS_SCHEDULES_H

#include "generators/builder/Generator.h"

namespace assay {

/// One for each set of `transform.apply_patterns`.
void addPatternSetGenerators(GeneratorRegistry &registry);

/// One for each transform op that rewrites a `linalg` or `tensor` op.
void addStructuredStepGenerators(GeneratorRegistry &registry);

/// One for each transform op that rewrites a loop, a buffer or a function.
void addProgramStepGenerators(GeneratorRegistry &registry);

inline void addScheduleGenerators(GeneratorRegistry &registry) {
  addPatternSetGenerators(registry);
  addStructuredStepGenerators(registry);
  addProgramStepGenerators(registry);
}

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_SCHEDULES_H
