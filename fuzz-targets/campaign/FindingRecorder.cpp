#include "fuzz-targets/campaign/FindingRecorder.h"

#include "isolation/Interrupt.h"
#include "reducer/replay/Baseline.h"
#include "reports/records/Signature.h"

#include <cmath>

using namespace assay;

FindingRecorder::FindingRecorder(Judge &judge, const CampaignOptions &options,
                                 FindingStore store, std::string runId,
                                 Clock::time_point deadline)
    : options(options), triage(judge), store(std::move(store)),
      runId(std::move(runId)), deadline(deadline) {
  llvm::consumeError(earlier.stored.read(this->store.folder()));
  llvm::erase_if(earlier.stored.cases, [&](const StoredCase &known) {
    return !known.finding || known.finding->hits.contains(this->runId);
  });
  if (options.known)
    llvm::copy_if(
        options.known->stored.cases, std::back_inserter(earlier.stored.cases),
        [](const StoredCase &known) { return known.finding.has_value(); });
}

/// The case loop's worker may have been damaged by an earlier case. So invalid
/// IR counts only as the case's text gives it in a fresh worker.
static std::optional<Failure> repeatFailure(Sandbox &sandbox,
                                            const Failure &failure) {
  if (failure.judgement.verdict != Verdict::InvalidIR ||
      !sandbox.runner().sharesProcess())
    return failure;
  CaseReport again = sandbox.judge(failure.text, sandbox.options.refinement);
  return failure.alike(failure.text, again)
             ? failure
             : Failure::first(failure.text, again);
}

std::optional<Diagnosis>
FindingRecorder::diagnose(const Failure &failure,
                          std::optional<double> maxSeconds) {
  // Where time must not decide, the number of edits that are tried does.
  constexpr unsigned maxEdits = 20000;
  bool isRepeatable = options.isRepeatable();
  double seconds = maxSeconds.value_or(isRepeatable ? INFINITY : 60);
  double graceSeconds = isRepeatable ? 10
                        : maxSeconds ? 0
                                     : options.overtimeSeconds() + 1;
  Clock::time_point start = Clock::now();
  unsigned edits = 0;
  bool isLate = false;
  auto shouldStop = [&] {
    isLate = secondsSince(start) > seconds ||
             (Clock::now() > deadline && secondsSince(deadline) > graceSeconds);
    return isLate || ++edits > maxEdits;
  };
  // An edit may bring in an older fault.
  auto isNew = [&](const Failure &smaller) {
    return !options.baseline ||
           !options.baseline->has(smaller, /*isQuick=*/true);
  };
  std::optional<Diagnosis> diagnosis = llvm::expectedToOptional(triage.diagnose(
      failure,
      {.mayChangeRequest = true, .admits = isNew, .shouldStop = shouldStop}));
  // A reduction that was cut short gives no telling signature.
  if ((isLate || interrupted()) &&
      (maxSeconds || isRepeatable || options.known))
    return std::nullopt;
  return diagnosis;
}

std::optional<Finding>
FindingRecorder::findSameCause(const Diagnosis &diagnosis,
                               const Footprints &footprints) {
  if (std::optional<Finding> same = store.find(shortHash(diagnosis.signature)))
    return same;
  for (const Footprint &footprint : footprints.all)
    if (triage.hasCauseOf(diagnosis, footprint)) {
      const StoredCase *known = earlier.withId(footprint.id);
      return known ? known->finding : store.find(footprint.id);
    }
  // Unless the status depends on it, a duplicate is better than a long search.
  auto isSkipped = [&](const StoredCase &known) {
    return !options.known &&
           ((Clock::now() > deadline && !options.isRepeatable()) ||
            llvm::is_contained(
                llvm::map_range(footprints.all, std::mem_fn(&Footprint::id)),
                known.finding->id()));
  };
  const StoredCase *known = earlier.find(diagnosis, isSkipped);
  return known ? known->finding : std::nullopt;
}

TaskResult FindingRecorder::record(const Task &task, llvm::StringRef origin) {
  const Footprints &footprints = task.cases.footprints;
  const Failure &failure = task.failed->failure;
  Tracks tracks = task.failed->tracks;
  tracks.reached =
      triage.reached(failure.text, footprints.blocks(tracks.symptom));
  tracks.traced = footprints.all.size();
  auto [kind, id] = footprints.match(tracks);
  if (kind == Footprints::Match::Repeat)
    return {.findingId = id};
  if (kind == Footprints::Match::Lookalike && !task.reducesLookalike)
    return {};

  std::optional<Failure> failing = repeatFailure(sandbox(), failure);
  std::optional<Diagnosis> diagnosis =
      failing ? diagnose(*failing, task.maxSeconds) : std::nullopt;
  if (!diagnosis)
    return {};
  std::optional<Finding> same = findSameCause(*diagnosis, footprints);
  TaskResult result{.findingId =
                        same ? same->id() : shortHash(diagnosis->signature)};
  auto kindsIn = [](WorkerState &state, const CaseText &text) {
    mlir::ModuleOp program = state.parse(text);
    return program ? kindsOfOp(program) : Traits();
  };
  result.reducedKinds =
      sandbox().run(kindsIn, diagnosis->reduced.text).value_or(Traits());
  Footprint footprint = diagnosis->footprint;
  footprint.id = result.findingId;
  result.footprints = {footprint};
  // The reduction may have laid bare another symptom. The next failure like
  // this one would do so too, and give no better report.
  if (!tracks.symptom.starts_with(footprint.symptom))
    footprint.symptom = tracks.symptom;
  footprint.rank = std::min(footprint.rank, tracks.rank);
  result.footprints.push_back(footprint);
  if (same &&
      reportRank(diagnosis->reduced.judgement) >= reportRank(same->judgement))
    return result;

  Finding finding = triage.describe(*diagnosis);
  if (same)
    std::tie(finding.signature, finding.signatureVersion) =
        std::pair(same->signature, same->signatureVersion);
  finding.origin = origin;
  finding.hits[runId] = task.isOwn;
  if (llvm::Error error = store.add(finding).moveInto(result.isNew))
    return {.error = llvm::toString(std::move(error))};
  result.isNew &= !same;
  result.isDistinct =
      result.isNew && (footprint.isDecisive || kind == Footprints::Match::New);
  return result;
}
