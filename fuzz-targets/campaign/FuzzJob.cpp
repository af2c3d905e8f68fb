#include "fuzz-targets/campaign/FuzzJob.h"

#include "fuzz-targets/scheduling/Neighbours.h"
#include "isolation/Interrupt.h"
#include "reducer/replay/Baseline.h"
#include "reports/records/Signature.h"

using namespace assay;

struct FuzzJob::LoopAnswer {
  std::vector<FailedCase> failures;
  /// Those that the worker has loaded.
  std::vector<std::string> dialects;
};

FuzzJob::FuzzJob(const CaseStream &stream, Judge &judge,
                 const CampaignOptions &options, FindingStore store,
                 std::string runId, Clock::time_point deadline)
    : stream(stream), judge(judge), deadline(deadline),
      overtimeSeconds(options.overtimeSeconds()),
      isRepeatable(options.isRepeatable()), baseline(options.baseline),
      worker(judge.toolchain().options().limits),
      recorder(judge, options, std::move(store), std::move(runId), deadline) {
  // They are the same whatever the seed, so that two campaigns agree on a
  // cause. Seeds give few cases that are alike.
  if (stream.seeds)
    recorder.locator().ordinary.generate = Neighbours();
  else
    recorder.locator().ordinary.generate =
        [&stream](const Case &reduced, unsigned generator, uint64_t number) {
          Choices choices(number);
          return stream.generateFrom(choices, generator,
                                     *reduced.program.get()->getContext());
        };
}

FuzzJob::LoopAnswer FuzzJob::runLoop(const CaseRange &range,
                                     unsigned batchSize) {
  LoopAnswer answer{runCaseLoop(stream, judge, range, batchSize, *log)};
  if (log->end == range.count)
    log->megabytes = residentMegabytes();
  for (mlir::Dialect *dialect : judge.context().getLoadedDialects())
    answer.dialects.emplace_back(dialect->getNamespace());
  return answer;
}

CaseText FuzzJob::printCurrentCase() {
  enterPhase(Phase::Generate);
  const CaseRecord &record = log->records[log->done];
  return textOfCase(
      stream, record.index,
      stream.generate(record.index, record.generator, judge.context()));
}

/// The limit for the passes of the case that is under way.
double FuzzJob::passSecondsNow(const CaseRange &range) const {
  double limit = judge.toolchain().options().limits.passSeconds;
  unsigned position = std::min<unsigned>(log->done, range.count - 1);
  unsigned generator = log->records[position].generator;
  return generator < range.patience.size()
             ? std::min<double>(limit, range.patience[generator])
             : limit;
}

/// Nothing if the campaign ends first.
std::optional<Reply<FuzzJob::LoopAnswer>>
FuzzJob::awaitLoop(const CaseRange &range, unsigned batchSize) {
  // A failure that is owed its reduction may be run again after the deadline,
  // and a batch that is under way would lose all its cases.
  constexpr double batchSeconds = 10;
  double overtime = batchSize > 1     ? batchSeconds
                    : range.needsText ? overtimeSeconds + 2
                                      : 0;
  log->mustStop = false;
  auto pending = worker.start(&FuzzJob::runLoop, this, range, batchSize);
  while (!interrupted() &&
         (Clock::now() < deadline || secondsSince(deadline) < overtime)) {
    Worker::wait(&worker);
    log->mustStop = Clock::now() >= deadline;
    worker.limits().passSeconds = passSecondsNow(range);
    if (auto reply = pending.poll())
      return reply;
  }
  worker.stop();
  return std::nullopt;
}

void FuzzJob::receive(LoopAnswer answer, TaskResult &result) {
  constexpr uint64_t closeCases = 8;
  log->done = log->end;
  // Every later worker is forked with them. Loading them is most of what a
  // restart costs, after each crash here and in a reduction.
  for (const std::string &dialect : answer.dialects)
    judge.context().getOrLoadDialect(dialect);
  for (FailedCase &failed : answer.failures) {
    // A pass that gave invalid IR may also have written to stray memory. A
    // fresh worker costs as much as dozens of cases, so where no result must
    // repeat, the old one stays until it fails twice in close succession.
    const CaseRecord &record = failed.record;
    if (record.verdict == Verdict::InvalidIR &&
        judge.runner().sharesProcess() &&
        (isRepeatable ||
         record.index - std::exchange(lastInvalidCase, record.index) <=
             closeCases))
      worker.stop();
    result.failures.push_back(std::move(failed));
  }
}

/// Completes the record of the case that has killed the worker.
std::optional<Failure>
FuzzJob::examineDeath(const Death &death, const CaseRange &range,
                      const std::optional<CaseText> &mutant) {
  Sandbox &sandbox = recorder.sandbox();
  CaseRecord &record = log->records[log->done];
  if (death.phase != Phase::Pass) {
    recordVerdict(record, sandbox.isolated.explain(death).judgements);
    return std::nullopt;
  }
  if (death.cause == Death::Cause::Timeout &&
      passSecondsNow(range) < judge.toolchain().options().limits.passSeconds) {
    record.reason = "the passes were cut short, as slow failures of this "
                    "generator have had their share of the time";
    return std::nullopt;
  }
  std::string words = lastWords(death.log);
  std::string key = death.key() + (words.empty() ? "" : diagnosticGist(words));
  if (auto known = knownDeaths.find(key);
      known != knownDeaths.end() && !range.needsText) {
    record.verdict = known->second.judgement.verdict;
    return known->second;
  }

  // A finding must fail as text too, where its steps are judged one by one.
  record.reason = "a death in the passes did not repeat from the text of the "
                  "case: " +
                  death.description;
  std::optional<CaseText> text =
      mutant ? mutant : worker.call(&FuzzJob::printCurrentCase, this);
  if (!text)
    return std::nullopt;
  RefinementOptions quick = sandbox.options.refinement;
  quick.useSolver = false;
  CaseReport report = sandbox.judge(*text, quick);
  std::optional<Failure> failure = Failure::first(*text, report);
  if (failure || decisive(report.judgements).verdict == Verdict::Error)
    recordVerdict(record, report.judgements);
  // Where each step counts, the next such death may follow a wrong one.
  if ((record.verdict == Verdict::Crash || record.verdict == Verdict::Hang) &&
      judge.defaults.stepping != Stepping::Always)
    knownDeaths[key] = {.judgement = failure->judgement,
                        .stack = failure->stack};
  return failure;
}

TaskResult FuzzJob::runCases(const CaseRange &range) {
  TaskResult result;
  unsigned batchSize =
      stream.guide && stream.guide->steers() ? 1 : judge.runner().batchSize();
  for (log->done = 0; log->done < range.count;) {
    Clock::time_point start = Clock::now();
    unsigned first = log->done;
    std::optional<Reply<LoopAnswer>> reply = awaitLoop(range, batchSize);
    result.isCutShort = !reply;
    if (!reply)
      break;
    if (const CaseRecord &record = log->records[log->begin];
        reply->unrepeated && reply->unrepeated->phase != Phase::Breed &&
        log->begin < range.count)
      result.unrepeatedDeaths.push_back(stream.origin(record) + ": " +
                                        reply->unrepeated->description);
    if (!reply->death) {
      receive(std::move(**reply), result);
      result.isCutShort = log->done < range.count && Clock::now() >= deadline;
      if (result.isCutShort)
        break;
      continue;
    }
    // The death of a batch does not say which of its cases is at fault.
    if (std::exchange(batchSize, 1) > 1 || log->done == range.count ||
        reply->death->phase == Phase::Breed)
      continue;
    double seconds = secondsSince(start);
    for (unsigned position = first; position < log->done; ++position)
      seconds -= log->records[position].seconds;
    CaseRecord &record = log->records[log->done];
    record.seconds = std::max(seconds, 0.0);
    std::optional<CaseText> mutant =
        range.isRerun || !stream.guide ? range.mutant
                                       : stream.guide->mutantText(record.index);
    record.isMutant = mutant.has_value();
    if (std::optional<Failure> failure =
            examineDeath(*reply->death, range, mutant))
      result.failures.push_back(
          {.record = record, .failure = std::move(*failure), .mutant = mutant});
    ++log->done;
  }
  worker.wear(static_cast<double>(range.count) / casesPerContext);
  for (FailedCase &failed : result.failures) {
    failed.bucket = failed.failure.bucket();
    failed.tracks.symptom = failed.failure.symptom();
    failed.tracks.rank = reportRank(failed.failure.judgement);
  }
  result.tracingSeconds = std::exchange(log->tracingSeconds, 0);
  result.records.assign(log->records.begin(), log->records.begin() + log->done);
  return result;
}

void FuzzJob::dropOldFailures(TaskResult &result) {
  llvm::erase_if(result.failures, [&](const FailedCase &failed) {
    // One case must not depend on another where a run has to repeat.
    bool isQuick = !isRepeatable && newBuckets.contains(failed.bucket);
    if (!baseline->has(failed.failure, isQuick)) {
      newBuckets.insert(failed.bucket);
      return false;
    }
    std::ranges::find(result.records, failed.record.index, &CaseRecord::index)
        ->isInBaseline = true;
    return true;
  });
}

TaskResult FuzzJob::examine(Task task) {
  FailedCase &failed = *task.failed;
  const CaseRecord record = failed.record;
  if (!failed.hasText()) {
    CaseRange alone{
        .first = record.index,
        .count = 1,
        .weights = std::vector<unsigned>(stream.generators().size()),
        .solver = record.usedSolver ? SolverUse::All : SolverUse::Off,
        .needsText = true,
        .isRerun = true,
        .mutant = failed.mutant};
    alone.weights[record.generator] = 1;
    TaskResult again = runCases(alone);
    if (again.failures.empty())
      return {.isCutShort = again.isCutShort};
    failed = std::move(again.failures.front());
  }
  recorder.sandbox().options.refinement.useSolver = record.usedSolver;
  recorder.locator().ordinary.kind = record.generator;
  TaskResult result = recorder.record(task, stream.origin(record));
  result.isCutShort =
      result.findingId.empty() && (interrupted() || Clock::now() >= deadline);
  return result;
}

TaskResult FuzzJob::run(Task task) {
  Clock::time_point start = Clock::now();
  task.cases.needsText |= baseline != nullptr;
  TaskResult result =
      task.failed ? examine(std::move(task)) : runCases(task.cases);
  if (baseline)
    dropOldFailures(result);
  result.seconds = secondsSince(start);
  result.jobMegabytes = residentMegabytes();
  result.workerMegabytes = log->megabytes;
  return result;
}
