// Signatures: what the failures of one cause have in common.

#ifndef ASSAY_REPORTS_RECORDS_SIGNATURE_H
#define ASSAY_REPORTS_RECORDS_SIGNATURE_H

#include "oracles/verdict/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

#include <set>
#include <string>

namespace assay {

/// The names of the ops and traits that set a program apart.
using Shape = std::set<std::string>;

/// What a signature is made of, where a failure does not name its own place.
struct Evidence {
  Symptom symptom;
  llvm::StringRef pattern, root;
  Shape shape;
  /// If set, it is all that counts beside the verdict and the pass.
  std::string cause;
};

struct SignatureTable {
  /// Each drops what a dialect knows to be chance, or names the cause.
  std::vector<void (*)(Evidence &)> refinements;
};

/// Grows whenever a failure may get another signature than it did. A stored
/// finding of an earlier version keeps its ID, and is signed again to compare.
constexpr unsigned currentSignatureVersion = 3;

/// The way in which a case fails, which needs no reduction: the verdict, the
/// pass, and the symptom, the gist of the diagnostic or the top of the stack.
/// Failures of different causes may share it.
std::string quickSignature(const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack);

/// The signature of a finding. `shape` is that of the reduced case, and counts
/// only where the failure does not name its own place, as a crash does.
/// `pattern` is a step of a schedule, or a rewrite pattern that was applied to
/// an op of the name `root`.
std::string finalSignature(const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack,
                           llvm::StringRef pattern, const Shape &shape,
                           llvm::StringRef root = "");

/// The pass that a signature names; none if it names a pattern or a folder.
llvm::StringRef passOfSignature(llvm::StringRef signature);

/// The first line of a diagnostic without what varies from case to case:
/// locations, numbers, names of values, types and quoted text.
std::string diagnosticGist(llvm::StringRef diagnostic);

/// Twelve hexadecimal digits, the same on every platform.
std::string shortHash(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_SIGNATURE_H
