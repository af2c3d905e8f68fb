#include "fuzz-targets/scheduling/Steering.h"

#include <cmath>

using namespace assay;

Steering::Steering(llvm::ArrayRef<const Generator *> generators,
                   bool solverSeesAll)
    : solverSeesAll(solverSeesAll) {
  llvm::StringMap<double> targetWeights, targetSizes;
  for (const Generator *generator : generators) {
    targetWeights[generator->target] += std::max(generator->weight, 1U);
    targetSizes[generator->target] += 1;
  }
  // A target of many generators tests more code, though not in proportion.
  for (const Generator *generator : generators)
    accounts.push_back(
        {std::max(generator->weight, 1U) / targetWeights[generator->target] *
         std::sqrt(targetSizes[generator->target])});
}

void Steering::reward(unsigned generator) {
  accounts[generator].idleSeconds = 0;
}

void Steering::learn(const CaseRecord &record) {
  Account &account = accounts[record.generator];
  totalSeconds += record.seconds;
  if (record.usedSolver && !isFinding(record.verdict))
    solverSeconds += record.seconds;
  if (isSlowFailure(record))
    account.slowSeconds += record.seconds;
  if (record.isMutant)
    return;
  account.cases += 1;
  if (!isFinding(record.verdict) && record.verdict != Verdict::Inconclusive)
    account.usualSeconds += (record.seconds - account.usualSeconds) /
                            std::min(++account.usualCases, 100U);
  // Output that the oracles cannot follow was still checked to be valid.
  constexpr double verifiedOnly = 0.2;
  account.judged +=
      isJudged(record.verdict) ? 1 : verifiedOnly * record.changed;
  // While the solver is an exception, its long runs would starve a generator.
  if (!record.usedSolver || solverSeesAll) {
    account.seconds += record.seconds;
    account.idleSeconds += record.seconds;
    if (record.verdict == Verdict::Crash || record.verdict == Verdict::Hang ||
        record.verdict == Verdict::Inconclusive)
      account.lostSeconds += record.seconds;
  }
  if ((record.changes & ~account.changes).any()) {
    account.changes |= record.changes;
    account.idleSeconds /= 2;
  }
}

std::vector<unsigned> Steering::weights() const {
  // A generator starts as if it had made a few useful and cheap cases.
  constexpr double priorCases = 4, priorSeconds = 0.001;
  constexpr double leastYield = 0.02, resolution = 1e6;
  // Its share halves after so many seconds without news, or of hangs.
  constexpr double patience = 3;
  std::vector<double> rates;
  for (const Account &account : accounts) {
    double cases = account.cases + priorCases;
    double yield = std::max((account.judged + priorCases) / cases, leastYield);
    double useful = 1 - account.lostSeconds / (account.seconds + patience);
    double freshness = patience / (account.idleSeconds + patience);
    rates.push_back(account.share * yield * useful * freshness * cases /
                    (account.seconds + priorSeconds));
  }
  double highest = *llvm::max_element(rates);
  std::vector<unsigned> result;
  result.reserve(rates.size());
  for (double rate : rates)
    result.push_back(1 + static_cast<unsigned>(rate / highest * resolution));
  return result;
}

bool Steering::isSlowFailure(const CaseRecord &record) const {
  return llvm::is_contained({Verdict::InvalidIR, Verdict::Crash, Verdict::Hang},
                            record.verdict) &&
         record.seconds > accounts[record.generator].slowFrom();
}

std::vector<float> Steering::patience() const {
  constexpr double slowShare = 0.01;
  std::vector<float> seconds;
  seconds.reserve(accounts.size());
  for (const Account &account : accounts)
    seconds.push_back(account.slowSeconds > totalSeconds * slowShare
                          ? account.slowFrom()
                          : INFINITY);
  return seconds;
}

bool Steering::solverHasTime() const {
  constexpr double solverShare = 0.2;
  return solverSeconds <= totalSeconds * solverShare;
}
