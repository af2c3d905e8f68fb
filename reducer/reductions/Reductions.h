// The reductions, by the file that defines them.

#ifndef ASSAY_REDUCER_REDUCTIONS_REDUCTIONS_H
#define ASSAY_REDUCER_REDUCTIONS_REDUCTIONS_H

#include "reducer/reductions/Reduction.h"

namespace assay::reductions {

// Passes.cpp
void dropPasses(Draft &draft);
void dropOptions(Draft &draft);
void shrinkOptions(Draft &draft);
void plainPass(Draft &draft);

// Symbols.cpp
void dropSymbols(Draft &draft);
void inlineCalls(Draft &draft);
void dropResults(Draft &draft);
void dropArguments(Draft &draft);
void mergeArguments(Draft &draft);
void plainFunctions(Draft &draft);

// Ops.cpp
void dropDeadOps(Draft &draft);
void cutOps(Draft &draft);
void dropOps(Draft &draft);
void bypassOps(Draft &draft);
void foldOps(Draft &draft);
void reuseValues(Draft &draft);
void dropOperands(Draft &draft);

// Regions.cpp
/// Replaces `op` by one run through its `block`.
void inlineBlockOf(Draft &draft, mlir::Operation *op, mlir::Block &block);
void inlineRegions(Draft &draft);
void promoteRegions(Draft &draft);
void dropCarriedValues(Draft &draft);

// Caches.cpp
void dropHandles(Draft &draft);
void shareRanges(Draft &draft);
void inlineMirroredOps(Draft &draft);

// Blocks.cpp
void foldBranches(Draft &draft);
void mergeBlocks(Draft &draft);
void dropBlockArguments(Draft &draft);
void returnEarly(Draft &draft);

// Attributes.cpp
void dropAttributes(Draft &draft);
void shrinkNumbers(Draft &draft);
void simplifyMaps(Draft &draft);

// Types.cpp
void shrinkExtents(Draft &draft);
void simplifyTypes(Draft &draft);

// Linalg.cpp
void generalizeLinalg(Draft &draft);
void dropLinalgOperands(Draft &draft);
void simplifyLinalgLoops(Draft &draft);

// Schedule.cpp
void simplifySchedule(Draft &draft);
void plainTiling(Draft &draft);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_REDUCTIONS_H
