#include "fuzz-targets/scheduling/Backlog.h"

using namespace assay;
using Match = Footprints::Match;

bool Backlog::hasOtherOps(const FailedCase &failed) const {
  auto known = sufficient.find(failed.bucket);
  return known != sufficient.end() &&
         llvm::none_of(known->second, [&](const Traits &kinds) {
           return (kinds & ~failed.removed).none();
         });
}

bool Backlog::hasNewCode(const FailedCase &failed) const {
  return llvm::any_of(failed.newCode, [&](uint64_t block) {
    return !examinedCode.contains(block);
  });
}

Backlog::Prospect Backlog::prospectOf(const FailedCase &failed,
                                      const Queue &queue) const {
  Match::Kind kind = footprints.match(failed.tracks).kind;
  return kind == Match::New && queue.freeTries > 0 ? New
         : kind == Match::Repeat                   ? Lookalike
         : hasNewCode(failed)                      ? NewCode
         : hasOtherOps(failed)                     ? OtherOps
         : kind == Match::Lookalike                ? Lookalike
                                                   : Unexplained;
}

bool Backlog::add(FailedCase failed) {
  constexpr size_t capacity = 8;
  std::vector<FailedCase> &failures =
      queues[failed.bucket + footprints.match(failed.tracks).id].failures;
  failures.push_back(std::move(failed));
  if (keepsAll || failures.size() <= capacity) {
    ++waiting;
    return false;
  }
  // The oldest of the least promising.
  failures.erase(
      std::ranges::min_element(failures, {}, [&](const FailedCase &each) {
        return std::tuple(hasNewCode(each), hasOtherOps(each),
                          each.notBefore == 0, each.ops.has_value());
      }));
  return true;
}

std::optional<Task> Backlog::take(double elapsed, bool onlyOwed) {
  // The parts of the time that may be wasted on each Prospect.
  constexpr double shares[] = {INFINITY, 0.15, 0.15, 0.03, 0.01};
  std::optional<std::tuple<Prospect, double, double, bool, unsigned>> best;
  Queue *bestQueue = nullptr;
  size_t bestPlace = 0;
  for (Queue &queue : llvm::make_second_range(queues)) {
    // The smallest of a few is as good as that of all.
    for (auto [place, failed] :
         llvm::enumerate(llvm::ArrayRef(queue.failures)
                             .take_front(queue.busyWith ? 0 : 8))) {
      Prospect kind = prospectOf(failed, queue);
      double wait = keepsAll ? 0 : std::max(failed.notBefore - elapsed, 0.0);
      bool isDue =
          keepsAll ||
          (onlyOwed ? kind == New
                    : wait == 0 && (kind == New ||
                                    spent[kind] <= elapsed * shares[kind]));
      std::tuple rank(kind, wait, queue.wasted, !failed.ops,
                      failed.ops.value_or(0));
      if (isDue && (!best || rank < *best))
        std::tie(best, bestQueue, bestPlace) = std::tuple(rank, &queue, place);
    }
  }
  if (!bestQueue)
    return std::nullopt;

  Queue &queue = *bestQueue;
  queue.kind = std::get<Prospect>(*best);
  queue.freeTries -= queue.kind == New && queue.freeTries > 0;
  Task task{.failed = std::move(queue.failures[bestPlace]),
            .reducesLookalike = keepsAll || queue.kind != Unexplained};
  queue.failures.erase(queue.failures.begin() + bestPlace);
  --waiting;
  examinedCode.insert_range(task.failed->newCode);
  queue.busyWith = task.failed->record.index;
  // Others of its kind will come, and most are quicker.
  constexpr double least = 2, most = 20;
  if (queue.kind != New && !keepsAll)
    task.maxSeconds =
        reductions == 0 ? most : std::clamp(4 * meanSeconds, least, most);
  return task;
}

void Backlog::charge(const Task &task, const TaskResult &result) {
  // One that could not be reduced must not come back for ever either.
  const FailedCase &failed = *task.failed;
  sufficient[failed.bucket].push_back(
      failed.removed & result.reducedKinds.value_or(failed.removed));
  if (!result.footprints.empty())
    meanSeconds += (result.seconds - meanSeconds) / ++reductions;
  for (Queue &queue : llvm::make_second_range(queues)) {
    if (queue.busyWith != task.failed->record.index)
      continue;
    queue.busyWith.reset();
    queue.wasted =
        result.isDistinct ? queue.wasted / 2 : queue.wasted + result.seconds;
    // One that uncovers a finding pays for two more of the usual length.
    spent[queue.kind] += result.isDistinct
                             ? -2 * std::min(result.seconds, meanSeconds)
                             : result.seconds;
  }
}
