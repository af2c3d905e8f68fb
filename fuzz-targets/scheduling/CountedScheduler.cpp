// The scheduler of a campaign whose cases are known beforehand. Cases enter the
// statistics in their order, each once its failure has a finding, so one number
// says what is done.

#include "fuzz-targets/scheduling/FailureSampler.h"
#include "fuzz-targets/scheduling/Scheduler.h"

#include <deque>
#include <set>

using namespace assay;

namespace {
class CountedScheduler : public Scheduler {
public:
  CountedScheduler(const CaseStream &stream, const CampaignOptions &options,
                   Statistics &statistics);

  std::optional<Task> next(unsigned maxCases) override;
  std::optional<Task> owed() override;
  void finish(Task task, TaskResult result) override;
  void close() override { statistics.untraced += waiters.size(); }
  Checkpoint checkpoint() const override {
    return {.nextCase = nextToCount,
            .earlyFailures = counted.entries,
            .buckets = buckets.entries()};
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
  void choose(FailedCase failed);
  bool countFailure(const FailedCase &failed);

  /// As of the cases that are chosen from, and as of those that are counted.
  FailureSampler ahead, counted;
  uint64_t nextToAssign, nextToChoose, nextToCount;
  /// By their first case: the results that came before an earlier one.
  std::map<uint64_t, TaskResult> early;
  /// The cases that are not yet counted, and their failures.
  std::deque<CaseRecord> records;
  std::deque<FailedCase> failures;
  std::deque<Task> reductions;
  /// By the case that is reduced, the case that waits for it.
  std::map<uint64_t, uint64_t> waiters;
  /// By such a case: the result, once it is there.
  std::map<uint64_t, std::optional<TaskResult>> awaited;
  /// The buckets of which this process has had a failure reduced.
  std::set<std::string> traced;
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
  for (const BucketEntry &entry : from.buckets)
    buckets.learn(entry);
}

/// The first case, from `index` on, that this shard has to run.
uint64_t CountedScheduler::firstFrom(uint64_t index) const {
  uint64_t shard = options.shard.value_or(0);
  return index < ahead.size
             ? index
             : llvm::alignTo(std::max(index, shard), options.shards, shard);
}

std::optional<Task> CountedScheduler::owed() {
  if (reductions.empty())
    return std::nullopt;
  Task task = std::move(reductions.front());
  reductions.pop_front();
  return task;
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
                  .solver = options.solver};
  uint64_t left = llvm::divideCeil(end - nextToAssign, range.stride);
  range.count =
      std::min<uint64_t>({maxCases, llvm::divideCeil(left, options.jobs),
                          isOfAllShards ? ahead.size - nextToAssign : left});
  nextToAssign = firstFrom(range.index(range.count - 1) + 1);
  return Task{std::move(range)};
}

void CountedScheduler::choose(FailedCase failed) {
  CaseRecord &record = failed.record;
  // A crash is told by its stack, and a hang is slow to reduce.
  unsigned quota = record.verdict == Verdict::Crash       ? 0
                   : record.verdict == Verdict::Hang      ? 1
                   : record.verdict == Verdict::InvalidIR ? 3
                                                          : 8;
  std::string kind = kindOf(failed);
  uint64_t index = record.index;
  bool isSelected = ahead.selects(kind, index, quota);
  ahead.note(kind, index);
  failures.push_back({record, {}, failed.bucket, failed.traits});
  bool isCovered =
      traced.contains(failed.bucket) || buckets.knows(failed.bucket);
  if (!isOwn(index) || (!isSelected && isCovered))
    return;

  // To have a finding to count this under, reduce what another shard does.
  if (!isSelected) {
    record.index = ahead.entries[kind].first;
    failed.failure = {};
  }
  record.usedSolver =
      CaseRange{.solver = options.solver}.usesSolver(record.index);
  traced.insert(failed.bucket);
  waiters[record.index] = index;
  awaited[index] = std::nullopt;
  reductions.push_back({.failed = std::move(failed)});
}

/// False if it still waits for a reduction.
bool CountedScheduler::countFailure(const FailedCase &failed) {
  uint64_t index = failed.record.index;
  TaskResult reduced;
  if (auto entry = awaited.find(index); entry != awaited.end()) {
    if (!entry->second)
      return false;
    reduced = *awaited.extract(entry).mapped();
  }
  counted.note(kindOf(failed), index);
  std::string id = reduced.findingId;
  if (id.empty())
    id = buckets.guess(failed.bucket, failed.traits).id;
  else
    buckets.learn(failed.bucket, id, reduced.traits);
  if (isOwn(index))
    ++(id.empty() ? statistics.untraced : statistics.findings[id].count);
  return true;
}

void CountedScheduler::finish(Task task, TaskResult result) {
  if (!task.failed)
    early[task.cases.first] = std::move(result);
  else if (!result.isCutShort && result.error.empty())
    awaited[waiters.extract(task.failed->record.index).mapped()] =
        std::move(result);

  // After a result that was cut short, no other follows on.
  while (auto entry = early.extract(nextToChoose)) {
    TaskResult &due = entry.mapped();
    for (FailedCase &failed : due.failures)
      choose(std::move(failed));
    llvm::append_range(records, due.records);
    if (!due.records.empty())
      nextToChoose = firstFrom(due.records.back().index + 1);
  }

  for (; !records.empty(); records.pop_front()) {
    const CaseRecord &record = records.front();
    if (!failures.empty() && failures.front().record.index == record.index) {
      if (!countFailure(failures.front()))
        return;
      failures.pop_front();
    }
    if (isOwn(record.index))
      statistics.add(record, stream);
    nextToCount = record.index + 1;
  }
}

std::unique_ptr<Scheduler>
assay::makeCountedScheduler(const CaseStream &stream,
                            const CampaignOptions &options,
                            Statistics &statistics) {
  return std::make_unique<CountedScheduler>(stream, options, statistics);
}
