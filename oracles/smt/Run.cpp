#include "oracles/smt/Run.h"

namespace assay::smt {

void Recorder::addStop(Stop::Kind kind, Term condition, const char *limit) {
  if (!isRunning)
    return;
  condition = guard.decide(symbols.terms, condition);
  Term when = symbols.terms.both(here(), condition);
  if (kind == Stop::Wraps) {
    // The path goes on, so the same condition may yet stop it.
    run.stops.push_back({kind, when});
    return;
  }
  if (when != never && run.stopConditions.insert(when.id).second)
    run.stops.push_back({kind, when, limit});
  isRunning = condition != always;
}

void Recorder::haltIf(Term condition) {
  if (!isRunning)
    return;
  Terms &terms = symbols.terms;
  condition = guard.decide(terms, condition);
  run.halted =
      terms.either(run.halted, terms.both(guard.condition(), condition));
  isRunning = condition != always;
}

void Recorder::requireDefinite(const Symbol &value, Term when) {
  Terms &terms = symbols.terms;
  stopIf(Stop::Poison, terms.both(when, value.poison));
  stopIf(Stop::Unspecified, terms.both(when, symbols.hasUnspecified(value)));
  run.steersByChoice |= value.mask != never;
  if (symbols.choosesPerUse)
    stopIf(Stop::Unspecified, terms.both(when, symbols.mayVary(value.bits)));
  run.usesAddresses |= value.provenance != never;
}

void Recorder::fail(const char *reason) {
  if (!run.failure)
    run.failure = reason;
  isRunning = false;
}

bool Recorder::spend(uint64_t steps) {
  budget.steps -= std::min<uint64_t>(steps, uint64_t{1} << 48);
  if (budget.steps < 0)
    fail("the programs run too long for the solver");
  else if (std::max(symbols.terms.size(), symbols.keptCount()) > budget.terms)
    fail("the programs compute too many values for the solver");
  return !run.failure;
}

} // namespace assay::smt
