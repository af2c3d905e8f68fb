// Checks the invariants that flattening, the executors and the provers rely on.

#ifndef ASSAY_ORACLES_IR_VERIFIER_H
#define ASSAY_ORACLES_IR_VERIFIER_H

#include "oracles/ir/Program.h"

#include "llvm/Support/Error.h"

namespace assay::core {

/// The first fault in the structured bodies: in their widths and operands,
/// their brackets and jumps, or a register that is read before it has a value.
llvm::Error verify(const Program &program);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_VERIFIER_H
