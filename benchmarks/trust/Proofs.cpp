#include "benchmarks/trust/Trials.h"

#include "generators/builder/Choices.h"
#include "isolation/Phase.h"
#include "oracles/native/Audit.h"
#include "oracles/polyhedral/Prover.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/ir/Diagnostics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"

using namespace assay;
using namespace mlir;

/// Puts a neighbouring number, or another value of its type, for `operand`.
static void changeOperand(OpOperand &operand, Operation *function,
                          Choices &choices) {
  Value old = operand.get();
  Operation *user = operand.getOwner();
  if (old.getType().isSignlessIntOrIndex() && choices.chance(60)) {
    OpBuilder builder(user);
    Location place = user->getLoc();
    auto number = [&](int64_t value) -> Value {
      return arith::ConstantOp::create(
          builder, place,
          builder.getIntegerAttr(
              old.getType(), APInt(64, value).sextOrTrunc(
                                 old.getType().isIndex()
                                     ? 64
                                     : old.getType().getIntOrFloatBitWidth())));
    };
    // A mask or a limit shows only in late turns.
    return operand.set(
        choices.chance(50)
            ? arith::AddIOp::create(builder, place, old,
                                    number(choices.pick({-1, 1})))
        : choices.chance(50)
            ? arith::AndIOp::create(builder, place, old,
                                    number(choices.pick({7, 15, 31})))
            : Value(arith::MinSIOp::create(builder, place, old,
                                           number(choices.pick({5, 9, 20})))));
  }
  DominanceInfo dominance;
  SmallVector<Value> others;
  function->walk([&](Operation *op) {
    for (Value value : op->getOperands())
      if (value != old && value.getType() == old.getType() &&
          dominance.properlyDominates(value, user))
        others.push_back(value);
  });
  if (!others.empty())
    operand.set(others[choices.below(others.size())]);
}

static void changeAttribute(Operation *op, NamedAttribute attribute,
                            Choices &choices) {
  int64_t change = choices.pick({-1, 1});
  if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute.getValue())) {
    SmallVector<int64_t> numbers(array.asArrayRef());
    if (int64_t &number = numbers[choices.below(numbers.size())]; number >= 0)
      number = std::abs(number + change);
    return op->setAttr(attribute.getName(),
                       DenseI64ArrayAttr::get(op->getContext(), numbers));
  }
  AffineMap map = cast<AffineMapAttr>(attribute.getValue()).getValue();
  SmallVector<AffineExpr> results(map.getResults());
  AffineExpr &result = results[choices.below(results.size())];
  result = choices.chance(70) ? result + change : result % 16;
  op->setAttr(attribute.getName(), AffineMapAttr::get(AffineMap::get(
                                       map.getNumDims(), map.getNumSymbols(),
                                       results, op->getContext())));
}

static void changeLoopStructure(Operation *function, Choices &choices) {
  SmallVector<std::function<void()>> changes;
  function->walk([&](Operation *op) {
    bool carries = op->hasTrait<OpTrait::IsTerminator>() || op->getNumRegions();
    bool isInLoop =
        op->getParentOp() != function || !op->getBlock()->isEntryBlock();
    for (OpOperand &operand : op->getOpOperands())
      if (operand.get().getType().isIndex() || carries ||
          (isInLoop && isa<BlockArgument>(operand.get())))
        changes.emplace_back(
            [&, use = &operand] { changeOperand(*use, function, choices); });
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      auto array = dyn_cast<DenseI64ArrayAttr>(attribute.getValue());
      auto map = dyn_cast<AffineMapAttr>(attribute.getValue());
      if ((array && !array.empty()) || (map && map.getValue().getNumResults()))
        changes.emplace_back(
            [&, op, attribute] { changeAttribute(op, attribute, choices); });
    }
  });
  if (!changes.empty())
    changes[choices.below(changes.size())]();
}

namespace {
/// The function `f` of two modules, for the plain caller.
struct Pair {
  Pair(ModuleOp before, ModuleOp after, bool reassociates)
      : sourceSymbols(before, semantics), targetSymbols(after, semantics),
        source(semantics, before, sourceSymbols, interface),
        target(semantics, after, targetSymbols, interface),
        function(sourceSymbols.lookupPath("f")),
        changed(targetSymbols.lookupPath("f")) {
    interface.allowReassociation = reassociates;
    interface.surveySource();
    hasMeaning = function && changed &&
                 translateEntry(source, function, function) &&
                 translateEntry(target, changed, function);
  }

  /// Which prover proves it, or "".
  StringRef prover();
  /// A difference on large inputs, or "".
  std::string findDifference(Choices &choices);

  const SemanticsTable &semantics = registered<SemanticsTable>();
  SymbolIndex sourceSymbols, targetSymbols;
  Interface interface{sourceSymbols, &targetSymbols};
  ModuleTranslator source, target;
  Operation *function, *changed;
  bool hasMeaning = false;
};
} // namespace

StringRef Pair::prover() {
  if (!hasMeaning)
    return "";
  std::vector<core::Input> defined = findDefinedInputs(source, 3, 0);
  smt::Question question{.source = source.program,
                         .target = target.program,
                         .slots = interface.slots,
                         .definedInputs = defined,
                         .thorough = false,
                         .allowsReassociation = interface.allowReassociation};
  question.quirks.resize(interface.slots.size());
  bool hasSizes =
      llvm::any_of(interface.slots, [](const core::InputSlot &slot) {
        return slot.kind == core::InputSlot::Size ||
               slot.kind == core::InputSlot::Layout;
      });
  if (std::optional<smt::Answer> answer =
          hasSizes ? std::nullopt : smt::Prover().proveByInduction(question);
      answer && answer->kind == smt::Answer::Proved)
    return "induction";
  return poly::prove(question).kind == smt::Answer::Proved ? "polyhedral" : "";
}

std::string Pair::findDifference(Choices &choices) {
  constexpr uint64_t steps = 20'000'000;
  // The generators' tiles are below 16, so these reach a third one.
  auto propose = [&] {
    core::Input input{.filling = choices.pick(
                          {core::Filling::Distinct, core::Filling::Small}),
                      .seed = choices.below(0)};
    int64_t most = choices.pick({4, 12, 50}),
            usual = most - choices.below(most / 2);
    for (auto [number, slot] : llvm::enumerate(interface.slots))
      if (slot.kind == core::InputSlot::Size ||
          (slot.kind == core::InputSlot::Scalar &&
           slot.format == core::Format::Integer))
        input.set(number, core::wholeNumber(
                              slot, choices.chance(70)
                                        ? usual
                                        : choices.below(
                                              slot.kind == core::InputSlot::Size
                                                  ? most
                                                  : 20 * most)));
    return input;
  };
  Limits limits{.passSeconds = 2};
  NativeFunction expected({source, function, function}, limits),
      actual({target, changed, function}, limits);
  Executors executors;
  RefinementOptions options{.allowReassociation = interface.allowReassociation};
  for (const core::Input &input :
       findDefinedInputs(source, 12, choices.below(0), propose)) {
    Judgement replayed = replayPair(source.program, target.program, interface,
                                    input, steps, options, executors);
    if (replayed.verdict == Verdict::Miscompile)
      return replayed.reason + ": " + replayed.witness->difference;
    core::Outcome end = interpretAsSource(executors.spare, source, input, steps,
                                          /*encloses=*/true);
    core::Observed observed{source.program, executors.spare.trace(),
                            end.control, options.allowReassociation};
    if (NativeComparison native =
            compareWithNative(observed, actual.run(input));
        replayed.verdict == Verdict::Tested &&
        native.kind == NativeComparison::Differs &&
        compareWithNative(observed, expected.run(input)).kind ==
            NativeComparison::Same &&
        auditInput(actual, input, steps).status != NativeOpinion::LoweringFault)
      return "natively, " + native.detail;
  }
  return "";
}

Trial assay::tryProof(Judge &judge, const Case &testCase, uint64_t seed) {
  bool reassociates = libertiesOf(testCase).reassociates;
  Outcome outcome =
      judge.judge(testCase, {{.effort = Effort::Campaign, .useSolver = false}});
  if (!isJudged(decisive(outcome.judgements).verdict))
    return {Trial::Skipped, "the passes give no correct new program"};
  Choices choices(seed);
  OwningOpRef<ModuleOp> mutant = outcome.run.output->clone();
  FirstError error(*mutant->getContext());
  enterPhase(Phase::Generate);
  if (Operation *function = mutant->lookupSymbol("f"))
    changeLoopStructure(function, choices);
  if (failed(verify(*mutant)) ||
      printModule(*mutant) == printModule(*outcome.run.output))
    return {Trial::Skipped, "no change applies"};
  enterPhase(Phase::Judge);
  std::string prover =
      Pair(*testCase.program, *outcome.run.output, reassociates).prover().str();
  if (prover.empty())
    return {Trial::Skipped, "neither prover takes the output"};
  Pair pair(*testCase.program, *mutant, reassociates);
  if (pair.prover().empty())
    return {Trial::Passed, prover + ": the mutant is not proved"};
  std::string difference = pair.findDifference(choices);
  if (difference.empty())
    return {Trial::Passed,
            prover + ": the mutant is proved, and no run differs"};
  return {Trial::Failed, prover + ": a false proof", difference,
          printModule(*testCase.program), printModule(*mutant)};
}
