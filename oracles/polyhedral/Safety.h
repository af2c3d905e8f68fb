// Checks that a lifted program has no data race, and uses no block that has
// ended.

#ifndef ASSAY_ORACLES_POLYHEDRAL_SAFETY_H
#define ASSAY_ORACLES_POLYHEDRAL_SAFETY_H

#include "oracles/polyhedral/Model.h"

namespace assay::poly {

/// Throws unless that holds for all `inputs`.
void requireSafety(const Model &model, Inputs &inputs);

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_SAFETY_H
