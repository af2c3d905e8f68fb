#include "fuzz-targets/campaign/Campaign.h"

#include "fuzz-targets/campaign/FuzzJob.h"
#include "fuzz-targets/campaign/Resume.h"
#include "isolation/Interrupt.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>
#include <deque>

using namespace assay;

namespace {
class Campaign {
public:
  Campaign(const CaseStream &stream, Judge &judge,
           const CampaignOptions &options, const CampaignObserver &observer,
           FindingStore store);

  llvm::Expected<Statistics> run();

private:
  struct Slot {
    Worker worker;
    Task task;
    PendingReply<TaskResult> pending;
    unsigned casesPerTask = 8;
  };

  TaskResult runInJob(Task task);
  bool isOver() const;
  void assign(Slot &slot);
  TaskResult resultOfDeath(const Task &task, const Death &death) const;
  void collect(Slot &slot, Reply<TaskResult> reply);
  void measure(const Task &task, const TaskResult &result);
  Finding fetch(const std::string &id);
  void announce();
  void excuseKnownBugs();
  llvm::Error writeRun();
  void runJobs();
  void save(bool isLast = false);
  double seconds() const { return secondsBefore + secondsSince(start); }

  const CaseStream &stream;
  Judge &judge;
  const CampaignOptions &options;
  const CampaignObserver &observer;
  FindingStore store;
  Statistics statistics;
  std::unique_ptr<Scheduler> scheduler;
  Clock::time_point start = Clock::now(), deadline = Clock::time_point::max();
  /// The time of this run's earlier starts.
  double secondsBefore = 0;
  size_t announced = 0;
  /// The counts that the store has, by the ID of a finding.
  std::map<std::string, uint64_t> savedCounts;
  std::string fatalError;
  unsigned jobDeathsInARow = 0;
  std::deque<Slot> slots;
  /// Exists only in a job's process.
  std::optional<FuzzJob> job;
};
} // namespace

Campaign::Campaign(const CaseStream &stream, Judge &judge,
                   const CampaignOptions &options,
                   const CampaignObserver &observer, FindingStore store)
    : stream(stream), judge(judge), options(options), observer(observer),
      store(std::move(store)), slots(options.jobs) {
  Results earlier;
  llvm::consumeError(readResults(options.folder, earlier));
  statistics = startingStatistics(options, earlier);
  scheduler = options.isRepeatable()
                  ? makeCountedScheduler(stream, options, statistics)
                  : makeTimedScheduler(stream, options, statistics, earlier);
  if (options.known)
    for (const auto &[build, footprint] : options.known->footprints)
      if (build == options.build)
        scheduler->learn(footprint);
  secondsBefore = statistics.run.seconds;
  if (options.seconds)
    deadline = start + std::chrono::duration_cast<Clock::duration>(
                           std::chrono::duration<double>(*options.seconds));
  // A job runs no pass itself, and its workers have the time limits. Its
  // context grows with each reduction, until the memory limit has it replaced.
  for (Slot &slot : slots)
    slot.worker.limits() = {
        INFINITY, INFINITY,
        std::max<uint64_t>(judge.toolchain().options().limits.megabytes, 1024)};
}

TaskResult Campaign::runInJob(Task task) {
  if (!job)
    job.emplace(stream, judge, options, store, statistics.run.id, deadline);
  return job->run(std::move(task));
}

bool Campaign::isOver() const {
  // A tool that takes nothing will not change its mind.
  constexpr uint64_t patience = 200;
  return interrupted() || !fatalError.empty() || Clock::now() >= deadline ||
         (statistics.rejected >= patience &&
          statistics.rejected ==
              statistics.run.tally.cases - statistics.resumed);
}

void Campaign::assign(Slot &slot) {
  std::optional<Task> task;
  if (!isOver())
    task = scheduler->next(slot.casesPerTask);
  else if (!interrupted() && fatalError.empty() &&
           secondsSince(std::min(deadline, Clock::now())) <
               options.overtimeSeconds())
    task = scheduler->owed();
  if (!task)
    return;
  slot.task = std::move(*task);
  slot.pending = slot.worker.start(&Campaign::runInJob, this, slot.task);
}

TaskResult Campaign::resultOfDeath(const Task &task, const Death &death) const {
  TaskResult result{.isCutShort =
                        isOver() || death.cause == Death::Cause::Killed};
  if (task.failed || result.isCutShort)
    return result;
  for (unsigned position = 0; position < task.cases.count; ++position) {
    CaseRecord &record = result.records.emplace_back();
    record.index = task.cases.index(position);
    record.generator = stream.pick(record.index, task.cases.weights);
    record.reason = "a job of mlir-assay died: " + death.description;
  }
  return result;
}

void Campaign::measure(const Task &task, const TaskResult &result) {
  statistics.run.tally
      .counters[task.failed ? reducingCounter : caseLoopCounter] +=
      std::llround(result.seconds * 1000);
  statistics.run.tally.counters[repeatsCounter] += std::llround(
      1000 *
      (task.failed && !result.isNew ? result.seconds : result.tracingSeconds));
  for (auto [role, megabytes] : {std::pair("job", result.jobMegabytes),
                                 std::pair("worker", result.workerMegabytes)})
    statistics.run.megabytes[role] =
        std::max(statistics.run.megabytes[role], megabytes);
  for (const std::string &death : result.unrepeatedDeaths)
    if (statistics.unrepeatedDeaths.size() < Statistics::maxNamed)
      statistics.unrepeatedDeaths.push_back(death);
}

void Campaign::collect(Slot &slot, Reply<TaskResult> reply) {
  constexpr unsigned maxJobDeaths = 10;
  TaskResult result =
      reply ? std::move(*reply) : resultOfDeath(slot.task, *reply.death);
  // A signal has stopped this job alone, so a new one takes over its task.
  bool wasStopped = result.isCutShort && !isOver();
  jobDeathsInARow = reply.death || wasStopped ? jobDeathsInARow + 1 : 0;
  if (jobDeathsInARow > maxJobDeaths) {
    result = {.isCutShort = true,
              .error = "the campaign's jobs keep dying: " +
                       (reply.death ? reply.death->description : "stopped")};
  } else if (wasStopped) {
    slot.worker.stop();
    slot.pending = slot.worker.start(&Campaign::runInJob, this, slot.task);
    return;
  }
  if (fatalError.empty())
    fatalError = result.error;

  if (!slot.task.failed && result.seconds > 0) {
    // Long enough to hide the cost of asking, or of starting a tool.
    double wanted = judge.runner().batchSize() == 1  ? 0.1
                    : judge.toolchain().forkServer() ? 0.7
                                                     : 2;
    double growth = std::clamp(wanted / result.seconds, 0.5, 4.0);
    slot.casesPerTask =
        std::clamp(static_cast<unsigned>(slot.casesPerTask * growth), 8U,
                   CaseRange::maxCases);
  }
  measure(slot.task, result);
  // A plainer finding may have taken the place of the one that was shown.
  if (std::optional<Finding> finding =
          !result.footprints.empty() && slot.task.isOwn
              ? store.find(result.findingId)
              : std::nullopt)
    statistics.findings[result.findingId].finding = std::move(*finding);
  scheduler->finish(std::move(slot.task), std::move(result));
}

/// A finding that has had no reduction in this run. That of a known bug is
/// copied into the folder.
Finding Campaign::fetch(const std::string &id) {
  std::optional<Finding> finding = store.find(id);
  const StoredCase *known = options.known ? options.known->withId(id) : nullptr;
  if (finding || !known)
    return finding.value_or(Finding());
  finding = known->finding;
  finding->hits = {{statistics.run.id, 1}};
  if (llvm::Error error = store.add(*finding).takeError())
    fatalError = llvm::toString(std::move(error));
  return *finding;
}

/// Tells the observer of the findings that are new in the statistics.
void Campaign::announce() {
  if (std::exchange(announced, statistics.findings.size()) ==
      statistics.findings.size())
    return;
  for (auto &[id, seen] : statistics.findings) {
    if (seen.finding.signature.empty())
      seen.finding = fetch(id);
    if (statistics.run.firstSeen.try_emplace(id, seconds()).second &&
        !(options.known && options.known->withId(id)))
      observer.onFinding(seen.finding, store.folderOf(id));
  }
}

/// The record goes first, and the findings' counts follow it. So after a kill
/// they may lag behind the checkpoint, but never hold a case twice.
llvm::Error Campaign::writeRun() {
  Checkpoint &checkpoint =
      statistics.run.checkpoint.emplace(scheduler->checkpoint());
  checkpoint.build = options.build;
  checkpoint.generators = statistics.generators;
  checkpoint.errors = statistics.errors;
  for (const auto &[id, seen] : statistics.findings)
    checkpoint.hits[id] = seen.count;
  if (llvm::Error error = store.save(statistics.run))
    return error;
  // A user may remove a finding that has been read, while the run goes on.
  for (const auto &[id, count] : checkpoint.hits)
    if (std::exchange(savedCounts[id], count) != count &&
        isFindingFolder(store.folderOf(id)))
      if (llvm::Error error = store.count(id, statistics.run.id, count))
        return error;
  return llvm::Error::success();
}

void Campaign::save(bool isLast) {
  statistics.run.megabytes["campaign"] = residentMegabytes();
  statistics.run.sample(seconds());
  if (observer.onSave)
    observer.onSave(statistics.run, isLast);
  if (std::string message = llvm::toString(writeRun()); fatalError.empty())
    fatalError = std::move(message);
}

/// Keeps the jobs busy until the campaign is over and they have answered.
void Campaign::runJobs() {
  constexpr double graceSeconds = 3;
  auto workers =
      llvm::map_to_vector(slots, [](Slot &slot) { return &slot.worker; });
  Clock::time_point lastSave = start;
  std::optional<Clock::time_point> interruptedAt;
  while (!interruptedAt || secondsSince(*interruptedAt) < graceSeconds) {
    for (Slot &slot : slots)
      if (auto reply = slot.pending.poll())
        collect(slot, std::move(*reply));
    for (Slot &slot : slots)
      if (!slot.worker.busy())
        assign(slot);
    announce();
    if (llvm::none_of(workers, [](Worker *worker) { return worker->busy(); }))
      break;
    if (interrupted() && !interruptedAt) {
      interruptedAt = Clock::now();
      for (Worker *worker : workers)
        worker->interrupt();
    }
    // A save waits for the disk once a finding, while jobs may wait for cases.
    if (secondsSince(lastSave) >=
        std::clamp(secondsSince(start) / 20, 1.0, 15.0)) {
      save();
      lastSave = Clock::now();
    }
    statistics.run.seconds = seconds();
    observer.onProgress(statistics);
    Worker::wait(workers);
  }
}

void Campaign::excuseKnownBugs() {
  statistics.run.known.clear();
  for (auto &[id, seen] : statistics.findings) {
    StoredCases own;
    llvm::consumeError(own.read(store.folderOf(id)));
    if (const StoredCase *known =
            own.cases.empty() ? nullptr
                              : options.known->find(own.cases.front())) {
      seen.knownAs = known->path;
      statistics.run.known.push_back(id);
    }
  }
}

llvm::Expected<Statistics> Campaign::run() {
  catchInterrupts();
  runJobs();
  slots.clear();
  scheduler->close();
  announce();
  if (options.known)
    excuseKnownBugs();
  save(/*isLast=*/true);
  if (!fatalError.empty())
    return llvm::createStringError(fatalError);
  return std::move(statistics);
}

llvm::Expected<Statistics>
assay::runCampaign(const CaseStream &stream, Judge &judge,
                   const CampaignOptions &options,
                   const CampaignObserver &observer) {
  llvm::Expected<FindingStore> store = FindingStore::open(options.folder);
  if (!store)
    return store.takeError();
  return Campaign(stream, judge, options, observer, std::move(*store)).run();
}
