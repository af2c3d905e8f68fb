// Collects MLIR's error diagnostics as text, and drops the others.

#ifndef ASSAY_PASSES_IR_DIAGNOSTICS_H
#define ASSAY_PASSES_IR_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"

#include <string>

namespace assay {

/// A pass reports a broken contract by an error that starts with this.
constexpr llvm::StringLiteral brokenInvariantPrefix = "broken invariant: ";

/// "FILE:LINE:COLUMN: MESSAGE", or only the message if it has no such place.
/// `lineOffset` is added to the line.
inline std::string describeDiagnostic(const mlir::Diagnostic &diagnostic,
                                      unsigned lineOffset = 0) {
  auto place = diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
  if (!place || place.getLine() == 0)
    return diagnostic.str();
  return (place.getFilename().getValue() + ":" +
          llvm::Twine(place.getLine() + lineOffset) + ":" +
          llvm::Twine(place.getColumn()) + ": " + diagnostic.str())
      .str();
}

/// While it lives, keeps the context's first error.
class FirstError {
public:
  explicit FirstError(mlir::MLIRContext &context, unsigned lineOffset = 0)
      : handler(&context, [this, lineOffset](mlir::Diagnostic &diagnostic) {
          if (text.empty() &&
              diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
            text = describeDiagnostic(diagnostic, lineOffset);
        }) {}

  std::string text;

private:
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace assay

#endif // ASSAY_PASSES_IR_DIAGNOSTICS_H
