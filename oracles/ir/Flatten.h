// Turns structured bodies into the jumps that the executors run.

#ifndef ASSAY_ORACLES_IR_FLATTEN_H
#define ASSAY_ORACLES_IR_FLATTEN_H

#include "oracles/ir/Program.h"

namespace assay::core {

/// Writes the `code` of each function that has none yet.
void flatten(Program &program);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_FLATTEN_H
