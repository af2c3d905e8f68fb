// The scheduler of a campaign whose cases are known beforehand. Cases enter the
// statistics in their order, each once its failure is examined, so one number
// says what is done.
//
// Footprints are learnt only from the first cases, which every shard runs, and
// from one failure at a time. So each shard and each job decides alike.

#include "fuzz-targets/scheduling/FailureSampler.h"
#include "fuzz-targets/scheduling/Scheduler.h"

#include <deque>

using namespace assay;

namespace {
class CountedScheduler : public Scheduler {
public:
  CountedScheduler(const CaseStream &stream, const CampaignOptions &options,
                   Statistics &statistics);

  std::optional<Task> next(unsigned maxCases) override;
  std::optional<Task> owed() override;
  void finish(Task task, TaskResult result) override;
  void close() override { statistics.untraced += underWay; }
  Checkpoint checkpoint() const override {
    return {.nextCase = nextToCount,
            .earlyFailures = counted.entries,
            .footprints = footprints.all};
  }

private:
  bool isOwn(uint64_t index) const {
    return index % options.shards == options.shard.value_or(0);
  }
  std::string kindOf(const FailedCase &failed) const {
    return stream.generators()[failed.record.generator]->name + ": " +
           failed.bucket;
  }
  uint64_t firstFrom(uint64_t index) const;
  struct OpenFailure {
    FailedCase failed;
    bool isSampled;
    bool isStarted = false;
    std::optional<TaskResult> result;
  };
  void open(FailedCase failed);
  void settle();

  /// As of the cases that are opened, and as of those that are counted.
  FailureSampler ahead, counted;
  uint64_t nextToAssign, nextToChoose, nextToCount;
  /// By their first case: the results that came before an earlier one.
  std::map<uint64_t, TaskResult> early;
  /// The cases that are not yet counted, and their failures.
  std::deque<CaseRecord> records;
  std::deque<OpenFailure> failures;
  unsigned underWay = 0;
};
} // namespace

CountedScheduler::CountedScheduler(const CaseStream &stream,
                                   const CampaignOptions &options,
                                   Statistics &statistics)
    : Scheduler(stream, options, statistics) {
  Checkpoint from = statistics.run.checkpoint.value_or(Checkpoint());
  ahead = counted = {FailureSampler::sizeFor(stream.generators().size()),
                     from.earlyFailures};
  nextToAssign = nextToChoose = nextToCount = firstFrom(from.nextCase);
  footprints.all = from.footprints;
}

/// The first case, from `index` on, that this shard has to run.
uint64_t CountedScheduler::firstFrom(uint64_t index) const {
  uint64_t shard = options.shard.value_or(0);
  return index < ahead.size
             ? index
             : llvm::alignTo(std::max(index, shard), options.shards, shard);
}

std::optional<Task> CountedScheduler::owed() {
  for (OpenFailure &open : failures) {
    uint64_t index = open.failed.record.index;
    if (!open.result && !std::exchange(open.isStarted, true)) {
      auto [kind, id] = footprints.match(open.failed.tracks);
      bool reducesLookalike = open.isSampled || options.known;
      if (kind != Footprints::Match::Repeat &&
          (kind != Footprints::Match::Lookalike || reducesLookalike)) {
        ++underWay;
        return Task{{.footprints = footprints},
                    open.failed,
                    reducesLookalike,
                    std::nullopt,
                    isOwn(index)};
      }
      open.result = {.findingId = kind == Footprints::Match::Repeat ? id : ""};
    }
    // What it teaches may decide the next.
    if (index < ahead.size && !open.result)
      break;
  }
  settle();
  return std::nullopt;
}

std::optional<Task> CountedScheduler::next(unsigned maxCases) {
  // Bounds the memory that one long reduction can hold up.
  constexpr uint64_t maxOpenCases = 50000, maxOpenResults = 64;
  if (std::optional<Task> task = owed())
    return task;
  uint64_t end = options.cases.value_or(INT64_MAX);
  if (nextToAssign >= end || records.size() > maxOpenCases ||
      early.size() > maxOpenResults * options.jobs)
    return std::nullopt;

  bool isOfAllShards = nextToAssign < ahead.size;
  CaseRange range{.first = nextToAssign,
                  .stride = isOfAllShards ? 1 : options.shards,
                  .solver = options.solver,
                  .footprints = footprints};
  uint64_t left = llvm::divideCeil(end - nextToAssign, range.stride);
  range.count =
      std::min<uint64_t>({maxCases, llvm::divideCeil(left, options.jobs),
                          isOfAllShards ? ahead.size - nextToAssign : left});
  nextToAssign = firstFrom(range.index(range.count - 1) + 1);
  return Task{std::move(range)};
}

void CountedScheduler::open(FailedCase failed) {
  CaseRecord &record = failed.record;
  // A hang is slow to reduce.
  unsigned quota = record.verdict == Verdict::Miscompile ? 4
                   : record.verdict == Verdict::Hang     ? 1
                                                         : 2;
  bool isSampled = ahead.selects(kindOf(failed), record.index, quota);
  ahead.note(kindOf(failed), record.index);
  failures.push_back({std::move(failed), isSampled});
}

/// Counts the cases up to the first failure that is not yet examined.
void CountedScheduler::settle() {
  for (; !records.empty(); records.pop_front()) {
    const CaseRecord &record = records.front();
    if (!failures.empty() &&
        failures.front().failed.record.index == record.index) {
      const std::optional<TaskResult> &result = failures.front().result;
      if (!result)
        return;
      counted.note(kindOf(failures.front().failed), record.index);
      for (const Footprint &footprint : result->footprints)
        if (record.index < ahead.size)
          footprints.learn(footprint);
      if (isOwn(record.index))
        ++(result->findingId.empty()
               ? statistics.untraced
               : statistics.findings[result->findingId].count);
      failures.pop_front();
    }
    if (isOwn(record.index))
      statistics.add(record, stream);
    nextToCount = record.index + 1;
  }
}

void CountedScheduler::finish(Task task, TaskResult result) {
  if (!task.failed)
    early[task.cases.first] = std::move(result);
  else if (!result.isCutShort && result.error.empty())
    for (OpenFailure &open : failures)
      if (open.failed.record.index == task.failed->record.index) {
        open.result = result;
        --underWay;
      }

  // After a result that was cut short, no other follows on.
  while (auto entry = early.extract(nextToChoose)) {
    TaskResult &due = entry.mapped();
    for (FailedCase &failed : due.failures)
      open(std::move(failed));
    llvm::append_range(records, due.records);
    if (!due.records.empty())
      nextToChoose = firstFrom(due.records.back().index + 1);
  }
  settle();
}

std::unique_ptr<Scheduler>
assay::makeCountedScheduler(const CaseStream &stream,
                            const CampaignOptions &options,
                            Statistics &statistics) {
  return std::make_unique<CountedScheduler>(stream, options, statistics);
}
