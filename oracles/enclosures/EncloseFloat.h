// The parts of `enclose` that deal with float ops, whose formats fit a double.

#ifndef ASSAY_ORACLES_ENCLOSURES_ENCLOSEFLOAT_H
#define ASSAY_ORACLES_ENCLOSURES_ENCLOSEFLOAT_H

#include "oracles/enclosures/Enclosure.h"

namespace assay::core {

/// Any float op.
Enclosure encloseFloat(const Instruction &instruction,
                       const EnclosedOperands &operands, uint64_t bits);

/// The results of an op from floats to a float, if it uses none of its flags.
Interval encloseStrictly(const Instruction &instruction, const Interval &a,
                         const Interval &b, const Interval &c = {});

/// FAdd, FSub, FMul, FDiv or FFma with a flag of AnyLoosening.
Enclosure encloseRegrouped(const Instruction &instruction,
                           const EnclosedOperands &operands, double nominal);

} // namespace assay::core

#endif // ASSAY_ORACLES_ENCLOSURES_ENCLOSEFLOAT_H
