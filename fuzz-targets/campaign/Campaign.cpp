#include "fuzz-targets/campaign/Campaign.h"

#include "fuzz-targets/campaign/FuzzJob.h"
#include "fuzz-targets/campaign/Plan.h"
#include "fuzz-targets/campaign/RunKeeper.h"
#include "isolation/Interrupt.h"
#include "isolation/Memory.h"
#include "isolation/Wire.h"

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

  llvm::Expected<CampaignState> run();

private:
  struct Slot {
    Slot(Worker::Job job, Limits limits) : worker(std::move(job), limits) {}
    Worker worker;
    Task task;
    /// How many cases to assign next.
    unsigned appetite = 8;
    unsigned attempts = 0;
  };

  std::string serve(llvm::StringRef request);
  bool isOver() const;
  void assign(Slot &slot);
  Harvest harvestOfDeath(const Task &task, const Death &death) const;
  void collect(Slot &slot, const Reply &reply);
  void measure(const Task &task, const Harvest &harvest);
  void tend();
  void save();
  double seconds() const { return secondsBefore + secondsSince(start); }

  Judge &judge;
  const CampaignOptions &options;
  const CampaignObserver &observer;
  FindingStore store;
  Books books;
  CampaignState &state = books.state;
  RunKeeper keeper{books, store};
  std::unique_ptr<Plan> plan;
  Clock::time_point start = Clock::now(), deadline = Clock::time_point::max();
  /// The time of this run's earlier starts.
  double secondsBefore = 0;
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
    : judge(judge), options(options), observer(observer),
      store(std::move(store)), books{stream, options} {
  Results earlier;
  llvm::consumeError(earlier.read(options.folder));
  keeper.open(earlier);
  plan = options.isRepeatable() ? makeCountedPlan(books)
                                : makeTimedPlan(books, earlier);
  secondsBefore = state.run.seconds;
  if (options.seconds)
    deadline = start + std::chrono::duration_cast<Clock::duration>(
                           std::chrono::duration<double>(*options.seconds));
  // A job runs no pass itself, and its workers have the time limits. Its
  // context grows with each reduction, until the memory limit has it replaced.
  Limits limits{
      INFINITY, INFINITY,
      std::max<uint64_t>(judge.toolchain().options().limits.megabytes, 1024)};
  for (unsigned i = 0; i < options.jobs; ++i)
    slots.emplace_back(
        [this](llvm::StringRef request) { return serve(request); }, limits);
}

std::string Campaign::serve(llvm::StringRef request) {
  if (!job)
    job.emplace(books.stream, judge, store, state.run.id, deadline,
                options.isRepeatable());
  Task task;
  fromWire(request, task);
  return toWire(job->run(std::move(task)));
}

bool Campaign::isOver() const {
  // A tool that takes nothing will not change its mind.
  constexpr uint64_t patience = 200;
  return interrupted() || !fatalError.empty() || Clock::now() >= deadline ||
         (state.rejected >= patience &&
          state.rejected == state.run.tally.cases - state.resumed);
}

void Campaign::assign(Slot &slot) {
  constexpr double overtimeSeconds = 1;
  std::optional<Task> task;
  // A tool needs whole batches.
  if (!isOver())
    task = plan->next(std::max(slot.appetite, judge.runner().batchSize() / 4));
  else if (!interrupted() && fatalError.empty() &&
           secondsSince(std::min(deadline, Clock::now())) < overtimeSeconds)
    task = plan->owed();
  if (!task)
    return;
  slot.task = std::move(*task);
  slot.attempts = 1;
  slot.worker.send(toWire(slot.task));
}

Harvest Campaign::harvestOfDeath(const Task &task, const Death &death) const {
  Harvest harvest{.isCutShort = isOver()};
  if (task.failure || harvest.isCutShort)
    return harvest;
  for (unsigned position = 0; position < task.work.count; ++position) {
    CaseRecord &record = harvest.records.emplace_back();
    record.index = task.work.index(position);
    record.generator = books.stream.pick(record.index, task.work.weights);
    record.reason = "a job of mlir-assay died: " + death.description;
  }
  return harvest;
}

void Campaign::measure(const Task &task, const Harvest &harvest) {
  state.run.tally.counters[task.failure ? reducingCounter : caseLoopCounter] +=
      std::llround(harvest.seconds * 1000);
  for (auto [role, megabytes] : {std::pair("job", harvest.jobMegabytes),
                                 std::pair("worker", harvest.workerMegabytes)})
    state.run.megabytes[role] = std::max(state.run.megabytes[role], megabytes);
}

void Campaign::collect(Slot &slot, const Reply &reply) {
  constexpr unsigned maxJobDeaths = 10, maxAttempts = 2;
  Harvest harvest;
  if (reply.death)
    harvest = harvestOfDeath(slot.task, *reply.death);
  else
    fromWire(reply.answer, harvest);
  // A job that a signal has stopped alone is as good as killed.
  bool wasKilled = reply.death ? cameFromOutside(*reply.death)
                               : harvest.isCutShort && !isOver();
  jobDeathsInARow = reply.death || wasKilled ? jobDeathsInARow + 1 : 0;
  if (jobDeathsInARow > maxJobDeaths) {
    harvest = {.isCutShort = true,
               .error = "the campaign's jobs keep dying: " +
                        (reply.death ? reply.death->description : "stopped")};
  } else if (!isOver() &&
             (wasKilled || (reply.death && slot.attempts++ < maxAttempts))) {
    slot.worker.stop();
    slot.worker.send(toWire(slot.task));
    return;
  }
  if (fatalError.empty())
    fatalError = harvest.error;

  if (!slot.task.failure && harvest.seconds > 0) {
    // Long enough to hide the cost of asking, or of starting a tool.
    double wanted = judge.toolchain().isExternal() ? 2 : 0.1;
    double growth = std::clamp(wanted / harvest.seconds, 0.5, 4.0);
    slot.appetite = std::clamp(static_cast<unsigned>(slot.appetite * growth),
                               8U, Assignment::maxCases);
  }
  measure(slot.task, harvest);
  if (const Sighting &sighting = harvest.sighting; !sighting.id.empty()) {
    Sighting &shown = state.findings[sighting.id].first;
    if (shown.id.empty() || !isPlainer(shown.judgement, sighting.judgement))
      shown = sighting;
  }
  plan->finish(std::move(slot.task), std::move(harvest));
  keeper.announce(seconds(), observer);
}

void Campaign::save() {
  state.run.megabytes["campaign"] = residentMegabytes();
  state.run.sample(seconds());
  if (observer.onSave)
    observer.onSave(state.run);
  if (std::string message = llvm::toString(keeper.save(*plan));
      fatalError.empty())
    fatalError = std::move(message);
}

/// Keeps the jobs busy until the campaign is over and they have answered.
void Campaign::tend() {
  constexpr double graceSeconds = 3;
  auto workers =
      llvm::map_to_vector(slots, [](Slot &slot) { return &slot.worker; });
  Clock::time_point lastSave = start;
  std::optional<Clock::time_point> interruptedAt;
  while (!interruptedAt || secondsSince(*interruptedAt) < graceSeconds) {
    for (Slot &slot : slots)
      if (std::optional<Reply> reply = slot.worker.poll())
        collect(slot, *reply);
    for (Slot &slot : slots)
      if (!slot.worker.busy())
        assign(slot);
    if (llvm::none_of(workers, [](Worker *worker) { return worker->busy(); }))
      break;
    if (interrupted() && !interruptedAt) {
      interruptedAt = Clock::now();
      for (Worker *worker : workers)
        worker->interrupt();
    }
    // A save waits for the disk once a finding, while jobs may wait for work.
    if (secondsSince(lastSave) >=
        std::clamp(secondsSince(start) / 20, 1.0, 15.0)) {
      save();
      lastSave = Clock::now();
    }
    state.run.seconds = seconds();
    observer.onProgress(state);
    Worker::wait(workers);
  }
}

llvm::Expected<CampaignState> Campaign::run() {
  catchInterrupts();
  tend();
  slots.clear();
  plan->close();
  keeper.announce(seconds(), observer);
  save();
  if (!fatalError.empty())
    return llvm::createStringError(fatalError);
  return std::move(state);
}

llvm::Expected<CampaignState>
assay::runCampaign(const CaseStream &stream, Judge &judge,
                   const CampaignOptions &options,
                   const CampaignObserver &observer) {
  llvm::Expected<FindingStore> store = FindingStore::open(options.folder);
  if (!store)
    return store.takeError();
  return Campaign(stream, judge, options, observer, std::move(*store)).run();
}
