#include "oracles/smt/Inquiry.h"

#include "oracles/smt/Combinations.h"
#include "oracles/smt/Regroup.h"
#include "oracles/smt/Valuation.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace assay::smt {

Outcome ask(Solver &solver, Allowance &allowance, Terms &terms, Query query) {
  query.resourceLimit =
      std::clamp<int64_t>(allowance.total, 0, allowance.perQuery);
  Outcome outcome = solver.check(terms, query);
  allowance.total -= outcome.work;
  return outcome;
}

std::optional<core::Input> findWitness(Solver &solver, Allowance &allowance,
                                       Terms &terms, Term condition,
                                       llvm::ArrayRef<core::Input> guesses) {
  if (condition == never)
    return std::nullopt;
  for (const core::Input &guess : guesses)
    if (holdsOn(terms, condition, guess))
      return guess;
  for (core::Filling filling : {core::Filling::Indices, core::Filling::Zero,
                                core::Filling::Distinct, core::Filling::Small})
    if (core::Input guess{.filling = filling}; holdsOn(terms, condition, guess))
      return guess;
  for (Precision precision : {Precision::Integers, Precision::Exact}) {
    Outcome outcome = ask(solver, allowance, terms, {condition, precision});
    if (outcome.kind != Outcome::Possible)
      break;
    if (holdsOn(terms, condition, outcome.input))
      return outcome.input;
  }
  return std::nullopt;
}

Inquiry::Inquiry(const Question &question, Solver &solver, Budget &budget,
                 Allowance &allowance)
    : terms(question.slots), question(question), solver(solver), budget(budget),
      allowance(allowance), symbols(terms),
      sourceExecutor(question.source, symbols, budget),
      targetExecutor(question.target, symbols, budget) {
  sourceExecutor.notesLooseness = targetExecutor.notesLooseness =
      question.source.hasLooseFloats;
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
  input.filling = core::Filling::Distinct;
  return isVaried &&
         question.replay(withValues(input, *assignment, terms.slots));
}

Finding Inquiry::search(Term violation) {
  Finding finding{Finding::TooCostly, "Z3 reached its resource limit"};
  for (Precision precision : {Precision::Integers, Precision::Exact}) {
    Outcome outcome = ask(solver, allowance, terms, {violation, precision});
    if (outcome.kind == Outcome::Impossible)
      return {Finding::Holds};
    if (outcome.kind == Outcome::Undecided)
      break;
    if (replays(outcome.input))
      return {Finding::Refuted};
    finding = {Finding::Doubtful,
               "the solver saw a difference that no input confirmed"};
    if (outcome.isExact)
      break;
  }
  return finding;
}

bool Inquiry::isImpossibleInOutline(Term violation,
                                    llvm::ArrayRef<Term> ofSource,
                                    llvm::ArrayRef<Term> ofTarget) {
  std::vector<uint8_t> sides(terms.size());
  for (llvm::ArrayRef<Term> roots : {ofSource, ofTarget})
    for (Term term : terms.cone(roots))
      ++sides[term.index()];
  // What only moves bits or combines conditions is cheap, and says much.
  auto isOpaque = [&](Term term) {
    Op op = terms.opOf(term);
    bool isCheap =
        op == Op::Move || op == Op::Input || op == Op::Unspecified ||
        (op >= Op::SExt && op <= Op::Select) ||
        (terms.widthOf(term) == 1 && (op == Op::And || op == Op::Xor));
    return sides[term.index()] == 2 && !isCheap;
  };
  return ask(solver, allowance, terms,
             {.formula = violation,
              .precision = Precision::Outline,
              .isOpaque = isOpaque})
             .kind == Outcome::Impossible;
}

Finding Inquiry::decide(Term violation, const Comparison &sides) {
  if (violation == never)
    return {Finding::Holds};
  bool isLoose = question.source.hasLooseFloats;
  auto anyInTarget = [&](Term term) {
    return isLoose && !sourceExecutor.madeStrictly(term);
  };
  auto flaggedInTarget = [&](Term term) {
    return anyInTarget(term) && (sourceExecutor.madeLoosely(term) ||
                                 targetExecutor.madeLoosely(term));
  };
  auto holdsBy = [&](const Regrouper &regrouper) {
    if (regrouper.changedFloats)
      assumptions.insert("float sums and products that allow reassociation are "
                         "regrouped, ignoring the sign of zero");
    return Finding{Finding::Holds};
  };

  // A target's op that has lost its flag may still be part of a loose sum, or
  // it may stand for a strict op that uses one.
  size_t visits = 8 * terms.size() + 1024;
  Regrouper wide(terms, anyInTarget, visits);
  Term regrouped = wide(violation);
  if (regrouped == never)
    return holdsBy(wide);
  if (Regrouper narrow(terms, flaggedInTarget, visits);
      wide.changedFloats && narrow(violation) == never)
    return holdsBy(narrow);

  if (!wide.changedFloats &&
      isImpossibleInOutline(violation, sides.ofSource, sides.ofTarget))
    return {Finding::Holds};
  if (regrouped != violation) {
    auto ofSource = llvm::map_to_vector(sides.ofSource, std::ref(wide));
    auto ofTarget = llvm::map_to_vector(sides.ofTarget, std::ref(wide));
    if (isImpossibleInOutline(regrouped, ofSource, ofTarget))
      return holdsBy(wide);
  }
  Finding finding = search(wide.changedFloats ? regrouped : violation);
  return finding.kind == Finding::Holds ? holdsBy(wide) : finding;
}

Finding Inquiry::judge(const Run &source, const Run &target,
                       Comparison &comparison) {
  if (target.failure)
    return {Finding::TooCostly, target.failure};
  comparison = compareRuns(symbols, budget, source, target);
  if (comparison.failure)
    return {Finding::TooCostly, comparison.failure};
  auto violation = [&](const Comparison &of, Term fault) {
    return terms.both(of.premise, terms.either(of.wrongValue, fault));
  };
  if (comparison.fault == never || !source.usedReading)
    return decide(violation(comparison, comparison.fault), comparison);

  // A pass may put poison for an unspecified value.
  Run poisoned = execute(sourceExecutor, Reading::Poison);
  if (poisoned.failure)
    return {Finding::TooCostly, poisoned.failure};
  Comparison lenient = compareRuns(symbols, budget, poisoned, target);
  if (lenient.failure)
    return {Finding::TooCostly, lenient.failure};
  llvm::append_range(comparison.ofSource, lenient.ofSource);
  llvm::append_range(comparison.ofTarget, lenient.ofTarget);
  Term fault = terms.both(comparison.fault, violation(lenient, lenient.fault));
  if (fault != comparison.fault)
    assumptions.insert(
        "what depends on unspecified bits may be poison in the target");
  return decide(violation(comparison, fault), comparison);
}

bool Inquiry::noteBounds(const Run &source, const Run &target,
                         const Comparison &comparison) {
  Term targetAlone = terms.both(comparison.premise, comparison.targetIsCut);
  Term cut = terms.either(isCut(terms, source), targetAlone);
  if (cut == never)
    return true;
  if (question.thorough) {
    Allowance share{allowance.perQuery / 8, allowance.total};
    Outcome alone = ask(solver, share, terms, {targetAlone});
    if (alone.kind == Outcome::Possible && replays(alone.input))
      return false;
    bool isIdle = alone.kind == Outcome::Impossible &&
                  ask(solver, share, terms, {isCut(terms, source)}).kind ==
                      Outcome::Impossible;
    allowance.total = share.total;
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
  assignment = &values;
  steering.clear();
  symbols.forgetKept();
  Run source = execute(sourceExecutor, Reading::Masked), target;
  Comparison comparison;
  Finding finding{source.failure ? Finding::TooCostly : Finding::Holds,
                  source.failure};
  if (source.ends) {
    target = execute(targetExecutor, Reading::Masked);
    finding = judge(source, target, comparison);
  }
  if (finding.kind == Finding::Doubtful && target.usedReading) {
    target = execute(targetExecutor, Reading::Free);
    if (Finding second = judge(source, target, comparison);
        second.kind != Finding::TooCostly)
      finding = second;
  }
  if (finding.kind != Finding::Holds) {
    metLoop |= source.hasInputLoop || target.hasInputLoop;
    return finding;
  }
  if (!noteBounds(source, target, comparison))
    return {Finding::Refuted};

  Term bothEnd =
      terms.both(comparison.premise, terms.invert(comparison.targetStops));
  hasWitness = hasWitness || findWitness(solver, allowance, terms, bothEnd,
                                         question.definedInputs);
  if (comparison.leavesUncompared)
    assumptions.insert("what is poison or unspecified in the source is not "
                       "compared");
  if (comparison.usesAddresses)
    assumptions.insert("blocks lie at fixed addresses, 2^32 bytes apart");
  if (source.assumesNearPointers || target.assumesNearPointers)
    assumptions.insert("a pointer that is stored or cast is within 2^31 bytes "
                       "of its block");
  if (question.target.hasLooseFloats && !question.source.hasLooseFloats)
    assumptions.insert("the target makes no use of its fast-math flags");
  return finding;
}

} // namespace assay::smt
