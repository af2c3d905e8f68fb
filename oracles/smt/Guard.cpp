#include "oracles/smt/Guard.h"

namespace assay::smt {

void Guard::add(Terms &terms, Term branch) {
  if (branch != always)
    steps.push_back({branch, terms.both(condition(), branch)});
}

Term Guard::decide(Terms &terms, Term test) const {
  if (!test.isNode() || steps.empty())
    return test;
  Term opposite = terms.invert(test);
  for (const Step &step : steps) {
    Node parts = terms.node(step.branch);
    auto implies = [&](Term fact) {
      return step.branch == fact ||
             (parts.op == Op::And && (parts.a == fact || parts.b == fact));
    };
    if (implies(test))
      return always;
    if (implies(opposite))
      return never;
  }
  return test;
}

size_t Guard::sharedSteps(const Guard &other) const {
  size_t count = 0;
  while (count < std::min(size(), other.size()) &&
         steps[count].branch == other.steps[count].branch)
    ++count;
  return count;
}

bool Guard::partsAt(Terms &terms, const Guard &other, size_t step) const {
  return step < size() && step < other.size() &&
         steps[step].branch == terms.invert(other.steps[step].branch);
}

Term Guard::conjunctionFrom(Terms &terms, size_t first) const {
  Term all = always;
  for (size_t index = size(); index-- > first;)
    all = terms.both(steps[index].branch, all);
  return all;
}

Term Guard::merge(Terms &terms, const Guard &other) {
  size_t shared = sharedSteps(other);
  Term mine = conjunctionFrom(terms, shared);
  Term theirs = other.conjunctionFrom(terms, shared);
  Term choice = partsAt(terms, other, shared) ? steps[shared].branch : mine;
  truncate(shared);
  add(terms, terms.either(mine, theirs));
  return choice;
}

size_t Guard::stepsToExclude(Terms &terms, const Guard &other) const {
  size_t shared = sharedSteps(other);
  return partsAt(terms, other, shared) ? shared + 1 : size();
}

} // namespace assay::smt
