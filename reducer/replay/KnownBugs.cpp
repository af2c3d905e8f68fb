#include "reducer/replay/KnownBugs.h"

#include "passes/pipeline/Pipeline.h"
#include "reports/store/Store.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

llvm::Error KnownBugs::read(llvm::StringRef path) {
  if (llvm::Error error = stored.read(path))
    return error;
  Results results;
  llvm::consumeError(readResults(path, results));
  for (const auto &[id, run] : results.runs)
    for (const Footprint &footprint :
         run.checkpoint ? llvm::ArrayRef(run.checkpoint->footprints)
                        : llvm::ArrayRef<Footprint>())
      if (results.findings.contains(footprint.id))
        footprints.emplace(run.checkpoint->build, footprint);
  return llvm::Error::success();
}

const StoredCase *KnownBugs::withId(llvm::StringRef id) const {
  for (const StoredCase &known : stored.cases)
    if (known.finding && known.finding->id() == id)
      return &known;
  return nullptr;
}

const std::optional<Diagnosis> &KnownBugs::diagnose(const StoredCase &known) {
  auto [entry, isNew] = diagnoses.try_emplace(known.path);
  std::optional<CaseText> text =
      isNew ? llvm::expectedToOptional(known.toCase()) : std::nullopt;
  if (!text)
    return entry->second;
  Sandbox &sandbox = triage.sandbox;
  llvm::SaveAndRestore whole(sandbox.options.refinement.entry, std::string());
  llvm::SaveAndRestore anyInput(sandbox.options.refinement.arguments, {});
  if (std::optional<Failure> failure = Failure::first(
          *text, sandbox.judgeOnInput(*text, known.withInput({}))))
    entry->second = llvm::expectedToOptional(
        triage.diagnose(*failure, {.mayChangeRequest = true}));
  return entry->second;
}

/// Costs at most one run of the passes.
bool KnownBugs::mayHaveCauseOf(const StoredCase &known,
                               const Diagnosis &diagnosis) {
  const Footprint &footprint = diagnosis.footprint;
  if (known.finding && !footprint.function.empty() &&
      known.finding->culpritFunction() == footprint.function)
    return true;
  const Judgement &judgement = diagnosis.reduced.judgement;
  if (llvm::none_of(
          known.regression.expectations, [&](const Expectation &expectation) {
            return expectation.outcome == verdictName(judgement.verdict) ||
                   expectation.outcome == "disputed" ||
                   (isCrashOrInvalid(judgement.verdict) &&
                    (expectation.outcome == verdictName(Verdict::Crash) ||
                     expectation.outcome == verdictName(Verdict::InvalidIR)));
          }))
    return false;
  std::optional<CaseText> text = llvm::expectedToOptional(known.toCase());
  if (!text)
    return false;
  bool hasPass = llvm::is_contained(passNames(text->pipeline), judgement.pass);
  // Without a culprit, a finding may take another path once it is reduced anew.
  if (hasPass && known.finding && known.finding->culpritFunction().empty())
    return true;
  // A pattern or a folder may serve any pass, which only a trace can tell.
  if (!footprint.blocks.empty() && judgement.verdict != Verdict::Hang)
    return triage.reached(*text, footprint.blocks) == footprint.blocks;
  // A crash has no blocks. A bare case may run another instance of its
  // function.
  if (const std::optional<Culprit> &culprit = diagnosis.culprit;
      culprit && judgement.verdict == Verdict::Crash)
    return (hasPass && !known.finding) ||
           !triage.reached(*text, {culprit->address - culprit->offset}).empty();
  return diagnosis.culprit || judgement.pass.empty() || hasPass;
}

const StoredCase *
KnownBugs::find(const Diagnosis &diagnosis,
                llvm::function_ref<bool(const StoredCase &)> isSkipped) {
  for (const StoredCase &known : stored.cases)
    if (known.finding && known.finding->signature == diagnosis.signature)
      return &known;
  for (const StoredCase &known : stored.cases)
    if (!(isSkipped && isSkipped(known)) && mayHaveCauseOf(known, diagnosis))
      if (const std::optional<Diagnosis> &today = diagnose(known);
          today && (today->signature == diagnosis.signature ||
                    triage.hasCauseOf(diagnosis, today->footprint) ||
                    triage.hasCauseOf(*today, diagnosis.footprint)))
        return &known;
  return nullptr;
}

const StoredCase *KnownBugs::find(const Failure &failure, bool hasCompany) {
  if (stored.cases.empty())
    return nullptr;
  std::string &entry = triage.sandbox.options.refinement.entry;
  llvm::SaveAndRestore alone(entry,
                             hasCompany ? failure.judgement.function : entry);
  std::optional<Diagnosis> diagnosis = llvm::expectedToOptional(
      triage.diagnose(failure, {.mayChangeRequest = true}));
  return diagnosis ? find(*diagnosis) : nullptr;
}

const StoredCase *KnownBugs::find(const StoredCase &other) {
  if (const StoredCase *same = withId(other.finding->id());
      same || stored.cases.empty())
    return same;
  const std::optional<Diagnosis> &diagnosis = diagnose(other);
  return diagnosis ? find(*diagnosis) : nullptr;
}
