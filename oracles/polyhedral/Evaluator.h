// Computes single elements of a lifted program's results. It follows the
// dataflow backwards, so an element of a matrix product costs one row and one
// column.

#ifndef ASSAY_ORACLES_POLYHEDRAL_EVALUATOR_H
#define ASSAY_ORACLES_POLYHEDRAL_EVALUATOR_H

#include "oracles/ir/Value.h"
#include "oracles/polyhedral/Lifter.h"

namespace assay::poly {

/// The element, in row-major order, of the contents called `name`. The model
/// must have no parameters.
core::Value evaluateElement(const Lifting &lifting, const Model &model,
                            const core::Input &input, llvm::StringRef name,
                            uint64_t element);

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_EVALUATOR_H
