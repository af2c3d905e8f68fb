// Signatures: what the failures of one cause have in common.

#ifndef ASSAY_REPORTS_SIGNATURE_H
#define ASSAY_REPORTS_SIGNATURE_H

#include "oracles/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

#include <set>
#include <string>

namespace assay {

/// The names of the ops and traits that set a program apart.
using Shape = std::set<std::string>;

/// The way in which a case fails, which needs no reduction: the verdict, the
/// pass, and the symptom, the gist of the diagnostic or the top of the stack.
/// Failures of different causes may share it.
std::string quickSignature(const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack);

/// The signature of a finding. `shape` is that of the reduced case, and counts
/// only where the failure does not name its own place, as a crash does.
std::string finalSignature(const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack,
                           llvm::StringRef pattern, const Shape &shape);

/// The first line of a diagnostic without what varies from case to case:
/// locations, numbers, names of values, types and quoted text.
std::string diagnosticGist(llvm::StringRef diagnostic);

/// Twelve hexadecimal digits, the same on every platform.
std::string shortHash(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_SIGNATURE_H
