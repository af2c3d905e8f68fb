#include "fuzz-targets/Campaign.h"

#include "fuzz-targets/FuzzJob.h"
#include "fuzz-targets/Steering.h"
#include "isolation/Interrupt.h"
#include "isolation/Wire.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>
#include <ctime>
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
    Assignment work;
    Clock::time_point started;
    /// How many cases to assign next.
    unsigned appetite = 8;
    bool isSecondAttempt = false;
  };

  std::string serve(llvm::StringRef request);
  bool isOver() const;
  void assign(Slot &slot);
  void collect(Slot &slot, const Reply &reply);
  void book(const Harvest &harvest);
  void tend();
  void save();

  const CaseStream &stream;
  Judge &judge;
  const CampaignOptions &options;
  const CampaignObserver &observer;
  FindingStore store;
  Steering steering;
  CampaignState state;
  Clock::time_point start = Clock::now(), deadline = Clock::time_point::max();
  uint64_t nextCase = 0;
  /// The counts that the store has, by the ID of a finding.
  std::map<std::string, uint64_t> savedCounts;
  std::string fatalError;
  unsigned jobDeathsInARow = 0;
  std::deque<Slot> slots;
  /// Exists only in a job's process.
  std::optional<FuzzJob> job;
};
} // namespace

/// Where earlier runs of the same description left off, so that a campaign that
/// is started again meets new cases.
static uint64_t casesDoneBefore(const CampaignOptions &options) {
  Results results;
  llvm::consumeError(results.read(options.folder));
  uint64_t cases = 0;
  for (const auto &[id, run] : results.runs)
    if (run.description == options.description)
      cases += run.tally.cases;
  return cases;
}

Campaign::Campaign(const CaseStream &stream, Judge &judge,
                   const CampaignOptions &options,
                   const CampaignObserver &observer, FindingStore store)
    : stream(stream), judge(judge), options(options), observer(observer),
      store(std::move(store)),
      steering(stream.generators(), options.solver == SolverUse::All) {
  state.run.description = options.description;
  state.run.started = std::time(nullptr);
  state.run.id = options.isRepeatable() ? repeatableRunId(options.description)
                                        : newRunId();
  nextCase = options.isRepeatable() ? options.shard.value_or(0)
                                    : casesDoneBefore(options);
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
    job.emplace(stream, judge, store, state.run.id, deadline,
                options.isRepeatable());
  Assignment work;
  fromWire(request, work);
  return toWire(job->run(work));
}

bool Campaign::isOver() const {
  // A tool that takes nothing will not change its mind.
  constexpr uint64_t patience = 200;
  return interrupted() || !fatalError.empty() || Clock::now() >= deadline ||
         (state.rejected >= patience &&
          state.rejected == state.run.tally.cases);
}

void Campaign::assign(Slot &slot) {
  constexpr unsigned solverSample = 32;
  // Reductions make an assignment seem slow, but a tool needs whole batches.
  Assignment work{nextCase, options.shards,
                  std::max(slot.appetite, judge.runner().batchSize() / 4)};
  if (options.cases) {
    if (nextCase >= *options.cases)
      return;
    uint64_t left = llvm::divideCeil(*options.cases - nextCase, options.shards);
    work.count =
        std::min<uint64_t>(work.count, llvm::divideCeil(left, options.jobs));
  }
  if (!options.isRepeatable())
    work.weights = steering.weights();
  if (options.solver == SolverUse::All)
    work.solverEvery = 1;
  else if (options.solver == SolverUse::Sample &&
           (options.isRepeatable() || steering.solverHasTime()))
    work.solverEvery = solverSample;

  nextCase = work.index(work.count);
  slot.work = std::move(work);
  slot.started = Clock::now();
  slot.isSecondAttempt = false;
  slot.worker.send(toWire(slot.work));
}

void Campaign::book(const Harvest &harvest) {
  for (const CaseRecord &record : harvest.records) {
    state.add(record, stream);
    steering.learn(record);
  }
  for (const Sighting &sighting : harvest.sightings) {
    CampaignState::Seen &seen = state.findings[sighting.id];
    if (seen.count++ > 0)
      continue;
    seen.first = sighting;
    state.run.firstSeen[sighting.id] = secondsSince(start);
    observer.onFinding(sighting, store.folderOf(sighting.id));
  }
  if (fatalError.empty())
    fatalError = harvest.error;
}

void Campaign::collect(Slot &slot, const Reply &reply) {
  constexpr unsigned maxJobDeaths = 10;
  Harvest harvest;
  if (!reply.death) {
    fromWire(reply.answer, harvest);
    jobDeathsInARow = 0;
  } else if (++jobDeathsInARow > maxJobDeaths) {
    harvest.error =
        "the campaign's jobs keep dying: " + reply.death->description;
  } else if (!isOver() && !std::exchange(slot.isSecondAttempt, true)) {
    slot.worker.send(toWire(slot.work));
    return;
  } else if (!isOver()) {
    for (unsigned position = 0; position < slot.work.count; ++position) {
      CaseRecord &record = harvest.records.emplace_back();
      record.index = slot.work.index(position);
      record.generator = stream.pick(record.index, slot.work.weights);
      record.reason = "a job of mlir-assay died: " + reply.death->description;
    }
  }
  book(harvest);

  // Long enough to hide the cost of asking, or of starting a tool.
  double wanted = judge.toolchain().isExternal() ? 2 : 0.1;
  double growth = std::clamp(wanted / secondsSince(slot.started), 0.5, 4.0);
  slot.appetite = std::clamp(static_cast<unsigned>(slot.appetite * growth), 8U,
                             Assignment::maxCases);
}

void Campaign::save() {
  state.run.sample(secondsSince(start));
  if (observer.onSave)
    observer.onSave(state.run);
  llvm::Error error = store.save(state.run);
  for (const auto &[id, seen] : state.findings)
    if (!error && std::exchange(savedCounts[id], seen.count) != seen.count)
      error = store.count(id, state.run.id, seen.count);
  if (std::string message = llvm::toString(std::move(error));
      fatalError.empty())
    fatalError = std::move(message);
}

/// Keeps the jobs busy until the campaign is over and they have answered.
void Campaign::tend() {
  constexpr double secondsBetweenSaves = 1, graceSeconds = 3;
  auto workers =
      llvm::map_to_vector(slots, [](Slot &slot) { return &slot.worker; });
  Clock::time_point lastSave = start;
  std::optional<Clock::time_point> interruptedAt;
  while (!interruptedAt || secondsSince(*interruptedAt) < graceSeconds) {
    for (Slot &slot : slots) {
      if (std::optional<Reply> reply = slot.worker.poll())
        collect(slot, *reply);
      if (!slot.worker.busy() && !isOver())
        assign(slot);
    }
    if (llvm::none_of(workers, [](Worker *worker) { return worker->busy(); }))
      break;
    if (interrupted() && !interruptedAt) {
      interruptedAt = Clock::now();
      for (Worker *worker : workers)
        worker->interrupt();
    }
    if (secondsSince(lastSave) >= secondsBetweenSaves) {
      save();
      lastSave = Clock::now();
    }
    state.run.seconds = secondsSince(start);
    observer.onProgress(state);
    Worker::wait(workers);
  }
}

llvm::Expected<CampaignState> Campaign::run() {
  catchInterrupts();
  tend();
  slots.clear();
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
