// What the passes did to a case, hashed into a few bits.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_TRAITS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_TRAITS_H

#include "passes/ir/Case.h"

#include <bitset>

namespace assay {

using Traits = std::bitset<512>;

/// The kinds of op that the passes have brought in, and those they removed.
Traits changesBetween(mlir::ModuleOp source, mlir::ModuleOp output);

Traits kindsOfOp(mlir::ModuleOp program);
/// The kinds of op that `output` has fewer of. If there are none, or if it is
/// null, all those of `source`.
Traits kindsRemoved(mlir::ModuleOp source, mlir::ModuleOp output);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_TRAITS_H
