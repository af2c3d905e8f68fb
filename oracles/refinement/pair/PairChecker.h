// The state of one call of `checkPair`. Only its own source files need this.

#ifndef ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECKER_H
#define ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECKER_H

#include "oracles/polyhedral/Prover.h"
#include "oracles/refinement/inputs/InputSearch.h"
#include "oracles/refinement/inputs/ShapeFitter.h"
#include "oracles/refinement/pair/InputBudget.h"
#include "oracles/refinement/pair/PairCheck.h"

namespace assay {

class PairChecker {
public:
  PairChecker(const core::Program &source, const core::Program &target,
              const Interface &interface, const RefinementOptions &options,
              Executors &executors)
      : source(source), target(target), interface(interface), options(options),
        executors(executors),
        budget(options.effort == Effort::Thorough ? thoroughBudget
               : options.isBrief                  ? briefBudget
                                                  : campaignBudget),
        search(source, target, interface.slots, options.seed, budget.maxSize),
        fitter(source, interface.slots, options.seed, budget.fittingSteps),
        stepLimit(budget.firstSteps) {}

  Judgement judge(const core::Input *given);
  Judgement replay(const core::Input &input, uint64_t limit) {
    stepLimit = targetSteps = limit;
    tryInput(input);
    return conclude();
  }

private:
  using Input = core::Input;
  using Stop = core::Outcome;
  using Quirks = std::vector<std::optional<int64_t>>;
  using Refutation = std::pair<Judgement, Input>;

  core::RunOptions runOptions(core::Reading reading, uint64_t steps) const {
    bool isTarget = reading == core::Reading::Garbage;
    return {.reading = reading,
            .encloses = encloses && !isTarget,
            .detectsRepetition = isTarget,
            .stepLimit = steps,
            .byteLimit = budget.bytes,
            .variant = variant};
  }
  core::Observed observedSource(const core::Interpreter &run,
                                const Stop &end) const {
    return {source, run.trace(), end.control, options.allowReassociation,
            !interface.approximated.empty()};
  }

  // One input: OneInput.cpp.
  Stop runSource(const Input &input);
  bool tryInput(const Input &input);
  void compareRuns(const Input &input, const Stop &sourceEnd, const Stop &end);
  Stop runTarget(const Input &input, const Stop &sourceEnd);
  void blameFailure(const Input &input, const Stop &sourceEnd, const Stop &end);
  void compareEndless(const Input &input);
  bool hasHugeIndex(const Input &input) const;
  bool isAllowedAsPoison(const Input &input, const Stop &sourceEnd,
                         const Stop &targetEnd);
  bool excuse(core::Marks marks);
  Witness &accuse(const Input &input, Symptom symptom, std::string reason);

  // Callers and external functions that are not plain: Scenarios.cpp.
  bool isPlain(const Input &input) const;
  std::vector<const Scenario *> usefulScenarios() const;
  void tryScenarios(const Input &base);
  void exploreScenarios();
  /// Gives a witness with quirks, if that is all it finds.
  std::optional<Refutation> prove();
  bool proveLargeProgram();
  void addBounds(std::vector<std::string> bounds);
  smt::Answer askSolver(Quirks quirks, unsigned shares);
  void proveFixedScenarios(std::vector<std::string> &bounds);

  // Proofs for all sizes, and tests where they fail: AllSizes.cpp.
  bool hasOpenLoops(const core::Program &program) const;
  bool isTooLargeToRun();
  Stop tryToRefute(const Input &input, uint64_t limit);
  /// False if it has no proof. It may then have found a witness.
  bool proveForAllSizes(Quirks quirks);
  void stretchTogether();
  bool leaveToNativeCode();
  void explainSizes();

  // The plainest witness, and what it needs: Witness.cpp.
  bool stillFails(const Input &candidate);
  void dropQuirks();
  void simplifyWitness();
  std::vector<Need> needsOfWitness() const;
  std::vector<Witness::Place> placesOfWitness() const;

  // The ways in which each program may run on one input: Freedoms.cpp.
  void compareOn(const Input &input, const Stop &sourceEnd);
  bool rerunSource(const Input &input, Stop &end);
  bool leftTooMuchUndecided() const;
  void stateFloatBounds();

  // Which inputs, the solver, and the verdict: PairCheck.cpp.
  bool repair(Input &input, const Stop &failure);
  void explore(unsigned wanted);
  void stretch();
  void tryBoundaryPairs();
  void findDefinedInput();
  void assume(const char *assumption);
  void announce(const char *activity) const;
  Judgement conclude();

  bool isRefuted() const { return result.witness.has_value(); }

  const core::Program &source, &target;
  const Interface &interface;
  const RefinementOptions &options;
  Executors &executors;
  const InputBudget &budget;
  InputSearch search;
  ShapeFitter fitter;

  Judgement result;
  uint64_t stepLimit, steps = 0, mostSteps = 0;
  /// What the target may take beyond a multiple of the source's steps.
  uint64_t targetSteps = 10 * budget.leastSteps;
  unsigned runs = 0, endlessTries = 0;
  /// The inputs that were compared, but on which the source does not return,
  /// or which are not plain. `search` has the others.
  std::vector<Input> unusual;
  /// The first plain inputs on which the source is undefined.
  llvm::SmallVector<Input, 0> undefinedInputs;
  /// The witness is as plain as it will get.
  bool isSimplified = false;
  /// Why an input left open whether the target is right.
  std::string doubt, limitDoubt;
  bool needsFitting = false;
  /// On some input the floats differed, though perhaps within their bounds.
  bool roundsOtherwise = false;
  /// How the programs run at present.
  bool encloses = false;
  unsigned variant = 0;
  /// What the last comparison left to enclosures, or empty.
  std::string undecided;
  /// The inputs on which those did not decide it either, and the first such.
  unsigned undecidedInputs = 0;
  std::string firstUndecided;
  /// Why the target last ruled out an input.
  const char *targetExclusion = "no input was tried";
  /// The first run of the source that was undefined, and that met a limit.
  std::optional<Stop> undefinedStop, limitStop;
  /// A limit that an absurd size met. It does not hide an undefined run.
  std::optional<Stop> absurdStop;
  std::optional<Input> longInput, limitInput, witnessInput;
  std::optional<smt::Answer> answer;
  /// Of the polyhedral prover, once it has been asked.
  std::optional<poly::Answer> forAllSizes;
  /// One of the provers has bounded no size and no trip count.
  bool coversAllSizes = false;
  /// The greatest value that all sizes have had at once.
  int64_t largestTogether = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECKER_H
