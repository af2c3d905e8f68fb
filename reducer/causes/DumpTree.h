// Finds the first wrong step in the dumps of a compiler whose passes cannot be
// run from here.

#ifndef ASSAY_REDUCER_CAUSES_DUMPTREE_H
#define ASSAY_REDUCER_CAUSES_DUMPTREE_H

#include "reducer/causes/Dumps.h"
#include "reducer/search/Sandbox.h"

namespace assay {

/// Compares the program after each pass with the one before it, and gives each
/// judgement to `report` with the file of the dump. Each pass has its own
/// liberties, and a function is followed up to its first wrong step. A pass
/// whose input no dump shows is inconclusive.
llvm::Error checkDumpTree(
    Sandbox &sandbox, const DumpSeries &series,
    llvm::function_ref<void(llvm::StringRef file, const Judgement &)> report);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_DUMPTREE_H
