// What a program asks of its input on every path, such as that two sizes are
// equal. It spares running the combinations of sizes that say nothing.

#ifndef ASSAY_ORACLES_SMT_REQUIREMENTS_H
#define ASSAY_ORACLES_SMT_REQUIREMENTS_H

#include "oracles/ir/Program.h"
#include "oracles/smt/Terms.h"

namespace assay::smt {

/// Conditions on scalars and sizes. An input that fails one says nothing about
/// `program` as a source. There may be others, which are not found.
std::vector<Term> findRequirements(Terms &terms, const core::Program &program);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_REQUIREMENTS_H
