// Reads what `--mlir-print-ir-after-all` and its relatives have printed: a log,
// or the files of `--mlir-print-ir-tree-dir`.

#ifndef ASSAY_REDUCER_CAUSES_DUMPS_H
#define ASSAY_REDUCER_CAUSES_DUMPS_H

#include "passes/input/Source.h"

namespace assay {

struct Dump {
  /// Its text is empty while it is still in a file of its own.
  Source source;
  std::string pass;
  /// The line that tells before from after, and may name the op.
  std::string header;
  /// It holds the whole program, and not one function of it.
  bool isOfModule = false;

  bool isBefore() const {
    return llvm::StringRef(header).contains("Dump Before");
  }
  /// The pass failed, so the IR need not be valid.
  bool isOfFailure() const {
    return llvm::StringRef(header).contains(" Failed (");
  }
};

/// The dumps of one program, in the order of time.
struct DumpSeries {
  /// The folder or the log.
  std::string path;
  std::vector<Dump> dumps;
};

/// Takes the dumps out of `files`, and gives them by program.
std::vector<DumpSeries> takeDumpTrees(std::vector<std::string> &files);

/// The dumps among the other messages of `log`; there may be none.
DumpSeries dumpsOfLog(const Source &log);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_DUMPS_H
