// Tidies finished code, so that both executors have less to do.

#ifndef ASSAY_ORACLES_IR_COALESCE_H
#define ASSAY_ORACLES_IR_COALESCE_H

#include "oracles/ir/Program.h"

namespace assay::core {

/// Where a sum is only moved into a variable, computes it there. That is how
/// every loop steps its index and its cursors.
void coalesceSums(Function &function);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_COALESCE_H
