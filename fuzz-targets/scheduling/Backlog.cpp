#include "fuzz-targets/scheduling/Backlog.h"

using namespace assay;

bool Backlog::isUnusual(const Queue &queue, const FailedCase &failed) const {
  return !queue.generators.contains(failed.record.generator) ||
         !buckets.guess(failed.bucket, failed.traits).fits;
}

std::optional<FailedCase> Backlog::add(FailedCase failed) {
  constexpr size_t capacity = 8;
  Queue &queue = queues[failed.bucket];
  std::vector<FailedCase> &failures = queue.failures;
  failures.push_back(std::move(failed));
  if (failures.size() <= capacity)
    return std::nullopt;
  // The oldest of the least promising.
  auto least = std::ranges::min_element(failures, {}, [&](const auto &each) {
    return std::tuple(each.notBefore == 0, isUnusual(queue, each),
                      each.ops.has_value());
  });
  FailedCase dropped = std::move(*least);
  failures.erase(least);
  return dropped;
}

Task Backlog::start(Queue &queue, size_t place, bool isFree) {
  Task task{.failed = std::move(queue.failures[place])};
  queue.failures.erase(queue.failures.begin() + place);
  queue.generators.insert(task.failed->record.generator);
  queue.isFree = isFree;
  queue.freeTries -= isFree;
  queue.isBusy = true;
  // Others of its bucket will come, and most are quicker.
  constexpr double least = 1, most = 20;
  if (buckets.knows(task.failed->bucket))
    task.maxSeconds =
        reductions == 0 ? most : std::clamp(10 * meanSeconds, least, most);
  return task;
}

std::optional<Task> Backlog::take(double elapsed, bool onlyOwed) {
  enum Urgency { Owed, Unusual, Usual };
  // Unusual failures may overdraw what the others have used up.
  constexpr double usualShare = 0.03, unusualShare = 0.06;
  Urgency least = onlyOwed || spent > elapsed * unusualShare ? Owed
                  : spent > elapsed * usualShare             ? Unusual
                                                             : Usual;
  std::optional<std::tuple<Urgency, double, double, bool, unsigned>> best;
  Queue *bestQueue = nullptr;
  size_t bestPlace = 0;
  for (auto &[bucket, queue] : queues) {
    bool isOwed = !buckets.knows(bucket) && queue.freeTries > 0;
    if (queue.isBusy || (!isOwed && least == Owed))
      continue;
    for (auto [place, failed] : llvm::enumerate(queue.failures)) {
      Urgency urgency = isOwed                     ? Owed
                        : isUnusual(queue, failed) ? Unusual
                                                   : Usual;
      double wait = std::max(failed.notBefore - elapsed, 0.0);
      std::tuple rank(urgency, wait, queue.wasted, !failed.ops,
                      failed.ops.value_or(0));
      if (urgency > least || (wait > 0 && !onlyOwed) || (best && rank >= *best))
        continue;
      best = rank;
      bestQueue = &queue;
      bestPlace = place;
    }
  }
  if (!bestQueue)
    return std::nullopt;
  return start(*bestQueue, bestPlace, std::get<Urgency>(*best) == Owed);
}

void Backlog::charge(const std::string &bucket, const TaskResult &result) {
  double seconds = result.seconds;
  if (!result.findingId.empty())
    meanSeconds += (seconds - meanSeconds) / ++reductions;
  Queue &queue = queues[bucket];
  queue.isBusy = false;
  queue.wasted = result.isNew ? queue.wasted / 2 : queue.wasted + seconds;
  // One that uncovers a finding pays for two more of the usual length.
  if (!queue.isFree)
    spent += result.isNew ? -2 * std::min(seconds, meanSeconds) : seconds;
}

std::vector<FailedCase> Backlog::takeAll() {
  std::vector<FailedCase> all;
  for (Queue &queue : llvm::make_second_range(queues))
    llvm::append_range(all, std::exchange(queue.failures, {}));
  return all;
}
