// Takes a formula apart by the conditions on which the two sides chose
// differently. In each case the choices fold, and the sides mostly become the
// same terms. That is far cheaper than Z3, which would compare them bit by bit.

#ifndef ASSAY_ORACLES_SMT_CASESPLIT_H
#define ASSAY_ORACLES_SMT_CASESPLIT_H

#include "oracles/smt/Sides.h"

namespace assay::smt {

/// A formula that holds exactly when `formula` does, made of the cases that did
/// not fold to false, with its sides. Nothing if that takes more than `budget`
/// visits of nodes, which counts down.
std::optional<std::pair<Term, Sides>>
splitIntoCases(Terms &terms, Term formula, const Sides &sides, int64_t &budget);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_CASESPLIT_H
