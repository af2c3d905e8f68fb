#include "fuzz-targets/scheduling/Backlog.h"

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
  // The oldest of the least promising.
  auto least = std::ranges::min_element(failures, {}, [&](const auto &each) {
    return std::tuple(each.notBefore == 0, isUnusual(queue, each),
                      each.failure.ops != UINT_MAX);
  });
  WaitingFailure dropped = std::move(*least);
  failures.erase(least);
  return dropped;
}

WaitingFailure Backlog::start(Queue &queue, size_t place, bool isFree) {
  WaitingFailure chosen = std::move(queue.failures[place]);
  queue.failures.erase(queue.failures.begin() + place);
  queue.generators.insert(chosen.generator);
  queue.isFree = isFree;
  queue.freeTries -= isFree;
  queue.isBusy = true;
  return chosen;
}

std::optional<WaitingFailure> Backlog::takeOwed() {
  for (auto &[way, queue] : byWay)
    if (!queue.isBusy && !queue.failures.empty() && isOwed(way, queue)) {
      auto cheapest =
          std::ranges::min_element(queue.failures, {}, [](const auto &each) {
            return std::pair(each.notBefore, each.failure.ops);
          });
      return start(queue, cheapest - queue.failures.begin(), /*isFree=*/true);
    }
  return std::nullopt;
}

std::optional<WaitingFailure> Backlog::take(double elapsed) {
  enum Urgency { NoFinding, Unusual, Usual };
  std::optional<std::tuple<Urgency, double, unsigned>> best;
  Queue *bestQueue = nullptr;
  size_t bestPlace = 0;
  for (auto &[way, queue] : byWay) {
    bool isFree = isOwed(way, queue);
    if (queue.isBusy ||
        (!isFree && !budget.allows(/*isUnusual=*/true, elapsed)))
      continue;
    for (auto [place, waiting] : llvm::enumerate(queue.failures)) {
      Urgency urgency = isFree                      ? NoFinding
                        : isUnusual(queue, waiting) ? Unusual
                                                    : Usual;
      std::tuple rank(urgency, queue.wasted, waiting.failure.ops);
      if (elapsed < waiting.notBefore || (best && rank >= *best) ||
          (urgency == Usual && !budget.allows(/*isUnusual=*/false, elapsed)))
        continue;
      best = rank;
      bestQueue = &queue;
      bestPlace = place;
    }
  }
  if (!bestQueue)
    return std::nullopt;
  return start(*bestQueue, bestPlace, std::get<Urgency>(*best) == NoFinding);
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
