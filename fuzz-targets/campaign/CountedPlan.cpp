// The plan of a campaign whose cases are known beforehand. Cases are booked in
// their order, each once its failure is traced, so one number says what is
// done.

#include "fuzz-targets/campaign/Plan.h"
#include "fuzz-targets/scheduling/Census.h"

#include <deque>
#include <set>

using namespace assay;

namespace {
class CountedPlan : public Plan {
public:
  explicit CountedPlan(Books &books);

  std::optional<Task> next(unsigned appetite) override;
  std::optional<Task> owed() override;
  void finish(Task task, Harvest harvest) override;
  void close() override;
  void mark(Checkpoint &checkpoint) const override {
    checkpoint.nextCase = nextToBook;
    checkpoint.census = booked.entries;
  }

private:
  /// A failure that is not yet booked.
  struct OpenFailure {
    std::string kind, way;
    Traits traits;
    bool isWaiting = false;
    Sighting sighting;
  };

  bool isOwn(uint64_t index) const {
    return index % books.options.shards == books.options.shard.value_or(0);
  }
  uint64_t firstFrom(uint64_t index) const;
  void choose(Failure failure, const CaseRecord &record);
  void book();

  Books &books;
  /// As of the cases that are chosen from, and as of those that are booked.
  Census ahead, booked;
  uint64_t nextToAssign, nextToChoose, nextToBook;
  /// By their first case: the harvests that came before an earlier one.
  std::map<uint64_t, Harvest> early;
  std::deque<CaseRecord> records;
  std::map<uint64_t, OpenFailure> failures;
  std::deque<Task> reductions;
  /// By the case that is reduced, the case that waits for it.
  std::map<uint64_t, uint64_t> waiters;
  /// The ways of which this process has had a failure reduced.
  std::set<std::string> traced;
};
} // namespace

CountedPlan::CountedPlan(Books &books) : books(books) {
  Checkpoint from = books.state.run.checkpoint.value_or(Checkpoint());
  ahead =
      booked = {Census::sizeFor(books.stream.generators().size()), from.census};
  nextToAssign = nextToChoose = nextToBook = firstFrom(from.nextCase);
  for (const Lesson &lesson : from.lessons)
    books.repeats.learn(lesson);
}

/// The first case, from `index` on, that this shard has to run.
uint64_t CountedPlan::firstFrom(uint64_t index) const {
  uint64_t shard = books.options.shard.value_or(0);
  return index < ahead.size ? index
                            : llvm::alignTo(std::max(index, shard),
                                            books.options.shards, shard);
}

std::optional<Task> CountedPlan::owed() {
  if (reductions.empty())
    return std::nullopt;
  Task task = std::move(reductions.front());
  reductions.pop_front();
  return task;
}

std::optional<Task> CountedPlan::next(unsigned appetite) {
  // Bounds the memory that one long reduction can hold up.
  constexpr uint64_t maxOpenCases = 50000, maxOpenHarvests = 64;
  if (std::optional<Task> task = owed())
    return task;
  const CampaignOptions &options = books.options;
  uint64_t end = options.cases.value_or(INT64_MAX);
  if (nextToAssign >= end || records.size() > maxOpenCases ||
      early.size() > maxOpenHarvests * options.jobs)
    return std::nullopt;
  bool isCensus = nextToAssign < ahead.size;
  Assignment work{.first = nextToAssign,
                  .stride = isCensus ? 1 : options.shards,
                  .solverEvery = solverEvery(options.solver)};
  uint64_t left = llvm::divideCeil(end - nextToAssign, work.stride);
  work.count =
      std::min<uint64_t>({appetite, llvm::divideCeil(left, options.jobs),
                          isCensus ? ahead.size - nextToAssign : left});
  nextToAssign = firstFrom(work.index(work.count - 1) + 1);
  return Task{std::move(work)};
}

void CountedPlan::choose(Failure failure, const CaseRecord &record) {
  // A crash is told by its stack, and a hang is slow to reduce.
  unsigned quota = record.verdict == Verdict::Crash       ? 0
                   : record.verdict == Verdict::Hang      ? 1
                   : record.verdict == Verdict::InvalidIR ? 3
                                                          : 8;
  std::string kind =
      books.stream.generators()[record.generator]->name + ": " + failure.way;
  bool isSelected = ahead.selects(kind, record.index, quota);
  ahead.note(kind, record.index);
  OpenFailure &open =
      failures[record.index] = {kind, failure.way, failure.traits};
  bool isCovered =
      traced.contains(failure.way) || books.repeats.knows(failure.way);
  if (!isOwn(record.index) || (!isSelected && isCovered))
    return;

  uint64_t index = record.index;
  // To have a finding to count this under, reduce what another shard does.
  if (!isSelected) {
    index = ahead.entries[kind].first;
    failure = {};
  }
  traced.insert(open.way);
  open.isWaiting = true;
  waiters[index] = record.index;
  reductions.push_back({{.first = index,
                         .count = 1,
                         .solverEvery = solverEvery(books.options.solver)},
                        std::move(failure),
                        record.generator});
}

void CountedPlan::book() {
  for (; !records.empty(); records.pop_front()) {
    const CaseRecord &record = records.front();
    if (auto entry = failures.find(record.index); entry != failures.end()) {
      const OpenFailure &open = entry->second;
      if (open.isWaiting)
        return;
      booked.note(open.kind, record.index);
      std::string id = open.sighting.id;
      if (id.empty())
        id = books.repeats.guess(open.way, open.traits).id;
      else
        books.repeats.learn(open.way, id, open.sighting.traits);
      if (isOwn(record.index))
        ++(id.empty() ? books.state.untraced : books.state.findings[id].count);
      failures.erase(entry);
    }
    if (isOwn(record.index))
      books.state.add(record, books.stream);
    nextToBook = record.index + 1;
  }
}

void CountedPlan::finish(Task task, Harvest harvest) {
  if (!task.failure) {
    early[task.work.first] = std::move(harvest);
  } else if (!harvest.isCutShort && harvest.error.empty()) {
    OpenFailure &open = failures[waiters.extract(task.work.first).mapped()];
    open.isWaiting = false;
    open.sighting = std::move(harvest.sighting);
  }
  // After a harvest that was cut short, no other follows on.
  while (auto entry = early.extract(nextToChoose)) {
    Harvest &due = entry.mapped();
    for (Failure &failure : due.failures) {
      const CaseRecord &record = due.records[failure.position];
      choose(std::move(failure), record);
    }
    llvm::append_range(records, due.records);
    if (!due.records.empty())
      nextToChoose = firstFrom(due.records.back().index + 1);
  }
  book();
}

void CountedPlan::close() {
  for (const auto &[index, open] : failures)
    books.state.untraced += open.isWaiting;
}

std::unique_ptr<Plan> assay::makeCountedPlan(Books &books) {
  return std::make_unique<CountedPlan>(books);
}
