#include "reducer/replay/KnownBugs.h"

#include "passes/pipeline/Pipeline.h"
#include "reports/records/Signature.h"

using namespace assay;

std::string KnownBugs::signatureOf(const Failure &failure) {
  std::optional<Diagnosis> diagnosis = llvm::expectedToOptional(
      triage.diagnose(failure, {.mayChangeRequest = true}));
  return diagnosis ? diagnosis->finding.signature : "";
}

/// Whether `text` may fail with `signature`. A pattern or a folder may serve
/// any pass.
static bool mayHaveSignature(const CaseText &text, llvm::StringRef signature) {
  llvm::StringRef pass = passOfSignature(signature);
  std::vector<std::string> own = passNames(text.pipeline);
  return pass.empty() || pass == "canonicalize" ||
         llvm::is_contained(own, pass) || llvm::is_contained(own, "assay-tile");
}

std::string KnownBugs::find(llvm::StringRef signature, Verdict verdict) {
  for (const StoredCase &known : stored.cases)
    if (known.finding && known.finding->signature == signature)
      return known.path;

  auto allowsVerdict = [&](const Expectation &expectation) {
    return expectation.outcome == verdictName(verdict) ||
           expectation.outcome == "disputed";
  };
  for (const StoredCase &known : stored.cases) {
    if ((known.finding &&
         known.finding->signatureVersion >= currentSignatureVersion) ||
        llvm::none_of(known.regression.expectations, allowsVerdict))
      continue;
    std::optional<CaseText> text = llvm::expectedToOptional(known.toCase());
    if (!text || !mayHaveSignature(*text, signature))
      continue;
    auto [entry, isNew] = entrySignatures.try_emplace(known.path);
    Sandbox &sandbox = triage.sandbox;
    if (isNew)
      if (std::optional<Failure> failure = Failure::first(
              *text, sandbox.judgeOnInput(*text, known.withInput({}))))
        entry->second = signatureOf(*failure);
    if (entry->second == signature)
      return known.path;
  }
  return "";
}

std::string KnownBugs::find(const Failure &failure, bool hasCompany) {
  if (stored.cases.empty())
    return "";
  std::string &entry = triage.sandbox.options.refinement.entry;
  std::string given = std::exchange(
      entry, hasCompany ? failure.judgement.function : std::string(entry));
  std::string signature = signatureOf(failure);
  entry = given;
  return signature.empty() ? "" : find(signature, failure.judgement.verdict);
}
