// A case as text: the form in which it is stored, and sent to a worker.

#ifndef ASSAY_PASSES_CASETEXT_H
#define ASSAY_PASSES_CASETEXT_H

#include "passes/Case.h"
#include "passes/Source.h"

#include <optional>

namespace assay {

struct CaseText {
  Source program;
  std::string pipeline;
  bool allowReassociation = false;
  /// A transform script, to be embedded in the program once both are parsed.
  std::optional<Source> schedule;
};

inline auto wireFields(CaseText &text) {
  return std::tie(text.program, text.pipeline, text.allowReassociation,
                  text.schedule);
}

CaseText toText(const Case &testCase);

/// `word` as a POSIX shell and a RUN line read it back.
std::string quoteWord(llvm::StringRef word);

/// The comment lines that make a file a case for `check` and for lit: a RUN
/// line for an anchored `pipeline`, and the mark that allows reassociation.
std::string caseHeader(llvm::StringRef pipeline, bool allowReassociation,
                       llvm::StringRef toolName = "mlir-opt");

/// Makes `schedule` the script that `transform-interpreter` finds in `program`.
void embedSchedule(mlir::ModuleOp program,
                   mlir::OwningOpRef<mlir::ModuleOp> schedule);

/// Which passes to run on a user's file. With neither, its RUN lines say.
struct PassChoice {
  std::optional<std::string> pipeline;
  std::optional<Source> schedule;
};

/// Whether `choice` or a RUN line has passes for `file`.
bool namesPasses(const Source &file, const PassChoice &choice);

/// One case for each pipeline and chunk of `file`. Fails if nothing names the
/// passes.
llvm::Expected<std::vector<CaseText>> casesOfFile(const Source &file,
                                                  const PassChoice &choice);

} // namespace assay

#endif // ASSAY_PASSES_CASETEXT_H
