#include "fuzz-targets/Steering.h"

using namespace assay;

Steering::Steering(llvm::ArrayRef<const Generator *> generators,
                   bool solverSeesAll)
    : solverSeesAll(solverSeesAll) {
  llvm::StringMap<double> targetWeights;
  for (const Generator *generator : generators)
    targetWeights[generator->target] += std::max(generator->weight, 1U);
  for (const Generator *generator : generators)
    accounts.push_back(
        {std::max(generator->weight, 1U) / targetWeights[generator->target]});
}

void Steering::learn(const CaseRecord &record) {
  Account &account = accounts[record.generator];
  account.cases += 1;
  account.judged += isJudged(record.verdict);
  // While the solver is an exception, its long runs would starve a generator.
  if (!record.usedSolver || solverSeesAll)
    account.seconds += record.seconds;
  totalSeconds += record.seconds;
  if (record.usedSolver && !isFinding(record.verdict))
    solverSeconds += record.seconds;
}

std::vector<unsigned> Steering::weights() const {
  // A generator starts as if it had made a few useful and cheap cases.
  constexpr double priorCases = 4, priorSeconds = 0.001;
  constexpr double leastYield = 0.02, resolution = 1e6;
  std::vector<double> rates;
  for (const Account &account : accounts) {
    double cases = account.cases + priorCases;
    double yield = std::max((account.judged + priorCases) / cases, leastYield);
    rates.push_back(account.share * yield * cases /
                    (account.seconds + priorSeconds));
  }
  double highest = *llvm::max_element(rates);
  std::vector<unsigned> result;
  result.reserve(rates.size());
  for (double rate : rates)
    result.push_back(1 + static_cast<unsigned>(rate / highest * resolution));
  return result;
}

bool Steering::solverHasTime() const {
  constexpr double solverShare = 0.2;
  return solverSeconds <= totalSeconds * solverShare;
}
