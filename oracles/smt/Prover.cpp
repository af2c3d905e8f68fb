// Chooses the bounds of a proof: which slots are fixed, to which values, and
// how far loops are unrolled.

#include "oracles/smt/Prover.h"

#include "oracles/smt/Combinations.h"
#include "oracles/smt/Inquiry.h"
#include "oracles/smt/Valuation.h"

#include "llvm/ADT/StringExtras.h"

namespace assay::smt {

namespace {
/// What one attempt may spend.
struct Effort {
  Budget budget;
  Allowance allowance;
  /// The most combinations in a box, and the largest box.
  size_t combinations;
  int64_t maxSize, maxLayout;
  /// How many combinations are taken from the defined inputs.
  size_t samples;

  static Effort of(bool thorough) {
    if (thorough)
      return {{120'000'000, 6'000'000, 4, 4096},
              {2'000'000, 4'000'000, 4'000'000},
              1500,
              8,
              16,
              4};
    return {{400'000, 200'000, 4, 256}, {20'000, 24'000, 30'000}, 32, 3, 1, 1};
  }
};

/// One try at a proof, with one bound on loops and one set of fixed slots.
class Attempt {
public:
  Attempt(const Question &question, Solver &solver, const Effort &given,
          llvm::ArrayRef<unsigned> fixedSlots)
      : effort(given),
        inquiry(question, solver, effort.budget, effort.allowance),
        question(question) {
    if (fixedSlots.empty())
      finding = inquiry.settle(Assignment(question.slots.size()));
    else
      enumerate(fixedSlots);
  }

  bool isProof() const {
    return finding.kind == Finding::Holds && inquiry.hasWitness;
  }
  Answer answer() const;

  Effort effort;
  Inquiry inquiry;
  Finding finding{Finding::Holds};

private:
  void enumerate(llvm::ArrayRef<unsigned> fixedSlots);
  /// Settles all of them, or leaves the cause in `finding`.
  bool cover(llvm::ArrayRef<Assignment> assignments);
  /// Covers `box`, then what `grow` makes of it, for as long as both succeed.
  /// Returns the last box that it covered.
  std::optional<Box> climb(Combinations &combinations, Box box,
                           llvm::function_ref<bool(Box &)> grow);
  void coverBoxes(Combinations &combinations, int64_t steps);
  void coverSamples(Combinations &combinations, int64_t steps);
  bool isOver() const {
    return finding.kind == Finding::Refuted ||
           finding.kind == Finding::Doubtful || inquiry.metUnknownSize;
  }

  const Question &question;
  std::set<Assignment> settled;
  /// The sets of combinations that hold, in words.
  std::vector<std::string> covered;
};
} // namespace

bool Attempt::cover(llvm::ArrayRef<Assignment> assignments) {
  bool hadWitness = inquiry.hasWitness;
  std::vector<Assignment> done;
  for (const Assignment &assignment : assignments) {
    if (settled.contains(assignment))
      continue;
    if (Finding next = inquiry.settle(assignment);
        next.kind != Finding::Holds) {
      finding = next;
      // A witness counts only if the bounds name its combination.
      inquiry.hasWitness = hadWitness;
      return false;
    }
    done.push_back(assignment);
  }
  settled.insert(done.begin(), done.end());
  return true;
}

std::optional<Box> Attempt::climb(Combinations &combinations, Box box,
                                  llvm::function_ref<bool(Box &)> grow) {
  std::optional<Box> largest;
  do {
    std::optional<std::vector<Assignment>> all =
        combinations.within(box, effort.combinations);
    if (isOver() || !all || !cover(*all))
      break;
    largest = box;
  } while (grow(box));
  return largest;
}

void Attempt::coverBoxes(Combinations &combinations, int64_t steps) {
  effort.budget.steps = steps;
  std::optional<Box> plain = climb(combinations, {1, 0}, [&](Box &box) {
    return ++box.size <= effort.maxSize;
  });
  std::optional<Box> varied;
  if (plain && combinations.has(core::InputSlot::Layout)) {
    effort.budget.steps = steps / 2;
    varied =
        climb(combinations, {std::min(plain->size, effort.maxSize / 3), 1},
              [&](Box &box) { return (box.layout *= 2) <= effort.maxLayout; });
  }
  if (varied && combinations.describe(Box{varied->size, 0}) ==
                    combinations.describe(*plain))
    plain.reset();
  for (std::optional<Box> box : {plain, varied})
    if (box)
      covered.push_back(combinations.describe(*box));
}

void Attempt::coverSamples(Combinations &combinations, int64_t steps) {
  effort.budget.steps = steps;
  std::vector<Assignment> samples;
  for (const core::Input &input : question.definedInputs)
    if (std::optional<Assignment> sample = combinations.of(input))
      samples.push_back(std::move(*sample));
  auto volume = [](const Assignment &assignment) {
    double product = 1;
    for (std::optional<int64_t> value : assignment)
      product *= value ? std::abs(static_cast<double>(*value)) : 1;
    // An empty buffer shows least.
    return product ? product : std::numeric_limits<double>::max();
  };
  llvm::sort(samples, [&](const Assignment &a, const Assignment &b) {
    return std::pair(volume(a), a) < std::pair(volume(b), b);
  });
  for (const Assignment &sample : samples) {
    if (settled.contains(sample))
      continue;
    if (isOver() || effort.samples-- == 0 || !cover(sample))
      break;
    covered.push_back(combinations.describe(sample));
  }
}

void Attempt::enumerate(llvm::ArrayRef<unsigned> fixedSlots) {
  Combinations combinations(inquiry.terms, question.source, fixedSlots);
  // Boxes grow steeply, and the next one shows little more than the last.
  int64_t steps = effort.budget.steps,
          share = steps / (question.thorough ? 24 : 3);
  coverBoxes(combinations, share);
  coverSamples(combinations, inquiry.hasWitness ? share : steps);
  if (!isOver() && inquiry.hasWitness)
    finding = {Finding::Holds};
}

static Answer answerOf(const Inquiry &inquiry,
                       std::vector<std::string> bounds) {
  bool boundsSizes = !bounds.empty();
  for (const std::string &limit : inquiry.limits)
    bounds.push_back("except for this limit: " + limit);
  return {bounds.empty() ? Answer::Proved : Answer::Bounded,
          llvm::join(bounds, "; "),
          {inquiry.assumptions.begin(), inquiry.assumptions.end()},
          boundsSizes};
}

Answer Attempt::answer() const {
  if (finding.kind == Finding::Refuted)
    return {Answer::Refuted};
  if (!isProof())
    return {Answer::Unknown,
            finding.reason ? finding.reason
                           : "no defined input was found within the bounds"};
  std::vector<std::string> bounds;
  if (!covered.empty())
    bounds.push_back(llvm::join(covered, "; or "));
  if (inquiry.wasUnrolled)
    bounds.push_back("up to " + std::to_string(effort.budget.iterations) +
                     " iterations, in either program, of each loop or "
                     "recursion whose end depends on the input");
  return answerOf(inquiry, std::move(bounds));
}

static std::vector<unsigned>
sizesAndLayouts(llvm::ArrayRef<core::InputSlot> slots) {
  std::vector<unsigned> found;
  for (auto [index, slot] : llvm::enumerate(slots))
    if (slot.kind == core::InputSlot::Size ||
        slot.kind == core::InputSlot::Layout)
      found.push_back(index);
  return found;
}

/// Whether any of `more` is new. Both are in order.
static bool addSlots(std::vector<unsigned> &slots,
                     llvm::ArrayRef<unsigned> more) {
  std::vector<unsigned> all;
  std::set_union(slots.begin(), slots.end(), more.begin(), more.end(),
                 std::back_inserter(all));
  return std::exchange(slots, all).size() < all.size();
}

Prover::Prover() : solver(std::make_unique<Solver>()) {}
Prover::~Prover() = default;

unsigned Prover::solverCalls() const { return solver->calls; }

/// Improves on `best`, which only loops have bounded, as long as that is cheap.
static Answer unrollFurther(const Question &question, Solver &solver,
                            Effort effort, Answer best) {
  effort.budget.steps /= 64;
  effort.allowance = {effort.allowance.perQuery / 4,
                      effort.allowance.perQuery / 4,
                      effort.allowance.visits / 4};
  for (unsigned iterations : {8, 16, 64}) {
    if (iterations <= effort.budget.iterations)
      continue;
    effort.budget.iterations = iterations;
    Attempt attempt(question, solver, effort, {});
    if (attempt.finding.kind == Finding::Refuted || attempt.isProof())
      best = attempt.answer();
    if (!attempt.isProof() || !attempt.inquiry.wasUnrolled)
      break;
    effort.allowance = attempt.effort.allowance;
  }
  return best;
}

std::optional<Answer> Prover::proveByInduction(const Question &question) {
  Effort effort = Effort::of(question.thorough);
  effort.budget.iterations = 3;
  effort.budget.steps /= question.thorough ? 16 : 1;
  effort.allowance.total /= 2;
  Inquiry inquiry(question, *solver, effort.budget, effort.allowance);
  if (question.definedInputs.empty() || question.shares > 1 ||
      !inquiry.provesByInduction())
    return std::nullopt;
  return answerOf(inquiry, {});
}

Answer Prover::prove(const Question &question) {
  if (question.thorough)
    solver->renew();
  Effort effort = Effort::of(question.thorough);
  effort.budget.steps /= question.shares;
  effort.allowance.total /= question.shares;
  effort.allowance.visits /= question.shares;
  unsigned &iterations = effort.budget.iterations;
  const unsigned usualIterations = iterations;
  std::vector<unsigned> fixedSlots = sizesAndLayouts(question.slots);

  Answer answer;
  constexpr unsigned maxAttempts = 8;
  for (unsigned tries = 0; tries < maxAttempts; ++tries) {
    std::optional<Attempt> attempt(std::in_place, question, *solver, effort,
                                   fixedSlots);
    Inquiry &inquiry = attempt->inquiry;
    Finding::Kind kind = attempt->finding.kind;
    answer = attempt->answer();
    if (tries == 0 && fixedSlots.empty() &&
        (attempt->isProof() ? inquiry.wasUnrolled
                            : kind == Finding::TooCostly && inquiry.metLoop))
      if (std::optional<Answer> whole = proveByInduction(question)) {
        // The state of a loop may be poison where no result is.
        if (!inquiry.assumptions.contains(openValues))
          llvm::erase(whole->assumptions, openValues);
        return *whole;
      }
    if (attempt->isProof() && inquiry.wasUnrolled && question.thorough &&
        fixedSlots.empty() && iterations >= usualIterations &&
        question.shares == 1) {
      attempt.reset();
      return unrollFurther(question, *solver, effort, std::move(answer));
    }
    // An uninterpreted op of a symbolic count need not be the constant that the
    // other program has folded it to, so a doubt may go once counts are fixed.
    bool mayClearUp = question.thorough && inquiry.metLoop;
    if (answer.kind != Answer::Unknown ||
        (kind == Finding::Doubtful && !mayClearUp))
      break;

    bool isCostly = kind == Finding::TooCostly && !inquiry.metUnknownSize;
    // A quick question cannot afford Z3 on a loop twice.
    bool fixesFirst =
        isCostly && !question.thorough && !inquiry.scalarsToFix().empty();
    if (isCostly && !fixesFirst && inquiry.metLoop &&
        iterations == usualIterations)
      iterations /= 2;
    else if (kind == Finding::Holds && inquiry.wasUnrolled &&
             iterations >= usualIterations && iterations < 64)
      iterations *= 4;
    else if (!addSlots(fixedSlots, inquiry.scalarsToFix()))
      break;
    // An attempt that failed for its cost leaves less to the next.
    if (isCostly) {
      effort.budget.steps /= 2;
      effort.allowance.total /= 2;
    }
  }
  return answer;
}

std::optional<core::Input>
Prover::findDefinedInput(const core::Program &source,
                         llvm::ArrayRef<core::InputSlot> slots, bool thorough) {
  if (thorough)
    solver->renew();
  Effort effort = Effort::of(thorough);
  effort.budget.steps /= thorough ? 16 : 2;
  effort.allowance.total /= 2;
  Terms terms(slots);
  Symbols symbols(terms);
  Executor executor(source, symbols, effort.budget);
  std::vector<unsigned> fixedSlots = sizesAndLayouts(slots);

  // Each round looks at larger sizes and longer loops.
  for (int64_t size = 2; size <= 32;) {
    effort.budget.iterations = 2 * size;
    std::vector<Assignment> all =
        Combinations(terms, source, fixedSlots)
            .within({size, 0}, effort.combinations, /*mayOmit=*/true)
            .value_or(std::vector<Assignment>());
    bool hasNewSlots = false, mayGrow = !fixedSlots.empty();
    for (Assignment &assignment : all) {
      for (auto [value, slot] : llvm::zip(assignment, slots))
        if (slot.isQuirk())
          value = 0;
      symbols.forgetKept();
      Run run = executor.run(assignment, Reading::Masked);
      if (run.unknownSize) {
        hasNewSlots =
            addSlots(fixedSlots, enumerableSlotsOf(terms, *run.unknownSize));
        break;
      }
      if (effort.budget.steps < 0)
        return std::nullopt;
      mayGrow |= run.hasInputLoop;
      if (std::optional<core::Input> input =
              Decider(terms, *solver, effort.allowance)
                  .findWitness(terms.both(completes(terms, run),
                                          terms.invert(run.halted)),
                               {}))
        return withValues(std::move(*input), assignment, slots);
    }
    if (!hasNewSlots && !mayGrow)
      break;
    size *= hasNewSlots ? 1 : 4;
  }
  return std::nullopt;
}

} // namespace assay::smt
