// The plan of a campaign that may steer: one that only time limits, or whose
// choices an engine makes.

#include "fuzz-targets/campaign/Plan.h"
#include "fuzz-targets/scheduling/Backlog.h"
#include "fuzz-targets/scheduling/Steering.h"

using namespace assay;

namespace {
class TimedPlan : public Plan {
public:
  TimedPlan(Books &books, const Results &earlier);

  std::optional<Task> next(unsigned appetite) override;
  std::optional<Task> owed() override { return reduction(backlog.takeOwed()); }
  void finish(Task task, Harvest harvest) override;
  void close() override;
  void mark(Checkpoint &checkpoint) const override {
    checkpoint.nextCase = nextCase;
  }

private:
  std::optional<Task> reduction(std::optional<WaitingFailure> waiting);
  void presume(const Failure &failure);

  Books &books;
  Steering steering;
  Backlog backlog;
  uint64_t nextCase = 0, casesLeft = UINT64_MAX;
  /// The time that all jobs have worked.
  double elapsed = 0;
  /// By way: the failures that left the backlog before it had a finding.
  std::map<std::string, uint64_t> orphans;
};
} // namespace

TimedPlan::TimedPlan(Books &books, const Results &earlier)
    : books(books), steering(books.stream.generators(),
                             books.options.solver == SolverUse::All),
      backlog(books.repeats) {
  if (books.options.cases)
    casesLeft = llvm::divideCeil(*books.options.cases, books.options.shards);
  uint64_t casesBefore = 0;
  for (const auto &[id, run] : earlier.runs) {
    if (run.description == books.options.description) {
      casesBefore += run.tally.cases;
      nextCase = std::max({nextCase, casesBefore,
                           run.checkpoint ? run.checkpoint->nextCase : 0});
    }
    if (run.checkpoint && run.checkpoint->build == books.options.build)
      for (const Lesson &lesson : run.checkpoint->lessons)
        if (earlier.findings.contains(lesson.id))
          books.repeats.learn(lesson);
  }
}

std::optional<Task>
TimedPlan::reduction(std::optional<WaitingFailure> waiting) {
  if (!waiting)
    return std::nullopt;
  Assignment work{waiting->index, 1, 1,
                  std::vector<unsigned>(books.stream.generators().size()),
                  waiting->usedSolver};
  work.weights[waiting->generator] = 1;
  bool isOptional = books.repeats.knows(waiting->failure.way);
  return Task{std::move(work), std::move(waiting->failure), waiting->generator,
              isOptional};
}

std::optional<Task> TimedPlan::next(unsigned appetite) {
  if (std::optional<Task> task = reduction(backlog.take(elapsed)))
    return task;
  if (casesLeft == 0)
    return owed();
  appetite = std::min<uint64_t>(appetite, casesLeft);
  casesLeft -= appetite;
  SolverUse solver = books.options.solver;
  if (solver == SolverUse::Sample && !steering.solverHasTime())
    solver = SolverUse::Off;
  Assignment work{
      nextCase,           1, appetite, steering.weights(), solverEvery(solver),
      steering.patience()};
  nextCase += appetite;
  return Task{std::move(work)};
}

void TimedPlan::presume(const Failure &failure) {
  std::string id = books.repeats.guess(failure.way, failure.traits).id;
  ++(id.empty() ? orphans[failure.way] : books.state.findings[id].count);
}

void TimedPlan::finish(Task task, Harvest harvest) {
  elapsed += harvest.seconds;
  for (const CaseRecord &record : harvest.records) {
    books.state.add(record, books.stream);
    steering.learn(record);
  }
  for (Failure &failure : harvest.failures) {
    const CaseRecord &record = harvest.records[failure.position];
    // Each step of its reduction is as slow; but that of a hang is cut short.
    double notBefore = 0;
    if (steering.isSlowFailure(record) && record.verdict != Verdict::Hang)
      notBefore = elapsed + 100 * record.seconds * record.seconds;
    // An engine does not give a case twice.
    if (books.options.isGuided && failure.text.program.text.empty())
      presume(failure);
    else if (auto dropped =
                 backlog.add({std::move(failure), record.index,
                              record.generator, record.usedSolver, notBefore}))
      presume(dropped->failure);
  }
  if (!task.failure)
    return;

  const std::string &way = task.failure->way;
  const Sighting &sighting = harvest.sighting;
  backlog.charge(way, harvest.seconds, sighting.isNew);
  if (sighting.id.empty())
    return presume(*task.failure);
  books.repeats.learn(way, sighting.id, sighting.traits & task.failure->traits);
  books.state.findings[sighting.id].count += 1 + std::exchange(orphans[way], 0);
  if (sighting.isNew)
    steering.reward(task.generator);
}

void TimedPlan::close() {
  for (const WaitingFailure &waiting : backlog.takeAll())
    presume(waiting.failure);
  for (const auto &[way, count] : orphans)
    books.state.untraced += count;
}

std::unique_ptr<Plan> assay::makeTimedPlan(Books &books,
                                           const Results &earlier) {
  return std::make_unique<TimedPlan>(books, earlier);
}
