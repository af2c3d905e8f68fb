// Signatures: what the failures of one cause have in common.

#ifndef ASSAY_REPORTS_RECORDS_SIGNATURE_H
#define ASSAY_REPORTS_RECORDS_SIGNATURE_H

#include "oracles/verdict/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace assay {

/// Grows whenever a failure may get another signature than it did. A stored
/// finding of an earlier version keeps its ID, and is signed again to compare.
constexpr unsigned currentSignatureVersion = 4;

/// The way in which a case fails, which needs no reduction: the verdict, the
/// pass, and the symptom, the gist of the diagnostic or the top of the stack.
/// Failures of different causes may share it.
std::string quickSignature(const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack);

/// Where the verifier trips over what a pass has freed is an accident.
bool isInVerifier(llvm::ArrayRef<std::string> stack);

/// The first line of a diagnostic without what varies from case to case:
/// locations, numbers, names of values, types and quoted text.
std::string diagnosticGist(llvm::StringRef diagnostic);

/// Twelve hexadecimal digits, the same on every platform.
std::string shortHash(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_SIGNATURE_H
