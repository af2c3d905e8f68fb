#include "fuzz-targets/Backlog.h"

using namespace assay;

bool Backlog::isUnusual(const Queue &queue,
                        const WaitingFailure &waiting) const {
  return !queue.generators.contains(waiting.generator) ||
         !repeats.guess(waiting.failure.way, waiting.failure.traits).fits;
}

std::optional<WaitingFailure> Backlog::add(WaitingFailure waiting) {
  constexpr size_t capacity = 8;
  Queue &queue = byWay[waiting.failure.way];
  std::vector<WaitingFailure> &failures = queue.failures;
  failures.push_back(std::move(waiting));
  if (failures.size() <= capacity)
    return std::nullopt;
  // The oldest of the least promising; the newcomer, if that has no text.
  auto least = std::ranges::min_element(failures, {}, [&](const auto &each) {
    return std::pair(isUnusual(queue, each),
                     !each.failure.text.program.text.empty());
  });
  WaitingFailure dropped = std::move(*least);
  failures.erase(least);
  return dropped;
}

std::optional<WaitingFailure> Backlog::take(double elapsed) {
  enum Urgency { NoFinding, Unusual, Usual };
  std::optional<std::tuple<Urgency, double, size_t>> best;
  Queue *bestQueue = nullptr;
  size_t bestPlace = 0;
  for (auto &[way, queue] : byWay) {
    bool isFree = !repeats.knows(way) && queue.freeTries > 0;
    if (queue.isBusy ||
        (!isFree && !budget.allows(/*isUnusual=*/true, elapsed)))
      continue;
    for (auto [place, waiting] : llvm::enumerate(queue.failures)) {
      Urgency urgency = isFree                      ? NoFinding
                        : isUnusual(queue, waiting) ? Unusual
                                                    : Usual;
      // One without text has to die again first, so it counts as the largest.
      std::tuple rank(urgency, queue.wasted,
                      waiting.failure.text.program.text.size() - 1);
      if ((best && rank >= *best) ||
          (urgency == Usual && !budget.allows(/*isUnusual=*/false, elapsed)))
        continue;
      best = rank;
      bestQueue = &queue;
      bestPlace = place;
    }
  }
  if (!bestQueue)
    return std::nullopt;
  WaitingFailure chosen = std::move(bestQueue->failures[bestPlace]);
  bestQueue->failures.erase(bestQueue->failures.begin() + bestPlace);
  bestQueue->generators.insert(chosen.generator);
  bestQueue->isFree = std::get<Urgency>(*best) == NoFinding;
  bestQueue->freeTries -= bestQueue->isFree;
  bestQueue->isBusy = true;
  return chosen;
}

void Backlog::charge(const std::string &way, double seconds,
                     bool gaveNewFinding) {
  Queue &queue = byWay[way];
  queue.isBusy = false;
  queue.wasted = gaveNewFinding ? queue.wasted / 2 : queue.wasted + seconds;
  if (!queue.isFree)
    budget.record(seconds, gaveNewFinding);
}

std::vector<WaitingFailure> Backlog::takeAll() {
  std::vector<WaitingFailure> all;
  for (auto &[way, queue] : byWay)
    for (WaitingFailure &waiting : std::exchange(queue.failures, {}))
      all.push_back(std::move(waiting));
  return all;
}
