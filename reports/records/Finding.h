// A finding: one failing case that stands for all the failures of its cause.

#ifndef ASSAY_REPORTS_RECORDS_FINDING_H
#define ASSAY_REPORTS_RECORDS_FINDING_H

#include "oracles/verdict/Verdict.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

/// Whether the witness of `first` is plain, and that of `second` is not.
inline bool isPlainer(const Judgement &first, const Judgement &second) {
  return first.needs.empty() && !second.needs.empty();
}

/// The lowest goes first in a list, and makes the best report of its cause:
/// plain witnesses before others, and wrong values before other failures.
unsigned reportRank(const Judgement &judgement);

/// Such as "aliasing, poison".
std::string describeNeeds(const Judgement &judgement);

/// Such as " [needs aliasing, poison]", or "" for a plain witness.
std::string needsRemark(const Judgement &judgement);

struct Finding {
  /// What the failures of one cause have in common; see
  /// reports/records/Signature.h.
  std::string signature;
  /// What the oracles say about `input`.
  Judgement judgement;
  /// The rewrite pattern or the transform op at fault, where one is known.
  std::string pattern;
  /// The function at fault, with its file and line where they are known, such
  /// as "foldSum (Fold.cpp:12)". Empty if the passes' code cannot be seen.
  std::string culprit;
  /// What the passes do to `input`, such as "replaces arith.subi by
  /// arith.addi".
  std::string edit;
  /// The frames of a crash, innermost first.
  std::vector<std::string> stack;

  /// The pipeline of `input`, as mlir-opt takes it.
  std::string pipeline;
  /// What ran the passes, such as "mlir-opt", and its version.
  std::string tool, version;
  /// Flags that the tool needs beside the pipeline, such as its plugins.
  std::vector<std::string> toolFlags;
  /// Those that `check` needs beside them to give both sides their meaning.
  std::vector<std::string> loweringFlags;
  bool allowReassociation = false;

  /// The text of input.mlir, output.mlir and original.mlir. The first and the
  /// last start with a RUN line; `output` is empty if the passes gave none.
  std::string input, output, original;
  /// The number of ops in `input` and in `original`; zero if not counted.
  unsigned ops = 0, originalOps = 0;
  /// Where `original` came from, such as "mem2reg-llvm, seed 1, case 17".
  std::string origin;

  /// The input with a `main` that calls it on the witness and prints the
  /// outcome, and the pipeline that lowers it to the LLVM dialect. Both are
  /// empty where no native run can show the failure.
  std::string nativeMain, nativeLowering;

  /// How often each run of a campaign met it, by RunRecord::id. A run's count
  /// only grows, so two copies unite without counting anything twice.
  std::map<std::string, uint64_t> hits;

  /// The rules by which it was signed; see currentSignatureVersion.
  unsigned signatureVersion = 1;

  /// The name of its folder: a hash of the signature.
  std::string id() const;
  uint64_t count() const;
  /// Adds the hits of `other`, a finding of the same signature.
  void uniteHits(const Finding &other);
  llvm::StringRef culpritFunction() const;
  llvm::StringRef culpritFile() const;
  /// What goes wrong, and where in the pass, such as "a wrong value where it
  /// removes llvm.intr.memset (in memsetGetStored, LLVMMemorySlot.cpp)".
  std::string summary() const;
  /// That, after the verdict and the pass.
  std::string title() const;
};

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_FINDING_H
