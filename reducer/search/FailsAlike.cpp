#include "reducer/search/FailsAlike.h"

#include "reducer/search/Inputs.h"

using namespace assay;

RefinementOptions assay::withWitness(RefinementOptions options,
                                     const Failure &failure) {
  if (failure.judgement.witness) {
    options.entry = failure.judgement.function;
    options.arguments = failure.judgement.witness->arguments;
  }
  return options;
}

/// Whether each function of the program ends, without undefined behaviour, on
/// some input. One that loops would also cost every later candidate its limit.
static bool isDefined(WorkerState &state, const CaseText &text, bool isBrief) {
  mlir::ModuleOp program = state.parse(text);
  if (!program)
    return true;
  RefinementOptions quick{.effort = Effort::Campaign,
                          .isBrief = isBrief,
                          .useSolver = false,
                          .judgesUnchanged = true,
                          .callers = Callers::Plain};
  mlir::OwningOpRef<mlir::ModuleOp> copy = program.clone();
  return llvm::none_of(state.judge.checker().check(program, *copy, quick),
                       [](const Judgement &judgement) {
                         return judgement.verdict == Verdict::Undefined ||
                                judgement.verdict == Verdict::Inconclusive;
                       });
}

FailsAlike::FailsAlike(Sandbox &sandbox, Failure start, bool mayHurry)
    : sandbox(sandbox), latest(std::move(start)),
      first(sandbox.run(measure, latest.text).value_or(Candidate{latest.text})),
      mayHurry(mayHurry) {
  if (latest.judgement.verdict != Verdict::Miscompile) {
    endsSoon = sandbox.run(isDefined, latest.text, true).value_or(false);
    mustStayDefined =
        endsSoon || sandbox.run(isDefined, latest.text, false).value_or(false);
  }
  latestOps = first.ops;
  // Without a result, undefined behaviour would be all that is left to see.
  mustKeepOutcome =
      first.hasOutcome && latest.judgement.symptom == Symptom::Undefined;
  takeWitness(first);
  calibrate(first);
}

void FailsAlike::takeWitness(Candidate &candidate) const {
  RefinementOptions hint = withWitness({}, latest);
  candidate.entry = hint.entry;
  candidate.arguments = hint.arguments;
}

bool FailsAlike::shows(const Candidate &candidate,
                       const RefinementOptions &tried, Patience allowed) {
  return latest
      .alike(candidate.text, sandbox.judge(candidate.text, tried, allowed))
      .has_value();
}

Patience FailsAlike::leastPatienceFor(const Candidate &candidate) {
  Verdict verdict = latest.judgement.verdict;
  // Under a short limit, a pass that is only slow looks like a hang.
  if (verdict == Verdict::Hang)
    return mayHurry ? Patience::Hasty : Patience::Full;
  if (!sandbox.runner().sharesProcess())
    return Patience::Full;
  CaseReport report = sandbox.judge(candidate.text, options, Patience::Short);
  // A pass that damages its memory need not fail each time, and may loop.
  if (!latest.alike(candidate.text, report))
    return isCrashOrInvalid(verdict) &&
                   !llvm::is_contained({Verdict::Hang, Verdict::Inconclusive},
                                       decisive(report.judgements).verdict)
               ? Patience::Short
               : Patience::Full;
  return mayHurry && verdict == Verdict::InvalidIR ? Patience::Hasty
                                                   : Patience::Short;
}

/// Finds the cheapest options under which `candidate` fails alike.
void FailsAlike::calibrate(const Candidate &candidate) {
  const RefinementOptions &given = sandbox.options.refinement;
  bool isPlain = llvm::all_of(latest.judgement.needs, [](Need need) {
    return need == Need::ExtremeValue;
  });
  options = given;
  options.arguments.clear();
  options.callers = isPlain ? Callers::Plain : Callers::All;
  options.useSolver = false;
  options.effort = Effort::Campaign;
  calibratedOps = candidate.ops;
  options.isBrief = true;
  patience = leastPatienceFor(candidate);
  if (patience == Patience::Full &&
      latest.judgement.verdict == Verdict::Miscompile) {
    options.isBrief = false;
    patience = leastPatienceFor(candidate);
  }
  hasHurried |= patience == Patience::Hasty;

  needsWitness = patience == Patience::Full &&
                 latest.judgement.verdict == Verdict::Miscompile &&
                 !shows(candidate, options);
  if (needsWitness && !shows(candidate, withWitness(options, latest))) {
    options.effort = given.effort;
    needsWitness = !shows(candidate, options);
  }
  // An edit may lose a rare input, which only the solver finds again.
  options.useSolver = needsWitness && given.useSolver;
}

unsigned FailsAlike::batchSize() const {
  // All the cases of a batch share one input to try first, or none. A crash
  // ends a whole batch, and each of its cases then costs a run.
  constexpr unsigned casesPerToolRun = 12;
  Verdict verdict = latest.judgement.verdict;
  bool batches = sandbox.runner().batchSize() > 1 && !needsWitness &&
                 verdict != Verdict::Crash && verdict != Verdict::Hang;
  return batches ? casesPerToolRun : 1;
}

std::optional<Failure> FailsAlike::failureIn(const Candidate &candidate,
                                             const CaseReport &report) {
  constexpr size_t maxFarMisses = 6, maxNearMisses = 28;
  Verdict verdict = decisive(report.judgements).verdict;
  if (isJudged(verdict) && farMisses.size() < maxFarMisses)
    farMisses.push_back(candidate.text);
  else if (isRight(verdict) && nearMisses.size() < maxNearMisses)
    nearMisses.push_back(candidate.text);
  // Removing ops may lay bare the wrong value behind another symptom.
  return latest.alike(candidate.text, report,
                      /*orPlainer=*/candidate.ops < latestOps);
}

std::optional<Failure> FailsAlike::test(const Candidate &candidate) {
  if (!candidate.arguments.empty()) {
    RefinementOptions hinted = options;
    hinted.entry = candidate.entry;
    hinted.arguments = candidate.arguments;
    CaseReport report = sandbox.judge(candidate.text, hinted, patience);
    if (decisive(report.judgements).verdict != Verdict::Error)
      return failureIn(candidate, report);
  }
  CaseReport report = sandbox.judge(candidate.text, options, patience);
  // This pass may be one that damages its worker.
  if (patience == Patience::Hasty &&
      decisive(report.judgements).verdict == Verdict::Crash) {
    patience = Patience::Short;
    return test(candidate);
  }
  return failureIn(candidate, report);
}

bool FailsAlike::confirm() {
  if (!hasHurried)
    return true;
  std::optional<Failure> again =
      latest.alike(latest.text, sandbox.judge(latest.text, options));
  if (again)
    latest = std::move(*again);
  return again.has_value();
}

std::optional<size_t>
FailsAlike::firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) {
  std::vector<CaseReport> reports;
  if (candidates.size() > 1)
    reports = sandbox.judge(
        llvm::map_to_vector<0>(candidates,
                               [](Candidate &each) { return each.text; }),
        options);
  for (auto [index, candidate] : llvm::enumerate(candidates)) {
    std::optional<Failure> failure = reports.empty()
                                         ? test(candidate)
                                         : failureIn(candidate, reports[index]);
    if (!failure || (mustKeepOutcome && !candidate.hasOutcome) ||
        (mustStayDefined &&
         !sandbox.run(isDefined, candidate.text, endsSoon).value_or(false)) ||
        (keepsCause && !keepsCause(*failure)))
      continue;
    nearMisses.clear();
    latest = std::move(*failure);
    latestOps = candidate.ops;
    takeWitness(candidate);
    if (patience == Patience::Full && candidate.ops * 2 < calibratedOps)
      calibrate(candidate);
    return index;
  }
  return std::nullopt;
}

void FailsAlike::simplifyWitness() {
  if (!latest.judgement.witness)
    return;
  RefinementOptions tried = withWitness(options, latest);
  tried.useSolver = false;
  tried.effort = Effort::Thorough;
  // Twice, as one argument may hold up another.
  for (size_t turn = 0; turn < 2 * tried.arguments.size(); ++turn) {
    unsigned index = turn % tried.arguments.size();
    std::vector<std::string> &kept = latest.judgement.witness->arguments;
    for (const std::string &simpler :
         sandbox.run(simplerInputs, kept[index], index)
             .value_or(std::vector<std::string>())) {
      tried.arguments = kept;
      tried.arguments[index] = simpler;
      std::optional<Failure> failure = latest.alike(
          latest.text, sandbox.judge(latest.text, tried, patience));
      if (failure && failure->judgement.witness->arguments == tried.arguments) {
        latest = std::move(*failure);
        break;
      }
    }
  }
}
