#include "fuzz-targets/FuzzJob.h"

#include "isolation/Interrupt.h"
#include "isolation/Wire.h"
#include "reports/Signature.h"

using namespace assay;

FuzzJob::FuzzJob(const CaseStream &stream, Judge &judge, FindingStore store,
                 std::string runId, Clock::time_point deadline,
                 bool isRepeatable)
    : stream(stream), judge(judge), deadline(deadline),
      worker([this](llvm::StringRef request) { return serve(request); },
             judge.toolchain().options().limits),
      isolated(judge), intake(judge, std::move(store), std::move(runId),
                              deadline, isRepeatable) {}

std::string FuzzJob::serve(llvm::StringRef request) {
  Task task = {};
  Assignment work;
  fromWire(request, task, work);
  if (task == Task::Print) {
    enterPhase(Phase::Generate);
    const CaseRecord &record = ledger->records[ledger->done];
    return toWire(toText(
        stream.generate(record.index, record.generator, judge.context())));
  }
  unsigned batchSize = task == Task::Batches ? judge.runner().batchSize() : 1;
  return toWire(runCaseLoop(stream, judge, work, batchSize, *ledger));
}

/// Nothing if the campaign ends first.
std::optional<Reply> FuzzJob::await(Task task, const Assignment &work) {
  worker.send(toWire(task, work));
  while (!interrupted() && Clock::now() < deadline) {
    Worker::wait(&worker);
    if (std::optional<Reply> reply = worker.poll())
      return reply;
  }
  worker.stop();
  return std::nullopt;
}

void FuzzJob::admit(const Failure &failure, Harvest &harvest) {
  Clock::time_point start = Clock::now();
  CaseRecord &record = ledger->records[failure.position];
  judge.options.refinement.useSolver = record.usedSolver;
  llvm::Expected<Sighting> sighting = intake.take(
      failure, record.generator, stream.origin(record.index, record.generator));
  bool isRepeat = sighting && sighting->signature.empty();
  if (sighting)
    harvest.sightings.push_back(std::move(*sighting));
  else
    harvest.error = llvm::toString(sighting.takeError());
  // A new finding is what a generator is for, so only repeats count against it.
  if (isRepeat)
    record.seconds += secondsSince(start);
}

void FuzzJob::examineDeath(const Death &death, const Assignment &work,
                           Harvest &harvest) {
  unsigned position = ledger->done;
  CaseRecord &record = ledger->records[position];
  if (death.phase != Phase::Pass) {
    recordVerdict(record, isolated.explain(death).judgements);
    return;
  }
  std::string key = death.key() + diagnosticGist(lastWords(death.log));
  if (auto known = knownDeaths.find(key); known != knownDeaths.end()) {
    record.verdict = known->second.verdict;
    harvest.sightings.push_back({known->second.findingId});
    return;
  }

  record.reason =
      "a worker's death did not repeat in a fresh one: " + death.description;
  Reply printed = worker.call(toWire(Task::Print, work));
  if (printed.death)
    return;
  Failure failure{.position = position};
  fromWire(printed.answer, failure.text);
  failure.report = isolated.judge(failure.text);
  Verdict verdict = decisive(failure.report.judgements).verdict;
  if (isFinding(verdict) || verdict == Verdict::Error)
    recordVerdict(record, failure.report.judgements);
  if (!isFinding(verdict))
    return;
  admit(failure, harvest);
  if (harvest.error.empty() &&
      (verdict == Verdict::Crash || verdict == Verdict::Hang))
    knownDeaths[key] = {verdict, harvest.sightings.back().id};
}

Harvest FuzzJob::run(const Assignment &work) {
  casesSinceRestart += work.count;
  if (casesSinceRestart > casesPerContext) {
    worker.stop();
    casesSinceRestart = 0;
  }

  Harvest harvest;
  ledger->done = 0;
  Task task = judge.runner().batchSize() > 1 ? Task::Batches : Task::OneByOne;
  while (ledger->done < work.count && harvest.error.empty()) {
    Clock::time_point start = Clock::now();
    unsigned first = ledger->done;
    std::optional<Reply> reply = await(task, work);
    if (!reply)
      break;
    if (!reply->death) {
      std::vector<Failure> failures;
      fromWire(reply->answer, failures);
      // A tool's batch has many. A small one is reduced sooner, and then the
      // larger ones of its kind may need no reduction.
      llvm::sort(failures, [](const Failure &a, const Failure &b) {
        return std::pair(a.text.program.text.size(), a.position) <
               std::pair(b.text.program.text.size(), b.position);
      });
      for (const Failure &failure : failures)
        admit(failure, harvest);
    } else if (std::exchange(task, Task::OneByOne) == Task::OneByOne &&
               ledger->done < work.count) {
      double seconds = secondsSince(start);
      for (unsigned position = first; position < ledger->done; ++position)
        seconds -= ledger->records[position].seconds;
      ledger->records[ledger->done].seconds = std::max(seconds, 0.0);
      examineDeath(*reply->death, work, harvest);
      ++ledger->done;
    }
  }
  harvest.records.assign(ledger->records.begin(),
                         ledger->records.begin() + ledger->done);
  return harvest;
}
