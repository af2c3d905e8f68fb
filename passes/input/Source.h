// MLIR as text or bytecode: reading files, cutting chunks, parsing, printing.

#ifndef ASSAY_PASSES_INPUT_SOURCE_H
#define ASSAY_PASSES_INPUT_SOURCE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

constexpr uint64_t maxSourceMegabytes = 1024;
constexpr unsigned maxNestingDepth = 500;

/// A file, or a chunk of one.
struct Source {
  std::string text;
  std::string file = "<case>";
  /// The line of `file` on which `text` begins.
  unsigned line = 1;

  bool isBytecode() const;
};

inline auto wireFields(Source &source) {
  return std::tie(source.text, source.file, source.line);
}

/// What messages call the file `path`.
inline std::string sourceName(llvm::StringRef path) {
  return path == "-" ? "<stdin>" : path.str();
}

/// Reads `path`, or standard input for "-". Text comes back as UTF-8 with plain
/// line ends and no byte-order mark. Empty and binary files are errors.
llvm::Expected<Source> readSource(llvm::StringRef path);

/// The parts between the marker lines. Those with only comments are left out.
std::vector<Source> splitChunks(const Source &source,
                                llvm::StringRef marker = "// -----");

/// Fails if brackets nest deeper than `maxNestingDepth`.
llvm::Error checkNesting(const Source &source);

/// Parses and verifies. An error starts with "FILE:LINE:COLUMN: ". MLIR's
/// parser can crash, so give it a user's file in a worker first. To read as the
/// user's tool does, use Runner::read().
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
parseSource(const Source &source, mlir::MLIRContext &context);

/// Whether the two differ in nothing but their locations.
bool areSameModule(mlir::ModuleOp left, mlir::ModuleOp right);

/// Custom syntax, or the generic form if `module` does not verify.
std::string printModule(mlir::ModuleOp module);

/// Custom syntax if it reads back as the same program, or else the generic
/// form.
std::string printFaithfully(mlir::ModuleOp module);

std::string printGeneric(mlir::ModuleOp module,
                         mlir::OpPrintingFlags flags = {});

} // namespace assay

#endif // ASSAY_PASSES_INPUT_SOURCE_H
