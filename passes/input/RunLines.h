// What the RUN lines of a lit test ask an opt tool to do with that file. They
// are only read: they never reach a shell, nor choose a program or a plugin.

#ifndef ASSAY_PASSES_INPUT_RUNLINES_H
#define ASSAY_PASSES_INPUT_RUNLINES_H

#include "passes/input/Skip.h"

#include <optional>

namespace assay {

/// A file with this line is several files in a row, each with its own RUN
/// lines.
constexpr llvm::StringLiteral separateCasesMark = "// ASSAY: separate-cases";

struct RunRequest {
  /// The passes of all the stages of one pipe.
  std::string pipeline;
  /// What separates chunks; empty if the file is not split.
  std::string splitMarker;
  /// Chunks with an `expected-error` are then meant to fail.
  bool verifiesDiagnostics = false;

  bool operator==(const RunRequest &) const = default;
};

/// The distinct requests, in order. Nothing if no line gives `file` to an opt
/// tool. Each other call of such a tool is added to `skips`: one that is meant
/// to fail, that reads something else, or that has a word of unknown meaning.
llvm::Expected<std::optional<std::vector<RunRequest>>>
parseRunLines(const Source &file, std::vector<Skip> &skips);

} // namespace assay

#endif // ASSAY_PASSES_INPUT_RUNLINES_H
