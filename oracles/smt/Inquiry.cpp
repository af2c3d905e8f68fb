#include "oracles/smt/Inquiry.h"

#include "oracles/interpreter/Trace.h"
#include "oracles/smt/Choices.h"
#include "oracles/smt/Combinations.h"
#include "oracles/smt/LoopPlanner.h"
#include "oracles/smt/Valuation.h"

namespace assay::smt {

static constexpr const char *coarseMasks =
    "bits that the source computes from `undef` or a `freeze` may be any";

Inquiry::Inquiry(const Question &question, Solver &solver, Budget &budget,
                 Allowance &allowance)
    : terms(question.slots), question(question), budget(budget),
      decider(terms, solver, allowance), symbols(terms),
      sourceExecutor(question.source, symbols, budget),
      targetExecutor(question.target, symbols, budget) {
  hasWitness = !question.needsWitness;
  if (question.source.hasLooseFloats || question.target.statedFreedoms)
    sourceExecutor.freedoms = targetExecutor.freedoms = FloatFreedoms();
  symbols.keepsNaNSigns =
      !question.allowsReassociation && !question.approximates;
}

llvm::SmallVector<unsigned> Inquiry::scalarsToFix() {
  return enumerableSlotsOf(terms, steering);
}

Run Inquiry::execute(Executor &executor, Reading reading) {
  Run run = executor.run(*assignment, reading);
  llvm::append_range(steering, run.steering);
  if (run.unknownSize) {
    metUnknownSize = true;
    steering = {*run.unknownSize};
  }
  return run;
}

bool Inquiry::replays(core::Input input) {
  // The state of some turn is no input.
  if (!induction.plans.empty())
    return false;
  input = withValues(std::move(input), *assignment, terms.slots);
  if (question.replay(input))
    return true;
  // An uninterpreted function tells apart values that the real one may not, so
  // keep what steers the programs, and vary what they compute with.
  bool isVaried = false;
  for (auto [slot, listed] : llvm::zip(terms.slots, input.listed)) {
    if (!listed.empty() && (slot.format != Format::Integer || slot.limit)) {
      listed.clear();
      isVaried = true;
    }
  }
  using enum core::Filling;
  // Small integers hide what rounds, and what only a zero or a NaN shows.
  static constexpr core::Filling fillings[] = {
      Distinct, Random, Random, Boundary, Boundary, Boundary, Boundary};
  for (core::Filling filling : llvm::ArrayRef(fillings).take_front(
           !isVaried           ? 0
           : question.thorough ? std::size(fillings)
                               : 1)) {
    input.filling = filling;
    if (question.replay(withValues(input, *assignment, terms.slots)))
      return true;
    ++input.seed;
  }
  return false;
}

Finding Inquiry::decide(Term violation, const Sides &sides) {
  auto generous = [&](Term term) {
    return question.source.hasLooseFloats &&
           !sourceExecutor.freedoms->madeStrictly(term);
  };
  auto cautious = [&](Term term) {
    return generous(term) && (sourceExecutor.freedoms->madeLoosely(term) ||
                              targetExecutor.freedoms->madeLoosely(term));
  };
  Finding finding = decider.decide(
      violation, sides, {generous, cautious, question.allowsReassociation},
      [&](const core::Input &input) { return replays(input); });
  if (finding.kind == Finding::Holds && question.target.statedFreedoms &&
      targetExecutor.freedoms->exceeds(*sourceExecutor.freedoms,
                                       question.source.commonFreedoms(),
                                       finding.regroupsFloats))
    return {Finding::Doubtful, "the target's floats may have a freedom that "
                               "the source's have not"};
  if (finding.regroupsFloats)
    assumptions.insert(regroupedFloats);
  return finding;
}

Finding Inquiry::judge(const Run &source, const Run &target,
                       Comparison &comparison) {
  if (target.failure)
    return {Finding::TooCostly, target.failure};
  comparison = compareRuns(symbols, budget, source, target);
  if (comparison.failure)
    return {Finding::TooCostly, comparison.failure};
  auto violation = [&](const Comparison &of, Term poison) {
    return terms.both(of.premise, terms.either(of.wrong, poison));
  };
  if (comparison.poison == never || !source.usedReading ||
      question.source.hasUndef)
    return decide(violation(comparison, comparison.poison), comparison.sides);

  // A pass may put poison for an unspecified value.
  Run poisoned = execute(sourceExecutor, Reading::Poison);
  if (poisoned.failure)
    return {Finding::TooCostly, poisoned.failure};
  Comparison lenient = compareRuns(symbols, budget, poisoned, target);
  if (lenient.failure)
    return {Finding::TooCostly, lenient.failure};
  llvm::append_range(comparison.sides.source, lenient.sides.source);
  llvm::append_range(comparison.sides.target, lenient.sides.target);
  Term poison =
      terms.both(comparison.poison, violation(lenient, lenient.poison));
  if (poison != comparison.poison)
    assumptions.insert(
        "what depends on unspecified bits may be poison in the target");
  return decide(violation(comparison, poison), comparison.sides);
}

void Inquiry::refute(ChoiceSearch &search, const Run &target) {
  constexpr size_t mostShown = 64;
  core::Trace trace;
  for (const Observation &entry : target.trace) {
    if (entry.label->needsIdentity() || search.valueOf(entry.when).isZero())
      continue;
    uint64_t count = std::min<uint64_t>(
        search.valueOf(entry.count).getLimitedValue(), mostShown);
    for (const Symbol &element :
         llvm::ArrayRef(entry.elements).take_front(count))
      trace.append(entry.label - question.target.labels.data(), entry.format,
                   core::Value(search.valueOf(element.bits),
                               search.valueOf(element.poison).isOne()
                                   ? core::Poison
                                   : 0));
  }
  bool ends = search.valueOf(completes(terms, target)).isOne();
  question.refute(withValues(search.input, *assignment, terms.slots),
                  ends ? &trace : nullptr);
}

Finding Inquiry::judgeChoices() {
  Run source =
      execute(sourceExecutor,
              question.source.hasUndef ? Reading::Free : Reading::Frozen);
  uint64_t firstTargetRow = terms.rowCount();
  Run target = execute(targetExecutor, Reading::Free);
  if (source.failure || target.failure)
    return {Finding::TooCostly,
            source.failure ? source.failure : target.failure};
  Comparison comparison = compareRuns(symbols, budget, source, target);
  if (comparison.failure)
    return {Finding::TooCostly, comparison.failure};
  // Where poison may stand for unspecified bits, the masks have judged it.
  Term poison = question.source.hasUndef || !source.usedReading
                    ? comparison.poison
                    : never;
  Term violation =
      terms.both(comparison.premise, terms.either(comparison.wrong, poison));
  ChoiceSearch search(terms, decider, violation, comparison.sides,
                      firstTargetRow);

  Finding finding = decide(search.imitated(), search.imitatedSides());
  // Only the interpreter knows which differences of these are allowed.
  auto isInexact = [&](Term term) {
    return terms.opOf(term) == Op::Mix || core::isFloatOp(terms.opOf(term));
  };
  if (finding.kind == Finding::Doubtful && question.refute &&
      !comparison.usesAddresses &&
      llvm::none_of(terms.cone(violation), isInexact))
    finding = {search.search(question.thorough ? 24 : 4),
               "the solver cannot tell which values the source's `freeze` or "
               "`undef` allows"};
  else if (finding.kind == Finding::Refuted)
    return finding;
  if (finding.kind == Finding::Refuted)
    refute(search, target);
  if (finding.kind == Finding::Holds && !noteBounds(source, target, comparison))
    return {Finding::Refuted};
  if (finding.kind == Finding::Holds && !hasWitness)
    hasWitness =
        decider
            .findWitness(terms.both(comparison.premise,
                                    terms.invert(comparison.targetStops)),
                         question.definedInputs)
            .has_value();
  return finding;
}

bool Inquiry::noteBounds(const Run &source, const Run &target,
                         const Comparison &comparison) {
  Term targetAlone = terms.both(comparison.premise, comparison.targetIsCut);
  Term cut = terms.either(isCut(terms, source), targetAlone);
  if (cut == never)
    return true;
  if (question.thorough) {
    Outcome alone = decider.ask({targetAlone}, 16);
    if (alone.kind == Outcome::Possible && replays(alone.input))
      return false;
    bool isIdle =
        alone.kind == Outcome::Impossible &&
        decider.ask({isCut(terms, source)}, 16).kind == Outcome::Impossible;
    if (isIdle)
      return true;
  }
  for (const Run *run : {&source, &target}) {
    for (const Stop &stop : run->stops) {
      wasUnrolled |= stop.kind == Stop::Unrolled;
      if (stop.kind == Stop::Limited)
        limits.insert(stop.limit);
    }
  }
  return true;
}

Finding Inquiry::settle(const Assignment &values) {
  Assignment all = values;
  for (auto [value, quirk] : llvm::zip(all, question.quirks))
    value = quirk ? quirk : value;
  assignment = &all;
  steering.clear();
  // The records of an induction name stored values.
  if (induction.plans.empty())
    symbols.forgetKept();
  Run source = execute(sourceExecutor, Reading::Masked), target;
  Comparison comparison;
  Finding finding{source.failure ? Finding::TooCostly : Finding::Holds,
                  source.failure};
  if (source.ends) {
    target = execute(targetExecutor, Reading::Masked);
    finding = judge(source, target, comparison);
  }
  // Masks are enough where they say exactly what each program may give.
  bool isCoarse = source.hasCoarseMask &&
                  (source.freezes || question.source.hasUndef) &&
                  (comparison.showsUnspecified || source.steersByChoice);
  // Free variables cost several times as much, and most programs of a campaign
  // compute with `undef`. So few of those get them.
  constexpr size_t questionsPerExact = 8;
  if (isCoarse && finding.kind == Finding::Holds && !question.thorough &&
      !source.freezes && terms.size() % questionsPerExact) {
    limits.insert(coarseMasks);
    isCoarse = false;
  }
  if (finding.kind == Finding::Doubtful && target.usedReading &&
      !question.source.hasUndef && !isCoarse) {
    target = execute(targetExecutor, Reading::Free);
    if (Finding second = judge(source, target, comparison);
        second.kind != Finding::TooCostly)
      finding = second;
  } else if (finding.kind == Finding::Doubtful && target.usedReading) {
    finding = judgeChoices();
  } else if (finding.kind == Finding::Holds && isCoarse) {
    // What this cannot decide must not cost the other assignments their budget.
    Budget before = budget;
    size_t termsBefore = terms.size();
    Finding exact =
        choicesAreTooCostly ? Finding{Finding::TooCostly} : judgeChoices();
    if (exact.kind == Finding::Refuted)
      return exact;
    choicesAreTooCostly = exact.kind == Finding::TooCostly;
    if (choicesAreTooCostly) {
      budget = before;
      budget.terms += terms.size() - termsBefore;
    }
    if (exact.kind != Finding::Holds)
      limits.insert(coarseMasks);
  }
  if (finding.kind != Finding::Holds) {
    metLoop |= source.hasInputLoop || target.hasInputLoop;
    return finding;
  }
  if (!noteBounds(source, target, comparison))
    return {Finding::Refuted};

  Term bothEnd =
      terms.both(comparison.premise, terms.invert(comparison.targetStops));
  hasWitness =
      hasWitness || decider.findWitness(bothEnd, question.definedInputs);
  if (comparison.leavesUncompared)
    assumptions.insert(openValues);
  if (comparison.excusesOverflow)
    assumptions.insert(excusedOverflow);
  if (comparison.usesAddresses)
    assumptions.insert("blocks lie at fixed addresses, 2^32 bytes apart");
  if (source.assumesNearPointers || target.assumesNearPointers)
    assumptions.insert("a pointer that is stored or cast is within 2^31 bytes "
                       "of its block");
  return finding;
}

bool Inquiry::provesByInduction() {
  constexpr unsigned maxPlans = 8, maxInputs = 3;
  Assignment all = question.quirks;
  all.resize(question.slots.size());
  assignment = &all;
  hasWitness = true;
  sourceExecutor.cutter.emplace(induction, /*isTarget=*/false);
  targetExecutor.cutter.emplace(induction, /*isTarget=*/true);
  auto &[sourceLoops, targetLoops] = induction.records;
  if (execute(sourceExecutor, Reading::Masked).failure ||
      execute(targetExecutor, Reading::Masked).failure || sourceLoops.empty() ||
      sourceLoops.size() != targetLoops.size())
    return false;
  std::vector<core::Input> inputs = question.definedInputs.take_back(maxInputs);
  induction.plans.resize(sourceLoops.size());
  for (unsigned plans = 0; plans < maxPlans; ++plans) {
    symbols.reading = Reading::Masked;
    for (auto [plan, source, target] :
         llvm::zip(induction.plans, sourceLoops, targetLoops))
      plan = planLoop(symbols, source, target, inputs, plan);
    induction.hasLearnt = false;
    bool holds = settle(all).kind == Finding::Holds;
    if (induction.lacksLoop && !induction.recordsAllLoops) {
      induction = {.recordsAllLoops = true, .row = induction.row};
      return provesByInduction();
    }
    if (!induction.hasLearnt)
      return holds && !wasUnrolled;
  }
  return false;
}

} // namespace assay::smt
