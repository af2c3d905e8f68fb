// Simpler values for the arguments of a witness.

#ifndef ASSAY_REDUCER_SEARCH_INPUTS_H
#define ASSAY_REDUCER_SEARCH_INPUTS_H

#include "reducer/search/Sandbox.h"

namespace assay {

/// A job for a Sandbox: values of the type of `input`, an MLIR attribute, that
/// are easier to read; the best first. They differ with the argument's `index`,
/// so that a reader can tell in a result where each came from.
std::vector<std::string> simplerInputs(WorkerState &state,
                                       const std::string &input,
                                       const unsigned &index);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_INPUTS_H
