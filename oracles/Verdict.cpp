#include "oracles/Verdict.h"

#include <array>

using namespace assay;

static constexpr std::array<llvm::StringLiteral, numVerdicts> names = {
    "proved",           "bounded",    "tested",    "unchanged",
    "miscompile",       "invalid-ir", "crash",     "hang",
    "broken-invariant", "declined",   "undefined", "unsupported",
    "inconclusive",     "error"};

llvm::StringRef assay::verdictName(Verdict verdict) {
  return names[static_cast<unsigned>(verdict)];
}

std::optional<Verdict> assay::parseVerdict(llvm::StringRef name) {
  for (unsigned index = 0; index < numVerdicts; ++index)
    if (names[index] == name)
      return static_cast<Verdict>(index);
  return std::nullopt;
}

static constexpr std::array<llvm::StringLiteral, 7> nativeStatusNames = {
    "confirmed",   "not-confirmable", "contradicted", "agrees",
    "not-audited", "lowering-fault",  "disagrees"};

llvm::StringRef assay::nativeStatusName(NativeOpinion::Status status) {
  return nativeStatusNames[status];
}

std::optional<NativeOpinion::Status>
assay::parseNativeStatus(llvm::StringRef name) {
  for (unsigned index = 0; index < nativeStatusNames.size(); ++index)
    if (nativeStatusNames[index] == name)
      return static_cast<NativeOpinion::Status>(index);
  return std::nullopt;
}
