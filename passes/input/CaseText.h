// A case as text: the form in which it is stored, and sent to a worker.

#ifndef ASSAY_PASSES_INPUT_CASETEXT_H
#define ASSAY_PASSES_INPUT_CASETEXT_H

#include "passes/input/Source.h"
#include "passes/ir/Case.h"

#include <optional>

namespace assay {

struct CaseText {
  Source program;
  std::string pipeline;
  bool allowReassociation = false;
  /// A transform script, to be embedded in the program once both are parsed.
  std::optional<Source> schedule;
  Aliasing aliasing = Aliasing::ByPass;
  /// Passes that are not under test, and that make the source of `program`.
  std::string preparation;

  /// The same case for another program, which is prepared, and in which any
  /// schedule is embedded.
  CaseText with(Source other, std::string passes) const {
    return {std::move(other), std::move(passes), allowReassociation,
            std::nullopt, aliasing};
  }
};

inline auto wireFields(CaseText &text) {
  return std::tie(text.program, text.pipeline, text.allowReassociation,
                  text.schedule, text.aliasing, text.preparation);
}

CaseText toText(const Case &testCase);

/// The case of `text`, whose program and schedule have been read as `program`.
Case toCase(const CaseText &text, mlir::OwningOpRef<mlir::ModuleOp> program);

/// The flag that asks for `aliasing`, such as "--alias-arguments", or "".
llvm::StringRef aliasingFlag(Aliasing aliasing);

/// What a line such as `// ASSAY: alias-arguments` in `text` asks for.
Aliasing aliasingMarkedIn(llvm::StringRef text);

/// `word` as a POSIX shell and a RUN line read it back.
std::string quoteWord(llvm::StringRef word);

/// The comment lines that make a file a case for `check` and for lit: a RUN
/// line for an anchored `pipeline`, and the marks for reassociation and
/// aliasing.
std::string caseHeader(llvm::StringRef pipeline, bool allowReassociation,
                       llvm::StringRef toolName = "mlir-opt",
                       Aliasing aliasing = Aliasing::ByPass);

/// Which passes to run on a user's file. With neither, its RUN lines say.
struct PassChoice {
  std::optional<std::string> pipeline;
  std::optional<Source> schedule;
  /// If not empty, only this pass is tested, after those that come before it.
  std::string onlyPass;
};

/// Whether `choice` or a RUN line has passes for `file`.
bool namesPasses(const Source &file, const PassChoice &choice);

/// One case for each pipeline and chunk of `file`. Fails if nothing names the
/// passes.
llvm::Expected<std::vector<CaseText>> casesOfFile(const Source &file,
                                                  const PassChoice &choice);

} // namespace assay

#endif // ASSAY_PASSES_INPUT_CASETEXT_H
