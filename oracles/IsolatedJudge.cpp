#include "oracles/IsolatedJudge.h"

#include "isolation/Wire.h"
#include "oracles/structure/Structure.h"
#include "passes/Catalogue.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

enum class IsolatedJudge::Question : uint8_t {
  Judge,
  Compare,
  Load,
  Resolve,
  Interpret
};

namespace assay {
static auto wireFields(JudgeOptions &options) {
  return std::tie(options.refinement, options.lowerWith,
                  options.checksStructure);
}

static auto wireFields(RefinementOptions &options) {
  auto &[effort, useSolver, allowReassociation, approximatesFloats,
         assumesSizesFitVectors, aliasArguments, judgesUnchanged, seed, entry,
         arguments, native] = options;
  return std::tie(effort, useSolver, allowReassociation, approximatesFloats,
                  assumesSizesFitVectors, aliasArguments, judgesUnchanged, seed,
                  entry, arguments, native);
}

static auto wireFields(RunResult &result) {
  auto &[verdict, reason, printed, results] = result;
  return std::tie(verdict, reason, printed, results);
}
} // namespace assay

/// Whether an op names a value or a block that the module does not have. Such a
/// module cannot be printed: what it names is null, or may have been freed.
static bool hasDanglingUses(mlir::ModuleOp module) {
  llvm::DenseSet<const void *> known;
  module->walk([&](mlir::Block *block) {
    known.insert(block);
    for (mlir::Value argument : block->getArguments())
      known.insert(argument.getAsOpaquePointer());
    for (mlir::Operation &op : *block)
      for (mlir::Value result : op.getResults())
        known.insert(result.getAsOpaquePointer());
  });
  bool dangles = false;
  module->walk([&](mlir::Operation *op) {
    for (mlir::Value operand : op->getOperands())
      dangles |= !known.contains(operand.getAsOpaquePointer());
    for (mlir::Block *successor : op->getSuccessors())
      dangles |= !known.contains(successor);
  });
  return dangles;
}

CaseReport assay::reportOf(Outcome outcome) {
  CaseReport report{std::move(outcome.judgements), outcome.changed};
  auto print = outcome.run.status == PassRun::Status::Done ? printFaithfully
                                                           : printModule;
  if (isFinding(decisive(report.judgements).verdict))
    report.output = outcome.run.output && !hasDanglingUses(*outcome.run.output)
                        ? print(*outcome.run.output)
                        : std::move(outcome.run.invalidOutput);
  report.stack = std::move(outcome.run.stack);
  return report;
}

/// Reads each program, and embeds its schedule.
static std::vector<PassRun> readCaseTexts(Runner &runner,
                                          llvm::ArrayRef<CaseText> texts) {
  std::vector<Source> programs, schedules;
  for (const CaseText &text : texts) {
    programs.push_back(text.program);
    if (text.schedule)
      schedules.push_back(*text.schedule);
  }
  std::vector<PassRun> results = runner.read(programs);
  std::vector<PassRun> scripts = runner.read(schedules);
  auto script = scripts.begin();
  for (auto [text, result] : llvm::zip(texts, results)) {
    if (!text.schedule)
      continue;
    if (result.output && script->output) {
      embedSchedule(*result.output, std::move(script->output));
      result.spelling.clear();
    } else if (result.output) {
      result = std::move(*script);
    }
    ++script;
  }
  return results;
}

/// Where `source` defines `function`. A tool's print does not keep lines.
static unsigned lineOfDefinition(const Source &source,
                                 llvm::StringRef function) {
  std::string custom = "@" + function.str() + "(";
  std::string generic = "sym_name = \"" + function.str() + "\"";
  unsigned number = source.line;
  for (llvm::StringRef line : llvm::split(source.text, '\n')) {
    line = line.split("//").first;
    if (line.contains(generic) ||
        (line.contains(custom) && !line.split(custom).first.contains("call")))
      return number;
    ++number;
  }
  return source.line;
}

static std::vector<CaseReport> judgeCaseTexts(Judge &judge,
                                              llvm::ArrayRef<CaseText> texts) {
  std::vector<PassRun> readings = readCaseTexts(judge.runner(), texts);
  std::vector<CaseReport> reports(texts.size());
  std::vector<Case> cases;
  std::vector<CaseReport *> pending;
  for (auto [text, reading, report] : llvm::zip(texts, readings, reports)) {
    if (!reading.output) {
      report.judgements = {judgementOfFailure(reading)};
      continue;
    }
    cases.push_back({std::move(reading.output), text.pipeline,
                     text.allowReassociation, std::move(reading.spelling)});
    pending.push_back(&report);
  }
  std::vector<Outcome> outcomes = judge.judge(cases);
  for (auto [report, testCase, outcome] : llvm::zip(pending, cases, outcomes)) {
    if (judge.options.checksStructure ||
        asksForStructure(texts[report - reports.data()].program))
      checkStructure(judge, testCase, outcome);
    *report = reportOf(std::move(outcome));
  }
  return reports;
}

static CaseReport compareCaseTexts(Judge &judge,
                                   llvm::ArrayRef<CaseText> pair) {
  std::vector<PassRun> sides = readCaseTexts(judge.runner(), pair);
  for (const PassRun &side : sides)
    if (!side.output)
      return {{judgementOfFailure(side)}};
  CaseReport report{judge.compare(*sides[0].output, *sides[1].output)};
  report.changed = decisive(report.judgements).verdict != Verdict::Unchanged;
  return report;
}

static CaseReport loadCaseText(Judge &judge, const CaseText &text) {
  PassRun reading = std::move(readCaseTexts(judge.runner(), text).front());
  if (!reading.output)
    return {{judgementOfFailure(reading)}};
  CaseReport report{{{.verdict = Verdict::Unchanged}}};
  if (judge.toolchain().isExternal())
    report.output = printGeneric(*reading.output);
  return report;
}

/// Answers with the anchored pipeline as the output, and its origin as the
/// reason.
static CaseReport resolvePipelineText(Judge &judge, llvm::StringRef pipeline) {
  enterPhase(Phase::Read);
  llvm::Expected<std::string> anchored = judge.runner().anchor(pipeline);
  if (!anchored)
    return {{{.reason = llvm::toString(anchored.takeError())}}};
  return {.judgements = {{.verdict = Verdict::Unchanged,
                          .reason = judge.toolchain().describe(*anchored)}},
          .output = *anchored};
}

static RunResult interpretCaseText(Judge &judge, const CaseText &text) {
  Runner &runner = judge.runner();
  PassRun run = std::move(readCaseTexts(runner, text).front());
  if (run.output && !judge.options.lowerWith.empty()) {
    Case program{std::move(run.output), judge.options.lowerWith};
    run = std::move(runner.run(program, Phase::Judge).front());
  }
  if (run.status != PassRun::Status::Done)
    return {run.status == PassRun::Status::Error ? Verdict::Error
                                                 : Verdict::Unsupported,
            run.reason};
  const RefinementOptions &options = judge.options.refinement;
  llvm::Expected<RunResult> result =
      judge.checker().run(*run.output, options.entry, options.arguments,
                          /*natively=*/options.native == NativeUse::All);
  if (!result)
    return {Verdict::Error, llvm::toString(result.takeError())};
  return std::move(*result);
}

IsolatedJudge::IsolatedJudge(Judge &judge, Limits limits)
    : inner(judge),
      worker([this](llvm::StringRef request) { return serve(request); },
             limits) {}

std::string IsolatedJudge::serve(llvm::StringRef request) {
  Question question = {};
  std::vector<CaseText> texts;
  fromWire(request, question, inner.options, texts);
  std::vector<CaseReport> reports;
  switch (question) {
  case Question::Judge:
    reports = judgeCaseTexts(inner, texts);
    break;
  case Question::Compare:
    reports = {compareCaseTexts(inner, texts)};
    break;
  case Question::Load:
    reports = {loadCaseText(inner, texts.front())};
    break;
  case Question::Resolve:
    reports = {resolvePipelineText(inner, texts.front().pipeline)};
    break;
  case Question::Interpret:
    return toWire(interpretCaseText(inner, texts.front()));
  }
  return toWire(reports);
}

CaseReport IsolatedJudge::explain(const Death &death) {
  std::string reason = death.description;
  if (std::string words = lastWords(death.log); !words.empty())
    reason += ": " + words;
  CaseReport report{.stack = symbolizer.names(death.frames)};
  llvm::erase_if(report.stack, [](llvm::StringRef frame) {
    return frame.contains("LocalRunner") || frame.contains("executeAction");
  });
  bool timedOut = death.cause == Death::Cause::Timeout;
  if (death.phase == Phase::Pass) {
    report.judgements = {{.verdict = timedOut ? Verdict::Hang : Verdict::Crash,
                          .pass = death.pass,
                          .reason = reason}};
    return report;
  }
  reason = "while " + phaseActivity(death.phase).str() + ": " + reason;
  bool hitLimit = timedOut || death.cause == Death::Cause::Memory;
  if (hitLimit || death.phase == Phase::Read)
    report.stack.clear();
  else
    reason += "; this is a fault of mlir-assay, and says nothing of the passes";
  report.judgements = {{.verdict = death.phase == Phase::Read
                                       ? Verdict::Error
                                       : Verdict::Inconclusive,
                        .reason = reason}};
  return report;
}

static bool namesStruct(const CaseText &text) {
  return llvm::StringRef(text.program.text).contains("struct<\"");
}

/// A context keeps resources and structs by name, so a later case would get
/// other names, or could not define its own.
static bool spoilsContext(const CaseText &text) {
  llvm::StringRef program = text.program.text;
  return leavesStateBehind(text.pipeline) || text.program.isBytecode() ||
         program.contains("dense_resource<") || namesStruct(text);
}

/// mlir-opt has MLIR's test dialect, and the linked library has not. A pass may
/// fail here only because those ops have no dialect, traits or interfaces.
static void excuseMissingTestDialect(Judge &judge, const CaseText &text,
                                     CaseReport &report) {
  Judgement &judgement = report.judgements.front();
  llvm::StringRef program = text.program.text;
  if (!isFinding(judgement.verdict) ||
      judgement.verdict == Verdict::Miscompile ||
      judge.toolchain().isExternal() ||
      judge.context().getDialectRegistry().getDialectAllocator("test") ||
      !(program.contains("\"test.") || program.contains("!test.")))
    return;
  report = {{{.verdict = Verdict::Unsupported,
              .reason = "the passes fail without the dialect of the 'test.*' "
                        "ops, which needs --opt mlir-opt"}}};
}

/// Invalid IR may be all that shows of a stray write, by this case's passes or
/// by those of an earlier one.
static bool hasInvalidIR(const Reply &reply) {
  std::vector<CaseReport> reports;
  if (!reply.death)
    fromWire(reply.answer, reports);
  return llvm::any_of(reports, [](const CaseReport &report) {
    return decisive(report.judgements).verdict == Verdict::InvalidIR;
  });
}

bool IsolatedJudge::deservesSecondTry(const Death &death) const {
  if (death.phase == Phase::Pass)
    return !repeatedDeaths.contains(death.key());
  // An earlier case may have damaged the worker, or filled its memory.
  return served > 0 && death.cause != Death::Cause::Timeout;
}

std::vector<CaseReport> IsolatedJudge::ask(Question question,
                                           llvm::ArrayRef<CaseText> texts) {
  // A context never frees its types and attributes.
  constexpr unsigned maxServed = 4000;
  std::string request = toWire(question, inner.options, texts.vec());
  Reply reply = worker.call(request);
  bool mayBeDamaged = !inner.toolchain().isExternal() && hasInvalidIR(reply);
  if (mayBeDamaged && served > 0) {
    worker.stop();
    reply = worker.call(request);
  }
  std::optional<Death> earlier;
  if (reply.death && deservesSecondTry(*reply.death)) {
    earlier = std::move(reply.death);
    reply = worker.call(request);
    if (reply.death && reply.death->key() == earlier->key())
      repeatedDeaths.insert(earlier->key());
  }
  served += texts.size();
  if (reply.death || mayBeDamaged || (earlier && hasInvalidIR(reply)) ||
      served >= maxServed || llvm::any_of(texts, spoilsContext)) {
    worker.stop();
    served = 0;
  }

  std::vector<CaseReport> reports;
  if (!reply.death) {
    fromWire(reply.answer, reports);
    if (earlier)
      reports.front().judgements.front().assumptions.push_back(
          "a worker's death did not repeat in a fresh one: " +
          earlier->description);
  } else if (question == Question::Judge && texts.size() > 1) {
    for (const CaseText &text : texts)
      reports.push_back(judge(text));
  } else {
    reports = {explain(*reply.death)};
  }

  for (auto [text, report] : llvm::zip(texts, reports))
    excuseMissingTestDialect(inner, text, report);
  for (auto [text, report] : llvm::zip(texts, reports))
    for (Judgement &judgement : report.judgements) {
      if (!judgement.function.empty() && inner.toolchain().isExternal())
        judgement.line = lineOfDefinition(text.program, judgement.function);
      else if (judgement.line == 0)
        judgement.line = text.program.line;
    }
  return reports;
}

CaseReport IsolatedJudge::judge(const CaseText &text) {
  return std::move(ask(Question::Judge, text).front());
}

std::vector<CaseReport> IsolatedJudge::judge(llvm::ArrayRef<CaseText> texts) {
  std::vector<CaseReport> reports;
  while (reports.size() < texts.size()) {
    auto batch =
        texts.drop_front(reports.size()).take_front(inner.runner().batchSize());
    // The next case may give the same name to another struct.
    batch = batch.take_front(batch.take_until(namesStruct).size() + 1);
    for (CaseReport &report : ask(Question::Judge, batch))
      reports.push_back(std::move(report));
  }
  return reports;
}

CaseReport IsolatedJudge::compare(const Source &source, const Source &target) {
  return std::move(ask(Question::Compare, {{source}, {target}}).front());
}

llvm::Expected<Case> IsolatedJudge::load(const CaseText &text) {
  CaseReport report = std::move(ask(Question::Load, text).front());
  if (const Judgement &judgement = report.judgements.front();
      judgement.verdict != Verdict::Unchanged)
    return llvm::createStringError(
        llvm::StringRef(judgement.reason).starts_with("while ")
            ? text.program.file + ": " + judgement.reason
            : judgement.reason);

  Case result{nullptr, text.pipeline, text.allowReassociation};
  if (!inner.toolchain().isExternal())
    result.program =
        std::move(readCaseTexts(inner.runner(), text).front().output);
  else if (llvm::Error error = parseSource({report.output}, inner.context())
                                   .moveInto(result.program))
    return error;
  return result;
}

llvm::Expected<ResolvedPipeline>
IsolatedJudge::resolve(llvm::StringRef pipeline) {
  if (auto known = resolved.find(pipeline); known != resolved.end())
    return known->second;
  CaseReport report = std::move(
      ask(Question::Resolve, CaseText{.pipeline = pipeline.str()}).front());
  const Judgement &judgement = report.judgements.front();
  if (judgement.verdict != Verdict::Unchanged)
    return llvm::createStringError(judgement.reason);
  return resolved[pipeline] = ResolvedPipeline{report.output, judgement.reason};
}

RunResult IsolatedJudge::interpret(const Source &program) {
  Reply reply = worker.call(toWire(Question::Interpret, inner.options,
                                   std::vector<CaseText>{{program}}));
  RunResult result;
  if (!reply.death) {
    fromWire(reply.answer, result);
    return result;
  }
  Judgement judgement = explain(*reply.death).judgements.front();
  return {judgement.verdict, program.file + ": " + judgement.reason};
}
