#include "fuzz-targets/scheduling/Backlog.h"

using namespace assay;
using Match = Footprints::Match;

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
      std::ranges::min_element(failures, {}, [](const FailedCase &each) {
        return std::pair(each.notBefore == 0, each.ops.has_value());
      }));
  return true;
}

std::optional<Task> Backlog::take(double elapsed, bool onlyOwed) {
  // A new cause is most likely among the unexplained failures.
  constexpr double lookalikeShare = 0.01, unexplainedShare = 0.03;
  std::optional<std::tuple<Match::Kind, double, double, bool, unsigned>> best;
  Queue *bestQueue = nullptr;
  size_t bestPlace = 0;
  for (Queue &queue : llvm::make_second_range(queues)) {
    // The smallest of a few is as good as that of all.
    for (auto [place, failed] :
         llvm::enumerate(llvm::ArrayRef(queue.failures)
                             .take_front(queue.busyWith ? 0 : 8))) {
      Match::Kind kind = footprints.match(failed.tracks).kind;
      if (kind == Match::New && queue.freeTries == 0)
        kind = Match::Unexplained;
      double wait = keepsAll ? 0 : std::max(failed.notBefore - elapsed, 0.0);
      double share =
          kind == Match::Lookalike ? lookalikeShare : unexplainedShare;
      bool isDue = keepsAll ||
                   (onlyOwed ? kind == Match::New
                             : wait == 0 && (kind == Match::New ||
                                             spent[kind] <= elapsed * share));
      std::tuple rank(kind, wait, queue.wasted, !failed.ops,
                      failed.ops.value_or(0));
      if (isDue && (!best || rank < *best))
        std::tie(best, bestQueue, bestPlace) = std::tuple(rank, &queue, place);
    }
  }
  if (!bestQueue)
    return std::nullopt;

  Queue &queue = *bestQueue;
  queue.kind = std::get<Match::Kind>(*best);
  queue.freeTries -= queue.kind == Match::New && queue.freeTries > 0;
  Task task{.failed = std::move(queue.failures[bestPlace]),
            .reducesLookalike = keepsAll || queue.kind != Match::Unexplained};
  queue.failures.erase(queue.failures.begin() + bestPlace);
  --waiting;
  queue.busyWith = task.failed->record.index;
  // Others of its kind will come, and most are quicker.
  constexpr double least = 2, most = 20;
  if (queue.kind != Match::New && !keepsAll)
    task.maxSeconds =
        reductions == 0 ? most : std::clamp(10 * meanSeconds, least, most);
  return task;
}

void Backlog::charge(const Task &task, const TaskResult &result) {
  if (!result.footprints.empty())
    meanSeconds += (result.seconds - meanSeconds) / ++reductions;
  for (Queue &queue : llvm::make_second_range(queues)) {
    if (queue.busyWith != task.failed->record.index)
      continue;
    queue.busyWith.reset();
    queue.wasted =
        result.isNew ? queue.wasted / 2 : queue.wasted + result.seconds;
    // One that uncovers a finding pays for two more of the usual length.
    spent[queue.kind] += result.isNew
                             ? -2 * std::min(result.seconds, meanSeconds)
                             : result.seconds;
  }
}
