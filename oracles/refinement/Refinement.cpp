#include "oracles/refinement/Refinement.h"

#include "isolation/Phase.h"
#include "oracles/ir/Random.h"
#include "oracles/refinement/Entries.h"
#include "oracles/refinement/Instances.h"
#include "oracles/refinement/KeptSymbols.h"
#include "oracles/refinement/ReplacedOps.h"
#include "oracles/refinement/SecondOpinion.h"
#include "oracles/refinement/SettledCalls.h"
#include "oracles/refinement/Unchanged.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/Arguments.h"
#include "oracles/refinement/text/ValueText.h"
#include "oracles/translate/Abi.h"
#include "oracles/translate/FixedScale.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "oracles/translate/outside/Globals.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

/// What a pointer argument points to when the usual size is too small.
static constexpr uint64_t largePointeeBytes = 1 << 16;

/// How many of the functions that share private globals are called in turn.
static constexpr size_t maxStateFunctions = 8;

struct RefinementChecker::State {
  /// The two modules of one `check`.
  struct Pair {
    ModuleOp source, target;
    const SymbolIndex &sourceSymbols, &targetSymbols;

    const ModuleState &state;
    const llvm::DenseSet<OpKind> &approximated;
    PrivateState privateState = PrivateState::Initial;
    std::optional<unsigned> unrankedRank;
  };

  Judgement checkEachState(Pair pair, Operation *function,
                           const RefinementOptions &options);
  Judgement checkEachRank(Pair pair, Operation *function,
                          const RefinementOptions &options);
  Judgement checkEachScale(const Pair &pair, Operation *function,
                           const RefinementOptions &options);
  Judgement checkFunction(const Pair &pair, Operation *function,
                          const RefinementOptions &options,
                          uint64_t pointeeBytes);

  /// Makes `module` name its expansion, if it has one, and gives the owner.
  OwningOpRef<ModuleOp> useExpansion(ModuleOp &module) const {
    OwningOpRef<ModuleOp> copy = expand ? expand(module) : nullptr;
    if (copy)
      module = *copy;
    return copy;
  }

  const SemanticsTable &semantics;
  std::unique_ptr<SecondOpinion> second;
  Expand expand;
  Executors executors;
};

RefinementChecker::RefinementChecker(const SemanticsTable &semantics,
                                     std::unique_ptr<SecondOpinion> second,
                                     Expand expand)
    : state(new State{semantics, std::move(second), std::move(expand), {}}) {}

RefinementChecker::RefinementChecker(const SemanticsTable &semantics)
    : RefinementChecker(semantics, nullptr) {}

RefinementChecker::~RefinementChecker() = default;

static Judgement withReason(Verdict verdict, std::string reason) {
  return {.verdict = verdict, .reason = std::move(reason)};
}

static bool takesPointer(ModuleTranslator &module, Operation *function) {
  return llvm::any_of(Signature(function).arguments, [&](Type type) {
    return module.findType(type)->isPointer;
  });
}

/// The usual size of a pointee, or more if an attribute promises that.
static uint64_t firstPointeeBytes(Operation *function) {
  uint64_t bytes = Interface::usualPointeeBytes;
  for (unsigned number :
       llvm::seq<unsigned>(Signature(function).arguments.size()))
    bytes = std::max(
        bytes, registered<Abi>().ofArgument(function, number).dereferenceable);
  return std::min(bytes, largePointeeBytes);
}

/// The most bytes that `input` lists behind a pointer argument.
static uint64_t longestPointee(const core::Input &input,
                               const Interface &interface) {
  uint64_t bytes = 0;
  for (const Interface::Argument &argument : interface.arguments)
    for (unsigned slot : argument.values)
      if (!argument.lanes)
        bytes = std::max<uint64_t>(bytes, input.listed[slot].size());
  return bytes;
}

Judgement
RefinementChecker::State::checkFunction(const Pair &pair, Operation *function,
                                        const RefinementOptions &options,
                                        uint64_t pointeeBytes) {
  Operation *counterpart =
      pair.targetSymbols.lookupPath(pair.sourceSymbols.pathOf(function));
  if (!counterpart || !hasBody(counterpart) ||
      !semantics.isFunction(counterpart))
    return withReason(
        Verdict::Unsupported,
        counterpart ? ("op " + counterpart->getName().getStringRef()).str()
                    : "the target has no function of this name");

  noteSubject("@" + pair.sourceSymbols.pathOf(function));
  Interface interface{pair.sourceSymbols, &pair.targetSymbols};
  interface.allowReassociation = options.allowReassociation;
  interface.approximated = pair.approximated;
  interface.assumesSizesFitVectors = options.assumesSizesFitVectors;
  interface.distinctArguments = options.distinctArguments;
  // Results that have become out-parameters are copies by nature.
  interface.copiesBuffers = options.copiesReturnedBuffers ||
                            (counterpart->getName() == function->getName() &&
                             Signature(counterpart).results.size() <
                                 Signature(function).results.size());
  interface.hasNoPoisonIntegers = options.hasNoPoisonIntegers;
  interface.hasQuirks = options.callers != Callers::Plain;
  interface.pointeeBytes = pointeeBytes;
  interface.unrankedRank = pair.unrankedRank;
  interface.privateState = pair.privateState;
  interface.stateGlobals = pair.state.globals;
  interface.stateFunctions =
      ArrayRef(pair.state.entries).take_front(maxStateFunctions);
  interface.surveySource();
  ModuleTranslator source(semantics, pair.source, pair.sourceSymbols,
                          interface);
  if (!translateEntry(source, function, function))
    return source.failure->verdict == Verdict::InvalidIR
               ? Judgement{.reason = "the source is invalid: " +
                                     source.failure->reason,
                           .cause = Cause::InvalidSource}
               : withReason(source.failure->verdict, source.failure->reason);
  ModuleTranslator target(semantics, pair.target, pair.targetSymbols,
                          interface);
  if (!translateEntry(target, counterpart, function))
    return withReason(target.failure->verdict, target.failure->reason);

  if (options.dumpTo) {
    StringRef name = pair.sourceSymbols.pathOf(function);
    source.dump(*options.dumpTo, "The source of @" + name);
    target.dump(*options.dumpTo, "The target of @" + name);
  }

  std::optional<core::Input> given;
  if (!options.arguments.empty()) {
    if (llvm::Error error = parseArguments(options.arguments, interface,
                                           *function->getContext())
                                .moveInto(given))
      return withReason(Verdict::Error, llvm::toString(std::move(error)));
    if (uint64_t bytes = longestPointee(*given, interface);
        bytes > pointeeBytes)
      return checkFunction(pair, function, options, bytes);
  }
  Judgement judgement =
      checkPair(source.program, target.program, interface,
                given ? &*given : nullptr, options, executors);
  if (judgement.verdict == Verdict::Undefined &&
      options.effort == Effort::Thorough && pointeeBytes < largePointeeBytes &&
      executors.sourceOverruns && takesPointer(source, function))
    return checkFunction(pair, function, options, largePointeeBytes);
  if (second && options.native != NativeUse::Off &&
      pair.privateState == PrivateState::Initial)
    second->review({{source, function, function},
                    {target, counterpart, function},
                    options,
                    executors},
                   judgement);
  return judgement;
}

Judgement
RefinementChecker::State::checkEachRank(Pair pair, Operation *function,
                                        const RefinementOptions &options) {
  auto check = [&](std::optional<unsigned> rank) {
    pair.unrankedRank = rank;
    return checkFunction(pair, function, options, firstPointeeBytes(function));
  };
  if (llvm::none_of(Signature(function).arguments,
                    llvm::IsaPred<UnrankedTensorType, UnrankedMemRefType>))
    return check(std::nullopt);
  return judgeInstances("the rank of unranked arguments", {0, 1, 2, 3, 4},
                        check);
}

Judgement
RefinementChecker::State::checkEachScale(const Pair &pair, Operation *function,
                                         const RefinementOptions &options) {
  Judgement plain = checkEachRank(pair, function, options);
  if (plain.verdict != Verdict::Unsupported ||
      !(dependsOnScale(pair.source) || dependsOnScale(pair.target)))
    return plain;
  return judgeInstances("vscale", {1, 2}, [&](unsigned vscale) {
    OwningOpRef<ModuleOp> source = withFixedScale(pair.source, vscale);
    OwningOpRef<ModuleOp> target = withFixedScale(pair.target, vscale);
    SymbolIndex sourceSymbols(*source, semantics);
    SymbolIndex targetSymbols(*target, semantics);
    Judgement judgement = checkEachRank(
        {*source, *target, sourceSymbols, targetSymbols, pair.state,
         pair.approximated, pair.privateState},
        sourceSymbols.lookupPath(pair.sourceSymbols.pathOf(function)), options);
    // What is invalid at a fixed size may be valid in a scalable vector.
    return judgement.verdict == Verdict::InvalidIR ? plain : judgement;
  });
}

/// A function that uses private globals is right if it keeps any state of them
/// alike in both programs. If it does not, the state may be one that no calls
/// reach or show, so sequences of calls decide.
Judgement
RefinementChecker::State::checkEachState(Pair pair, Operation *function,
                                         const RefinementOptions &options) {
  // Quirks cost more to translate than to try, so a campaign gives few cases
  // many scenarios.
  constexpr uint64_t casesPerQuirky = 4;
  if (options.effort == Effort::Campaign &&
      options.callers == Callers::ByEffort && !options.useSolver &&
      options.arguments.empty() &&
      core::mixSeeds(options.seed, pair.sourceSymbols.opCount()) %
          casesPerQuirky) {
    RefinementOptions plain = options;
    plain.callers = Callers::Plain;
    return checkEachState(pair, function, plain);
  }
  Judgement first = checkEachScale(pair, function, options);
  if (options.callers == Callers::Plain ||
      !(isJudged(first.verdict) || first.verdict == Verdict::Undefined) ||
      !pair.state.users.contains(pair.sourceSymbols.pathOf(function)))
    return first;
  auto check = [&](PrivateState state) {
    pair.privateState = state;
    Judgement judgement = checkEachScale(pair, function, options);
    if (isJudged(judgement.verdict))
      judgement.native = first.native;
    return judgement;
  };
  // No input stands for a pointer in a global.
  if (!pair.sourceSymbols.has(Trait::LoadsPointer))
    if (Judgement step = check(PrivateState::Arbitrary); isJudged(step.verdict))
      return step;
  return check(PrivateState::Reached);
}

std::vector<Judgement>
RefinementChecker::check(ModuleOp source, ModuleOp target,
                         const RefinementOptions &options) {
  OwningOpRef<ModuleOp> copies[] = {state->useExpansion(source),
                                    state->useExpansion(target)};
  SymbolIndex sourceSymbols(source, state->semantics);
  SymbolIndex targetSymbols(target, state->semantics);
  SmallVector<Operation *> functions;
  if (options.entry.empty()) {
    functions = findEntries(sourceSymbols);
  } else if (llvm::Error error = findEntry(sourceSymbols, options.entry)
                                     .moveInto(functions.emplace_back())) {
    return {withReason(Verdict::Error, llvm::toString(std::move(error)))};
  }
  if (functions.size() > 1 && !options.arguments.empty())
    return {
        withReason(Verdict::Error,
                   "--arg needs --entry where there are several functions")};

  ModuleState moduleState(sourceSymbols, targetSymbols);
  llvm::DenseSet<OpKind> approximated =
      findReplacedOps(source, target, options.approximatedOps);
  State::Pair pair{source,        target,      sourceSymbols,
                   targetSymbols, moduleState, approximated};
  auto checkKept = [&](Operation *symbol) -> std::optional<Judgement> {
    if (options.hidesSymbols)
      return std::nullopt;
    return checkSymbolIsKept(
        sourceSymbols, targetSymbols, symbol,
        llvm::is_contained(moduleState.globals, sourceSymbols.pathOf(symbol)));
  };
  // The first entry carries the loss of a global.
  std::optional<Judgement> lostGlobal;
  for (Operation *global : sourceSymbols.globals)
    if (!lostGlobal)
      lostGlobal = checkKept(global);
  if (lostGlobal && functions.empty())
    return {*lostGlobal};

  UnchangedSymbols unchanged(sourceSymbols, targetSymbols);
  std::optional<bool> hasSameSurroundings;
  auto isUnchanged = [&](Operation *function) {
    if (options.judgesUnchanged || !unchanged.contains(function))
      return false;
    if (!hasSameSurroundings)
      hasSameSurroundings = unchanged.containsSurroundings();
    return *hasSameSurroundings;
  };
  SettledCalls settled(sourceSymbols, targetSymbols);
  auto checkChanged = [&](Operation *function) {
    if (std::optional<SettledCalls::Pair> cut = settled.cut(function)) {
      RefinementOptions alone = options;
      alone.entry = sourceSymbols.pathOf(function);
      alone.native = NativeUse::Off;
      Judgement judgement = check(*cut->source, *cut->target, alone).front();
      if (judgement.verdict == Verdict::Unchanged)
        judgement.verdict = Verdict::Proved;
      if (judgement.verdict == Verdict::Proved)
        return judgement;
    }
    return state->checkEachState(pair, function, options);
  };
  bool coversAllCallers =
      options.effort == Effort::Thorough && options.callers != Callers::Plain &&
      options.useSolver && !options.hasNoPoisonIntegers && functions.size() > 1;
  llvm::DenseMap<Operation *, Judgement> byFunction;
  for (Operation *function : settled.calleesFirst(functions)) {
    std::optional<Judgement> judgement =
        lostGlobal ? std::exchange(lostGlobal, std::nullopt)
                   : checkKept(function);
    bool isDropped = hasTrait(function, Trait::Discardable) &&
                     !targetSymbols.lookupPath(sourceSymbols.pathOf(function));
    if (!judgement && isDropped)
      continue;
    if (!judgement)
      judgement = isUnchanged(function) ? withReason(Verdict::Unchanged, "")
                                        : checkChanged(function);
    if (coversAllCallers)
      settled.note(function, *judgement);
    judgement->function = sourceSymbols.pathOf(function).str();
    if (auto place = function->getLoc()->findInstanceOf<FileLineColLoc>())
      judgement->line = place.getLine();
    byFunction[function] = std::move(*judgement);
  }
  std::vector<Judgement> judgements;
  for (Operation *function : functions)
    if (auto found = byFunction.find(function); found != byFunction.end())
      judgements.push_back(std::move(found->second));
  return judgements;
}

llvm::Expected<RunResult>
RefinementChecker::run(ModuleOp program, const RefinementOptions &options) {
  OwningOpRef<ModuleOp> copy = state->useExpansion(program);
  SymbolIndex symbols(program, state->semantics);
  auto function = findRunEntry(symbols, options.entry);
  if (!function)
    return function.takeError();
  Interface interface{symbols};
  interface.pointeeBytes = largePointeeBytes;
  ModuleTranslator translator(state->semantics, program, symbols, interface);
  if (!translateEntry(translator, *function, *function)) {
    if (translator.failure->verdict == Verdict::InvalidIR)
      return llvm::createStringError(translator.failure->reason);
    return RunResult{translator.failure->verdict, translator.failure->reason};
  }
  if (options.dumpTo)
    translator.dump(*options.dumpTo, "@" + symbols.pathOf(*function));
  auto input =
      parseArguments(options.arguments, interface, *program.getContext());
  if (!input)
    return input.takeError();
  if (options.native == NativeUse::All && state->second)
    return state->second->run({translator, *function, *function}, *input);

  core::Interpreter &interpreter = state->executors.source;
  core::RunOptions limits{core::Reading::Tracked, false,
                          /*detectsRepetition=*/true,
                          /*stepLimit=*/100'000, /*byteLimit=*/1 << 30};
  core::Outcome end =
      interpreter.run(translator.program, interface.slots, *input, limits);
  if (end.kind == core::Outcome::OutOfSteps) {
    limits.detectsRepetition = false;
    limits.stepLimit = 2'000'000'000;
    end = interpreter.run(translator.program, interface.slots, *input, limits);
  }

  if (std::optional<RunResult> refusal =
          refuseExternalCalls(interface, interpreter.elementsRead()))
    return *refusal;
  RunResult result;
  result.printed = renderPrinted(translator.program, interpreter.trace());
  if (end.kind == core::Outcome::Returned && !end.hasHalted()) {
    result.results = printResults({translator.program, interpreter.trace(), 0});
    return result;
  }
  bool isUndefined = end.kind == core::Outcome::Undefined ||
                     end.kind == core::Outcome::Excluded;
  result.verdict = end.hasHalted() ? Verdict::Crash
                   : isUndefined   ? Verdict::Undefined
                                   : Verdict::Inconclusive;
  result.reason = describeStop(end);
  return result;
}
