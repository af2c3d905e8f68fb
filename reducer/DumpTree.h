// Finds the first wrong step in what `--mlir-print-ir-tree-dir` wrote, for
// compilers whose passes cannot be run from here.

#ifndef ASSAY_REDUCER_DUMPTREE_H
#define ASSAY_REDUCER_DUMPTREE_H

#include "reducer/Workshop.h"

namespace assay {

/// Whether `path` is a folder of such dumps.
bool isDumpTree(llvm::StringRef path);

/// Compares the program after each pass with the one before it, and gives each
/// judgement to `report` with the file of the dump. Each pass has its own
/// liberties, and a function is followed up to its first wrong step.
llvm::Error checkDumpTree(
    Workshop &workshop, llvm::StringRef folder,
    llvm::function_ref<void(llvm::StringRef file, const Judgement &)> report);

} // namespace assay

#endif // ASSAY_REDUCER_DUMPTREE_H
