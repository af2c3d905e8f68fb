#include "oracles/verdict/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

#include <array>

using namespace assay;

template <typename Enum>
static std::optional<Enum> findByName(llvm::ArrayRef<llvm::StringLiteral> all,
                                      llvm::StringRef name) {
  const auto *found = llvm::find(all, name);
  if (found == all.end())
    return std::nullopt;
  return static_cast<Enum>(found - all.begin());
}

static constexpr std::array<llvm::StringLiteral, numVerdicts> names = {
    "proved",           "bounded",    "tested",    "unchanged",
    "miscompile",       "invalid-ir", "crash",     "hang",
    "broken-invariant", "declined",   "undefined", "unsupported",
    "inconclusive",     "error"};

llvm::StringRef assay::verdictName(Verdict verdict) {
  return names[static_cast<unsigned>(verdict)];
}

std::optional<Verdict> assay::parseVerdict(llvm::StringRef name) {
  return findByName<Verdict>(names, name);
}

std::string assay::structuralCause(const Judgement &judgement) {
  if (blamesOp(judgement))
    return (judgement.cause == Cause::Clone ? "clone of " : "round trip of ") +
           judgement.op;
  return judgement.cause == Cause::Repeat ? "two runs differ" : "";
}

static constexpr std::array<llvm::StringLiteral, numNeeds> needNames = {
    "aliasing",      "poison",          "read-only-memory", "extreme-value",
    "several-calls", "unusual-pointer", "global-state",     "external-effects"};

llvm::StringRef assay::needName(Need need) {
  return needNames[static_cast<unsigned>(need)];
}

std::optional<Need> assay::parseNeed(llvm::StringRef name) {
  return findByName<Need>(needNames, name);
}

static constexpr std::array<llvm::StringLiteral, 7> nativeStatusNames = {
    "confirmed",   "not-confirmable", "contradicted", "agrees",
    "not-audited", "lowering-fault",  "disagrees"};

llvm::StringRef assay::nativeStatusName(NativeOpinion::Status status) {
  return nativeStatusNames[status];
}

std::optional<NativeOpinion::Status>
assay::parseNativeStatus(llvm::StringRef name) {
  return findByName<NativeOpinion::Status>(nativeStatusNames, name);
}
