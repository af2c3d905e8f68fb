#include "fuzz-targets/campaign/FuzzJob.h"

#include "isolation/Interrupt.h"
#include "isolation/Memory.h"
#include "isolation/Wire.h"
#include "reports/records/Signature.h"

using namespace assay;

FuzzJob::FuzzJob(const CaseStream &stream, Judge &judge, FindingStore store,
                 std::string runId, Clock::time_point deadline,
                 bool isRepeatable)
    : stream(stream), judge(judge), deadline(deadline),
      isRepeatable(isRepeatable),
      worker([this](llvm::StringRef request) { return serve(request); },
             judge.toolchain().options().limits),
      isolated(judge), intake(judge, std::move(store), std::move(runId),
                              deadline, isRepeatable) {}

std::string FuzzJob::serve(llvm::StringRef request) {
  Order order = {};
  Assignment work;
  fromWire(request, order, work);
  if (order == Order::Print) {
    enterPhase(Phase::Generate);
    const CaseRecord &record = ledger->records[ledger->done];
    return toWire(textOfCase(
        stream, record.index,
        stream.generate(record.index, record.generator, judge.context())));
  }
  unsigned batchSize = order == Order::Batches ? judge.runner().batchSize() : 1;
  std::vector<Failure> failures =
      runCaseLoop(stream, judge, work, batchSize, *ledger);
  if (ledger->done == work.count)
    ledger->megabytes = residentMegabytes();
  std::vector<std::string> dialects;
  for (mlir::Dialect *dialect : judge.context().getLoadedDialects())
    dialects.emplace_back(dialect->getNamespace());
  return toWire(failures, dialects);
}

/// The limit for the passes of the case that is under way.
double FuzzJob::passSecondsNow(const Assignment &work) const {
  double limit = judge.toolchain().options().limits.passSeconds;
  unsigned position = std::min<unsigned>(ledger->done, work.count - 1);
  unsigned generator = ledger->records[position].generator;
  return generator < work.patience.size()
             ? std::min<double>(limit, work.patience[generator])
             : limit;
}

void FuzzJob::replaceWorker() {
  worker.stop();
  casesSinceRestart = 0;
}

/// Nothing if the campaign ends first.
std::optional<Reply> FuzzJob::await(Order order, const Assignment &work) {
  // A failure that is owed its reduction may be run again after the deadline.
  double overtimeSeconds = work.needsText ? 3 : 0;
  worker.send(toWire(order, work));
  while (!interrupted() && (Clock::now() < deadline ||
                            secondsSince(deadline) < overtimeSeconds)) {
    Worker::wait(&worker);
    worker.limitPasses(passSecondsNow(work));
    if (std::optional<Reply> reply = worker.poll())
      return reply;
  }
  worker.stop();
  return std::nullopt;
}

static void nameWay(Failure &failure) {
  const Judgement &judgement = decisive(failure.report.judgements);
  // A plain failure must not pass for a repeat of one that needs more.
  failure.way = quickSignature(judgement, failure.report.stackOf(judgement)) +
                (judgement.needs.empty() ? "" : ", with needs");
}

std::optional<Failure> FuzzJob::examineDeath(const Death &death,
                                             const Assignment &work) {
  Failure failure{.position = ledger->done};
  CaseRecord &record = ledger->records[failure.position];
  if (death.phase != Phase::Pass) {
    recordVerdict(record, isolated.explain(death).judgements);
    return std::nullopt;
  }
  if (death.cause == Death::Cause::Timeout &&
      passSecondsNow(work) < judge.toolchain().options().limits.passSeconds) {
    record.reason = "the passes were cut short, as slow failures of this "
                    "generator have had their share of the time";
    return std::nullopt;
  }
  std::string words = lastWords(death.log);
  std::string key = death.key() + (words.empty() ? "" : diagnosticGist(words));
  if (auto known = knownDeaths.find(key);
      known != knownDeaths.end() && !work.needsText) {
    record.verdict = known->second.verdict;
    failure.way = known->second.way;
    return failure;
  }

  record.reason =
      "a worker's death did not repeat in a fresh one: " + death.description;
  Reply printed = worker.call(toWire(Order::Print, work));
  if (printed.death)
    return std::nullopt;
  fromWire(printed.answer, failure.text);
  failure.report = intake.workshop().judge(
      failure.text, intake.workshop().options().refinement);
  Verdict verdict = decisive(failure.report.judgements).verdict;
  if (isFinding(verdict) || verdict == Verdict::Error)
    recordVerdict(record, failure.report.judgements);
  if (!isFinding(verdict))
    return std::nullopt;
  nameWay(failure);
  // Where each step counts, the next such death may follow a wrong one.
  if ((verdict == Verdict::Crash || verdict == Verdict::Hang) &&
      judge.defaults.stepping != Stepping::Always)
    knownDeaths[key] = {verdict, failure.way};
  return failure;
}

/// A pass that gave invalid IR may also have written to stray memory. A fresh
/// worker costs as much as dozens of cases, so where no result must repeat, the
/// old one stays until it fails twice in close succession.
bool FuzzJob::mayBeDamaged(const CaseRecord &failed) {
  constexpr uint64_t closeCases = 8;
  if (failed.verdict != Verdict::InvalidIR || judge.toolchain().isExternal())
    return false;
  return failed.index - std::exchange(lastInvalidCase, failed.index) <=
             closeCases ||
         isRepeatable;
}

void FuzzJob::receive(llvm::StringRef answer, Harvest &harvest) {
  std::vector<Failure> failures;
  std::vector<std::string> dialects;
  fromWire(answer, failures, dialects);
  // Every later worker is forked with them. Loading them is most of what a
  // restart costs, after each crash here and in a reduction.
  for (const std::string &dialect : dialects)
    judge.context().getOrLoadDialect(dialect);
  for (Failure &failure : failures) {
    nameWay(failure);
    if (mayBeDamaged(ledger->records[failure.position]))
      replaceWorker();
    harvest.failures.push_back(std::move(failure));
  }
}

Harvest FuzzJob::runCases(const Assignment &work) {
  casesSinceRestart += work.count;
  if (casesSinceRestart > casesPerContext)
    replaceWorker();
  intake.workshop().options().refinement.useSolver = false;

  Harvest harvest;
  ledger->done = 0;
  Order order =
      judge.runner().batchSize() > 1 ? Order::Batches : Order::OneByOne;
  std::optional<unsigned> retried, doubted;
  // An earlier case's pass may have written to stray memory. So what looks like
  // our own fault counts only if it happens again in a fresh worker.
  auto doubts = [&](unsigned position) {
    return !judge.toolchain().isExternal() &&
           std::exchange(doubted, position) != position;
  };
  while (ledger->done < work.count) {
    Clock::time_point start = Clock::now();
    unsigned first = ledger->done;
    std::optional<Reply> reply = await(order, work);
    if (!reply) {
      // The worker may have passed a failure that it had no time to report.
      while (first < ledger->done && !isFinding(ledger->records[first].verdict))
        ++first;
      ledger->done = first;
      harvest.isCutShort = true;
      break;
    }
    if (!reply->death) {
      receive(reply->answer, harvest);
      if (unsigned last = ledger->done - 1;
          ledger->records[last].verdict == Verdict::Error && doubts(last)) {
        replaceWorker();
        ledger->done = last;
      }
      continue;
    }
    casesSinceRestart = 0;
    // Nothing is lost to a stray kill: all that it cut off is run again.
    if (cameFromOutside(*reply->death) &&
        std::exchange(retried, first) != first) {
      ledger->done = first;
      continue;
    }
    if (std::exchange(order, Order::OneByOne) != Order::OneByOne ||
        ledger->done == work.count)
      continue;
    if (reply->death->phase != Phase::Pass &&
        reply->death->cause == Death::Cause::Signal && doubts(ledger->done))
      continue;
    double seconds = secondsSince(start);
    for (unsigned position = first; position < ledger->done; ++position)
      seconds -= ledger->records[position].seconds;
    ledger->records[ledger->done].seconds = std::max(seconds, 0.0);
    if (auto failure = examineDeath(*reply->death, work))
      harvest.failures.push_back(std::move(*failure));
    ++ledger->done;
  }
  harvest.records.assign(ledger->records.begin(),
                         ledger->records.begin() + ledger->done);
  return harvest;
}

Harvest FuzzJob::trace(Task task) {
  Assignment &work = task.work;
  if (task.failure->text.program.text.empty()) {
    work.needsText = true;
    Harvest again = runCases(work);
    if (again.failures.empty())
      return {.isCutShort = again.isCutShort};
    task.failure = std::move(again.failures.front());
  }
  intake.workshop().options().refinement.useSolver =
      work.usesSolver(work.first);
  llvm::Expected<Sighting> sighting =
      intake.trace(*task.failure, stream.origin(work.first, task.generator),
                   task.isOptional);
  if (!sighting)
    return {.error = llvm::toString(sighting.takeError())};
  bool isCutShort =
      sighting->id.empty() && (interrupted() || Clock::now() >= deadline);
  return {.sighting = std::move(*sighting), .isCutShort = isCutShort};
}

Harvest FuzzJob::run(Task task) {
  Clock::time_point start = Clock::now();
  Harvest harvest = task.failure ? trace(std::move(task)) : runCases(task.work);
  harvest.seconds = secondsSince(start);
  harvest.jobMegabytes = residentMegabytes();
  harvest.workerMegabytes = ledger->megabytes;
  return harvest;
}
