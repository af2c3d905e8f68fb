#include "reducer/causes/Locator.h"

#include "generators/mutation/Mutation.h"
#include "isolation/Interrupt.h"
#include "isolation/Symbolizer.h"
#include "passes/code/Detours.h"
#include "reducer/causes/Evidence.h"
#include "reducer/search/FailsAlike.h"
#include "reports/records/Finding.h"
#include "reports/records/Signature.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

std::string Culprit::describe() const {
  if (name.file.empty())
    return name.function;
  return name.function + " (" + name.file +
         (name.line ? ":" + std::to_string(name.line) : "") + ")";
}

std::string Culprit::place() const {
  // At its entry, only the arguments of a template say what it is wrong for.
  return llvm::formatv(
      "{0}{1}+{2:x}", name.function,
      offset == 0 && !name.instance.empty() ? "<" + name.instance + ">" : "",
      offset);
}

static bool dies(const Failure &failure) {
  return failure.judgement.verdict == Verdict::Crash ||
         failure.judgement.verdict == Verdict::Hang;
}

bool Locator::seesCode() {
  if (!names) {
    names.emplace(code());
    tool = ToolCode::create(sandbox.toolchain());
    // The worker must be forked with it.
    if (tool)
      sandbox.worker.stop();
  }
  return (tool || sandbox.runner().sharesProcess()) &&
         !code().libraries.empty() &&
         !code().libraries.front().functions.empty();
}

PassRun::Status Locator::traceHere(Runner &runner, const Case &testCase,
                                   llvm::ArrayRef<CodeAddress> blocks,
                                   llvm::ArrayRef<CodeAddress> withRoom) {
  if (!tool)
    return tracePasses(runner, testCase, blocks, *log, withRoom);
  tool->trace(runner, testCase, blocks, *log);
  return PassRun::Status::Done;
}

Reply<bool> Locator::trace(const CaseText &text,
                           const std::vector<CodeAddress> &blocks) {
  log->count = 0;
  return sandbox.run(
      [this](WorkerState &state, const CaseText &given,
             const std::vector<CodeAddress> &watched) {
        std::optional<Case> testCase = state.copy(given);
        if (testCase)
          traceHere(state.judge.runner(), *testCase,
                    watched.empty() ? code().functions() : watched);
        return testCase.has_value();
      },
      text, blocks);
}

std::vector<CodeAddress>
Locator::reached(const CaseText &text, const std::vector<CodeAddress> &blocks) {
  // Those of a stored footprint may lie in a file that is gone.
  if (blocks.empty() || !seesCode() || !code().holds(blocks.back()))
    return {};
  trace(text, blocks);
  std::vector<CodeAddress> found = log->reached();
  llvm::sort(found);
  return found;
}

std::vector<CodeAddress> Locator::logicRun(const CaseText &text) {
  if (!sandbox.runner().sharesProcess())
    return {};
  std::vector<CodeAddress> functions = reached(text, code().functions());
  llvm::erase_if(functions, [&](CodeAddress function) {
    return names->at(function).role != CodeName::PassLogic;
  });
  return functions;
}

/// A wrong rewrite of one of these does not show.
static unsigned countDeadOps(mlir::ModuleOp program) {
  unsigned count = 0;
  program->walk([&](mlir::Operation *op) {
    count +=
        op->getNumResults() > 0 && op->getNumOperands() > 0 && op->use_empty();
  });
  return count;
}

static Failure judgeVariant(Judge &judge, const Case &variant,
                            JudgeOptions options) {
  Judgement judgement = decisive(judge.judge(variant, options).judgements);
  // The witness does not fit a function of another type.
  if (judgement.verdict == Verdict::Error &&
      !std::exchange(options.refinement.arguments, {}).empty())
    judgement = decisive(judge.judge(variant, options).judgements);
  return {.judgement = judgement};
}

Locator::Outcome Locator::traceVariant(const Failure &reduced,
                                       const Variant &variant,
                                       const Evidence &evidence,
                                       bool tracesFailure) {
  JudgeOptions options = sandbox.options;
  if (!variant.text.program.text.empty())
    options.refinement = withWitness(options.refinement, reduced);
  options.refinement.effort = Effort::Campaign;
  options.refinement.isBrief = true;
  options.refinement.useSolver = false;
  options.refinement.native = NativeUse::Off;
  options.refinement.callers =
      reduced.judgement.needs.empty() ? Callers::Plain : Callers::All;
  options.stepping = Stepping::Never;
  auto job = [this, tracesFailure, isDeath = dies(reduced),
              hitsVerifier = isInVerifier(reduced.stack), kind = ordinary.kind](
                 WorkerState &state, const Failure &base, const Variant &given,
                 const JudgeOptions &asked,
                 const std::vector<CodeAddress> &watched,
                 const std::vector<CodeAddress> &withRoom) {
    bool isOrdinary = given.text.program.text.empty();
    std::optional<Case> testCase =
        state.copy(isOrdinary ? base.text : given.text);
    if (testCase && isOrdinary)
      testCase = ordinary.generate(*testCase, kind, given.number);
    if (testCase && given.number && !isOrdinary) {
      Choices choices(given.number);
      testCase->program =
          mutate(*testCase->program, choices, {.attempts = 8}).program;
    }
    if (!testCase || !testCase->program)
      return Outcome::Other;
    Outcome outcome = Outcome::Passes;
    if (!isDeath) {
      Failure judged = judgeVariant(state.judge, *testCase, asked);
      if (judged.judgement.verdict == base.judgement.verdict)
        outcome = judged.symptom() == base.symptom() ? Outcome::Fails
                                                     : Outcome::FailsOtherwise;
      else if (Verdict verdict = judged.judgement.verdict;
               !isRight(verdict) || (isJudged(verdict) && !isOrdinary &&
                                     countDeadOps(*testCase->program) >
                                         countDeadOps(state.parse(base.text))))
        return Outcome::Other;
    }
    if (outcome != Outcome::Fails || tracesFailure)
      // Whether the verifier survives what a pass has freed is chance.
      if (traceHere(state.judge.runner(), *testCase, watched, withRoom) ==
              PassRun::Status::InvalidIR &&
          isDeath) {
        suspectDamage();
        return hitsVerifier ? Outcome::Fails : Outcome::Other;
      }
    return outcome;
  };
  std::vector<CodeAddress> blocks = evidence.spectrum.watched(), quick;
  std::ranges::set_intersection(blocks, evidence.withRoom,
                                std::back_inserter(quick));
  log->count = 0;
  Reply<Outcome> reply =
      sandbox.run(job, Failure{reduced.text, reduced.judgement}, variant,
                  options, blocks, quick);
  bool diesAlike = reply.death && dies(reduced) &&
                   reply.death->phase == Phase::Pass &&
                   (reply.death->cause == Death::Cause::Timeout) ==
                       (reduced.judgement.verdict == Verdict::Hang);
  return reply.value_or(diesAlike ? Outcome::Fails : Outcome::Other);
}

void Locator::sample(const Failure &reduced, llvm::ArrayRef<CaseText> misses,
                     Evidence &evidence) {
  // A death costs a fresh worker, or the time limit.
  constexpr unsigned mutants = 72, ordinaryCases = 32, enoughFailing = 24,
                     maxDeaths = 8;
  Spectrum &spectrum = evidence.spectrum;
  auto keep = [&](std::vector<Evidence::Blocks> &runs) {
    llvm::sort(runs.emplace_back(log->reached()));
  };
  for (size_t turn = 0; turn < misses.size() + mutants && !interrupted();
       ++turn) {
    if (dies(reduced) && spectrum.failing > maxDeaths)
      break;
    Variant variant = turn < misses.size()
                          ? Variant{misses[turn]}
                          : Variant{reduced.text, turn - misses.size() + 1};
    bool wantsFailure = spectrum.failing < enoughFailing;
    Outcome outcome = traceVariant(reduced, variant, evidence, wantsFailure);
    if (outcome == Outcome::Passes || outcome == Outcome::FailsOtherwise)
      keep(outcome == Outcome::Passes ? evidence.passingVariants
                                      : evidence.otherFailures);
    if (outcome == Outcome::Fails && !wantsFailure)
      ++spectrum.untraced;
    else if (outcome == Outcome::Fails || outcome == Outcome::Passes)
      spectrum.add(log->reached(), outcome == Outcome::Fails);
  }
  for (unsigned number = 0;
       ordinary.generate && number < ordinaryCases && !interrupted();
       ++number) {
    if (dies(reduced) && evidence.failingOrdinary.size() > maxDeaths / 2)
      break;
    Outcome outcome = traceVariant(reduced, {{}, number}, evidence,
                                   /*tracesFailure=*/true);
    if (outcome != Outcome::Other)
      keep(outcome == Outcome::Passes ? evidence.passingOrdinary
                                      : evidence.failingOrdinary);
    if (outcome == Outcome::Passes)
      spectrum.add(log->reached(), /*fails=*/false);
  }
}

std::optional<CodeAddress>
Locator::firstPassLogic(llvm::ArrayRef<uintptr_t> frames) {
  std::optional<CodeAddress> folder;
  for (uintptr_t frame : frames) {
    std::optional<CodeAddress> address = code().addressOf(frame);
    CodeName::Role role = address ? names->at(*address).role : CodeName::Helper;
    if (role == CodeName::PassLogic)
      return address;
    if (role == CodeName::Driver && folder)
      return folder;
    if (role == CodeName::Folder)
      folder = address;
  }
  return folder;
}

/// The first call in the function of pass logic that most of `blocks` serve.
std::optional<CodeAddress>
Locator::commonestCaller(const CaseText &text,
                         std::vector<CodeAddress> blocks) {
  llvm::SaveAndRestore stacks(log->wantsStacks, true);
  llvm::sort(blocks);
  trace(text, blocks);
  llvm::MapVector<llvm::StringRef, std::pair<unsigned, CodeAddress>> votes;
  for (const auto &stack : llvm::ArrayRef(log->stacks).take_front(log->count)) {
    // The handler and the kernel's frame come before the block's own. A return
    // address lies just after its call.
    constexpr size_t own = 2;
    std::vector<uintptr_t> frames;
    for (size_t depth = own; stack[depth - 1] && stack[depth]; ++depth)
      frames.push_back(reinterpret_cast<uintptr_t>(stack[depth]) -
                       (depth > own));
    if (std::optional<CodeAddress> caller = firstPassLogic(frames))
      ++votes.try_emplace(names->at(*caller).function, 0, *caller)
            .first->second.first;
  }
  if (votes.empty())
    return std::nullopt;
  return std::ranges::max_element(
             votes, {}, [](const auto &vote) { return vote.second.first; })
      ->second.second;
}

Culprit Locator::culpritAt(CodeAddress address, const Failure &failure) {
  const CodeName &name = names->at(address);
  return {name,
          address,
          address - code().functionAt(address).first,
          {.function = name.function,
           .symptom = failure.symptom(),
           .rank = reportRank(failure.judgement)}};
}

/// Nothing if no frame is at fault, as after a crash in the verifier.
std::optional<Culprit> Locator::locateCrash(const Failure &reduced) {
  // Any block will do to learn whether it dies in the pass.
  std::optional<Death> death =
      trace(reduced.text,
            {code().first << 32 | code().libraries.front().functions.front()})
          .death;
  std::vector<uintptr_t> frames;
  if (death && death->cause != Death::Cause::Memory)
    frames = death->frames;
  for (size_t depth = 0; tool && log->toolFrames[depth]; ++depth)
    frames.push_back(reinterpret_cast<uintptr_t>(log->toolFrames[depth]) - 1);
  std::optional<CodeAddress> frame =
      log->isInPass ? firstPassLogic(frames) : std::nullopt;
  if (!frame)
    return std::nullopt;
  // The callers of that frame are chance. A tool prints its stack in its own
  // way.
  Failure top = reduced;
  auto isFrame = [&](uintptr_t each) {
    return code().addressOf(each) == frame;
  };
  auto namesFrame = [&](llvm::StringRef each) {
    return llvm::is_contained(functionsInName(each),
                              names->at(*frame).function);
  };
  size_t depth =
      tool ? llvm::ArrayRef(top.stack).take_until(namesFrame).size()
           : llvm::count_if(
                 llvm::ArrayRef(frames).take_until(isFrame),
                 [](uintptr_t each) { return Symbolizer::shows(each); });
  top.stack.resize(std::min(top.stack.size(), depth + 1));
  Culprit culprit = culpritAt(*frame, top);
  culprit.footprint.isDecisive = true;
  return culprit;
}

std::optional<Culprit> Locator::locate(const Failure &reduced,
                                       llvm::ArrayRef<CaseText> misses) {
  if (!structuralCause(reduced.judgement).empty() || !seesCode())
    return std::nullopt;
  // Mutants loop too, and a reduced case takes milliseconds.
  double &seconds = sandbox.worker.limits().passSeconds;
  llvm::SaveAndRestore impatient(seconds,
                                 reduced.judgement.verdict == Verdict::Hang
                                     ? 0.2
                                     : std::min(seconds, 1.0));
  if (reduced.judgement.verdict == Verdict::Crash)
    if (std::optional<Culprit> culprit = locateCrash(reduced))
      return culprit;

  // Each death of a tool would cost its limit, or the naming of its frames.
  if (tool && dies(reduced))
    return std::nullopt;

  // A pattern that declines is not at fault, though only failing runs may give
  // it an op to look at.
  log->skipsIdlePatterns = !dies(reduced);
  trace(reduced.text, {});
  log->skipsIdlePatterns = false;
  std::vector<CodeAddress> functions = log->reached();
  // A tool makes a context for each run, which its helpers show more than the
  // case.
  llvm::erase_if(functions, [&](CodeAddress function) {
    return tool && names->at(function).role == CodeName::Helper;
  });
  std::vector<CodeAddress> blocks = code().blocksOf(functions);
  if (blocks.empty())
    return std::nullopt;
  // By now the context has the case's types, and the code its static values.
  trace(reduced.text, blocks);
  Evidence evidence{{log->reached(), [&](CodeAddress block) {
                       return names->at(block).role == CodeName::PassLogic;
                     }}};
  if (!tool && !dies(reduced))
    evidence.withRoom = blocksWithRoom(functions);
  sample(reduced, misses, evidence);

  constexpr size_t maxPath = 16, maxHelperPath = 8, maxVotes = 64;
  const Spectrum &spectrum = evidence.spectrum;
  Spectrum::Suspects logic = spectrum.suspects(true),
                     helpers = spectrum.suspects(false);
  std::vector<CodeAddress> path =
      llvm::ArrayRef(logic.path).take_front(maxPath);
  // Where no branch of the pass tells the runs apart, the data that it hands to
  // its helpers may.
  std::optional<CodeAddress> caller;
  if (logic.score < 0.9 * helpers.score)
    caller = commonestCaller(reduced.text,
                             llvm::ArrayRef(helpers.top).take_front(maxVotes));
  if (caller)
    llvm::append_range(path,
                       llvm::ArrayRef(helpers.path).take_front(maxHelperPath));
  else if (logic.top.empty())
    return std::nullopt;
  llvm::sort(path);
  Culprit culprit = culpritAt(caller ? *caller : logic.top.front(), reduced);
  culprit.footprint.blocks = path;
  culprit.footprint.isDecisive = evidence.isDecisive(path, !caller);
  if (!caller && culprit.footprint.isDecisive && culprit.offset != 0)
    culprit.footprint.branch = culprit.address;
  if (evidence.hasManySymptoms(path))
    culprit.footprint.symptom =
        (verdictName(reduced.judgement.verdict) + ":").str();
  return culprit;
}
