#include "reducer/search/FailsAlike.h"

#include "reducer/search/Inputs.h"

using namespace assay;

RefinementOptions assay::withWitness(RefinementOptions options,
                                     const FailingCase &failure) {
  if (failure.judgement.witness) {
    options.entry = failure.judgement.function;
    options.arguments = failure.judgement.witness->arguments;
  }
  return options;
}

/// Whether each function of the program ends, without undefined behaviour, on
/// some input. One that loops would also cost every later candidate its limit.
static bool isDefined(Workbench &bench, const CaseText &text) {
  mlir::ModuleOp program = bench.parse(text);
  if (!program)
    return true;
  RefinementOptions quick{.effort = Effort::Campaign,
                          .useSolver = false,
                          .judgesUnchanged = true,
                          .callers = Callers::Plain};
  mlir::OwningOpRef<mlir::ModuleOp> copy = program.clone();
  return llvm::none_of(bench.judge.checker().check(program, *copy, quick),
                       [](const Judgement &judgement) {
                         return judgement.verdict == Verdict::Undefined ||
                                judgement.verdict == Verdict::Inconclusive;
                       });
}

FailsAlike::FailsAlike(Workshop &workshop, FailingCase start, bool mayHurry)
    : workshop(workshop), latest(std::move(start)),
      first(
          workshop.run(measure, latest.text).value_or(Candidate{latest.text})),
      mayHurry(mayHurry),
      mustStayDefined(latest.judgement.verdict != Verdict::Miscompile &&
                      workshop.run(isDefined, latest.text).value_or(false)) {
  latestOps = first.ops;
  takeWitness(first);
  calibrate(first);
}

void FailsAlike::takeWitness(Candidate &candidate) const {
  RefinementOptions hint = withWitness({}, latest);
  candidate.entry = hint.entry;
  candidate.arguments = hint.arguments;
}

void FailsAlike::calibrate(const Candidate &candidate) {
  RefinementOptions given = workshop.options().refinement;
  given.arguments.clear();
  bool isPlain = llvm::all_of(latest.judgement.needs, [](Need need) {
    return need == Need::ExtremeValue;
  });
  given.callers = isPlain ? Callers::Plain : Callers::All;
  calibratedOps = candidate.ops;
  options = given;
  options.useSolver = false;
  options.effort = Effort::Campaign;
  needsWitness = false;
  auto shows = [&](const RefinementOptions &tried) {
    CaseReport report = workshop.judge(candidate.text, tried, patience);
    return latest.alike(candidate.text, report).has_value();
  };
  Verdict verdict = latest.judgement.verdict;
  patience = Patience::Short;
  if (verdict == Verdict::Hang
          ? mayHurry
          : !workshop.toolchain().isExternal() && shows(options)) {
    if (mayHurry && (verdict == Verdict::Hang || verdict == Verdict::InvalidIR))
      patience = Patience::Hasty;
    hasHurried |= patience == Patience::Hasty;
    return;
  }
  patience = Patience::Full;
  if (verdict != Verdict::Miscompile || shows(options))
    return;
  needsWitness = true;
  if (!shows(withWitness(options, latest))) {
    options.effort = given.effort;
    needsWitness = !shows(options);
  }
  // An edit may lose a rare input, which only the solver finds again.
  options.useSolver = needsWitness && given.useSolver;
}

unsigned FailsAlike::batchSize() const {
  // All the cases of a batch share one input to try first, or none. A crash
  // ends a whole batch, and each of its cases then costs a run.
  constexpr unsigned casesPerToolRun = 12;
  Verdict verdict = latest.judgement.verdict;
  bool batches = workshop.toolchain().isExternal() && !needsWitness &&
                 verdict != Verdict::Crash && verdict != Verdict::Hang;
  return batches ? casesPerToolRun : 1;
}

std::optional<FailingCase> FailsAlike::test(const Candidate &candidate) {
  bool orPlainer = mayGetPlainer && candidate.ops < latestOps;
  if (!candidate.arguments.empty()) {
    RefinementOptions hinted = options;
    hinted.entry = candidate.entry;
    hinted.arguments = candidate.arguments;
    CaseReport report = workshop.judge(candidate.text, hinted, patience);
    if (decisive(report.judgements).verdict != Verdict::Error)
      return latest.alike(candidate.text, report, orPlainer);
  }
  CaseReport report = workshop.judge(candidate.text, options, patience);
  // This pass may be one that damages its worker.
  if (patience == Patience::Hasty &&
      decisive(report.judgements).verdict == Verdict::Crash) {
    patience = Patience::Short;
    return test(candidate);
  }
  return latest.alike(candidate.text, report, orPlainer);
}

bool FailsAlike::confirm() {
  if (!hasHurried)
    return true;
  std::optional<FailingCase> again =
      latest.alike(latest.text, workshop.judge(latest.text, options));
  if (again)
    latest = std::move(*again);
  return again.has_value();
}

std::optional<size_t>
FailsAlike::firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) {
  std::vector<CaseReport> reports;
  if (candidates.size() > 1)
    reports = workshop.judge(
        llvm::map_to_vector<0>(candidates,
                               [](Candidate &each) { return each.text; }),
        options);
  for (auto [index, candidate] : llvm::enumerate(candidates)) {
    std::optional<FailingCase> failure =
        reports.empty() ? test(candidate)
                        : latest.alike(candidate.text, reports[index]);
    if (!failure || (mustStayDefined &&
                     !workshop.run(isDefined, candidate.text).value_or(false)))
      continue;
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
         workshop.run(simplerInputs, kept[index], index)
             .value_or(std::vector<std::string>())) {
      tried.arguments = kept;
      tried.arguments[index] = simpler;
      std::optional<FailingCase> failure = latest.alike(
          latest.text, workshop.judge(latest.text, tried, patience));
      if (failure && failure->judgement.witness->arguments == tried.arguments) {
        latest = std::move(*failure);
        break;
      }
    }
  }
}
