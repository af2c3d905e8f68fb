#include "oracles/judge/IsolatedJudge.h"

#include "isolation/Symbolizer.h"
#include "isolation/Wire.h"
#include "oracles/judge/Questions.h"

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
                  options.checksStructure, options.stepping);
}

static auto wireFields(RefinementOptions &options) {
  auto &[effort, useSolver, allowReassociation, approximatedOps,
         assumesSizesFitVectors, distinctArguments, aliasArguments,
         copiesReturnedBuffers, hasNoPoisonIntegers, hidesSymbols,
         judgesUnchanged, seed, entry, arguments, native, callers] = options;
  return std::tie(effort, useSolver, allowReassociation, approximatedOps,
                  assumesSizesFitVectors, distinctArguments, aliasArguments,
                  copiesReturnedBuffers, hasNoPoisonIntegers, hidesSymbols,
                  judgesUnchanged, seed, entry, arguments, native, callers);
}

static auto wireFields(RunResult &result) {
  auto &[verdict, reason, printed, results] = result;
  return std::tie(verdict, reason, printed, results);
}
} // namespace assay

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

/// Finds the transform op of `step` in the text of its schedule.
static void placeInText(Step &step, const Source &source) {
  std::string name = llvm::StringRef(step.op).split('.').second.str();
  auto isOfName = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("_.%@").contains(letter);
  };
  unsigned number = source.line, left = step.occurrence;
  for (llvm::StringRef line : llvm::split(source.text, '\n')) {
    for (line = line.split("//").first; !line.empty();) {
      line = line.drop_until(isOfName);
      llvm::StringRef word = line.take_while(isOfName);
      line = line.drop_front(word.size());
      if ((word == step.op || word == name) && left-- == 0) {
        std::tie(step.file, step.line) = std::pair(source.file, number);
        return;
      }
    }
    ++number;
  }
}

IsolatedJudge::IsolatedJudge(Judge &judge, Limits limits)
    : inner(judge),
      worker([this](llvm::StringRef request) { return serve(request); },
             limits) {}

std::string IsolatedJudge::serve(llvm::StringRef request) {
  Question question = {};
  std::vector<CaseText> texts;
  JudgeOptions options;
  fromWire(request, question, options, texts);
  log->rewind();
  inner.log = texts.size() == 1 ? &*log : nullptr;
  std::vector<CaseReport> reports;
  switch (question) {
  case Question::Judge:
    reports = judgeCaseTexts(inner, texts, options);
    break;
  case Question::Compare:
    reports = {compareCaseTexts(inner, texts, options)};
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
  CaseReport report{.stack = inner.symbolizer().names(death.frames)};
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
  return text.program.isBytecode() || program.contains("dense_resource<") ||
         namesStruct(text);
}

/// mlir-opt has MLIR's test dialect, and the linked library has not. A pass may
/// fail here only because those ops have no dialect, traits or interfaces.
static void excuseMissingTestDialect(Judge &judge, const CaseText &text,
                                     CaseReport &report) {
  Judgement &judgement = report.judgements.front();
  llvm::StringRef program = text.program.text;
  if (!isFinding(judgement.verdict) ||
      judgement.verdict == Verdict::Miscompile ||
      !judge.runner().lacksDialect("test") ||
      !(program.contains("\"test.") || program.contains("!test.")))
    return;
  report = {{{.verdict = Verdict::Unsupported,
              .reason = "the passes fail without the dialect of the 'test.*' "
                        "ops, which needs --opt mlir-opt"}}};
}

void IsolatedJudge::replaceWorker() {
  worker.stop();
  served = 0;
  mayBeDamaged = false;
}

IsolatedJudge::Answer IsolatedJudge::callOnce(llvm::StringRef request,
                                              size_t cases) {
  Reply reply = worker.call(request);
  if (reply.death) {
    replaceWorker();
    return {.death = std::move(reply.death)};
  }
  Answer answer;
  fromWire(reply.answer, answer.reports);
  served += cases;
  for (const CaseReport &report : answer.reports)
    mayBeDamaged |= !inner.toolchain().isExternal() &&
                    decisive(report.judgements).verdict == Verdict::InvalidIR;
  return answer;
}

/// Asks a fresh worker again wherever an earlier case, or chance, may be what
/// has made this one fail.
IsolatedJudge::Answer IsolatedJudge::callUntilSure(llvm::StringRef request,
                                                   size_t cases, bool isHasty) {
  if (mayBeDamaged && !isHasty)
    replaceWorker();
  bool wasUsed = served > 0;
  Answer answer = callOnce(request, cases);
  if (mayBeDamaged && !isHasty && std::exchange(wasUsed, false)) {
    replaceWorker();
    answer = callOnce(request, cases);
  }
  if (!answer.death)
    return answer;

  const Death &death = *answer.death;
  if (death.phase == Phase::Pass
          ? repeatedDeaths.contains(death.key())
          : !wasUsed || death.cause == Death::Cause::Timeout)
    return answer;
  Answer again = callOnce(request, cases);
  if (!again.death)
    again.reports.front().judgements.front().assumptions.push_back(
        "a worker's death did not repeat in a fresh one: " + death.description);
  else if (again.death->key() == death.key())
    repeatedDeaths.insert(death.key());
  return again;
}

/// Judges the steps that came before the fatal one, if there were any.
CaseReport IsolatedJudge::resumeAfter(Death death, llvm::StringRef request,
                                      bool isHasty) {
  std::optional<CaseReport> ofRun, ofComparison;
  Answer answer{.death = std::move(death)};
  while (answer.death) {
    CaseReport explained = explain(*answer.death);
    StepLog::Work work = log->markFatal();
    if (work == StepLog::Work::Other)
      return ofRun.value_or(explained);
    (work == StepLog::Work::Run ? ofRun : ofComparison) = std::move(explained);
    answer = callUntilSure(request, 1, isHasty);
  }
  CaseReport &report = answer.reports.front();
  for (Judgement &judgement : report.judgements) {
    bool isOfRun = judgement.verdict == Verdict::Crash;
    const std::optional<CaseReport> &cause = isOfRun ? ofRun : ofComparison;
    if (!cause || !judgement.reason.empty() ||
        (!isOfRun && judgement.verdict != Verdict::Inconclusive))
      continue;
    const Judgement &explained = cause->judgements.front();
    judgement.verdict = explained.verdict;
    judgement.pass = explained.pass;
    judgement.reason = explained.reason;
    report.stack = cause->stack;
  }
  return std::move(report);
}

std::vector<CaseReport> IsolatedJudge::ask(Question question,
                                           llvm::ArrayRef<CaseText> texts,
                                           const JudgeOptions &options,
                                           bool isHasty) {
  // A context never frees its types and attributes.
  constexpr unsigned maxServed = 4000;
  std::string request = toWire(question, options, texts.vec());
  *log = {};
  auto [reports, death] = callUntilSure(request, texts.size(), isHasty);
  if (death && (question != Question::Judge || texts.size() == 1))
    reports = {resumeAfter(*death, request, isHasty)};
  if (served >= maxServed || llvm::any_of(texts, spoilsContext))
    replaceWorker();

  if (death && question == Question::Judge && texts.size() > 1)
    for (const CaseText &text : texts)
      reports.push_back(judge(text, options));

  for (auto [text, report] : llvm::zip(texts, reports)) {
    excuseMissingTestDialect(inner, text, report);
    for (Judgement &judgement : report.judgements) {
      if (!judgement.function.empty() && inner.toolchain().isExternal())
        judgement.line = lineOfDefinition(text.program, judgement.function);
      else if (judgement.line == 0)
        judgement.line = text.program.line;
      if (judgement.step && !judgement.step->op.empty() &&
          judgement.step->line == 0)
        placeInText(*judgement.step, text.schedule.value_or(text.program));
    }
  }
  return std::move(reports);
}

CaseReport IsolatedJudge::judge(const CaseText &text,
                                const JudgeOptions &options) {
  return std::move(ask(Question::Judge, text, options).front());
}

CaseReport IsolatedJudge::judgeHastily(const CaseText &text,
                                       const JudgeOptions &options) {
  return std::move(
      ask(Question::Judge, text, options, /*isHasty=*/true).front());
}

std::vector<CaseReport> IsolatedJudge::judge(llvm::ArrayRef<CaseText> texts,
                                             const JudgeOptions &options) {
  std::vector<CaseReport> reports;
  while (reports.size() < texts.size()) {
    auto batch =
        texts.drop_front(reports.size()).take_front(inner.runner().batchSize());
    // The next case may give the same name to another struct.
    batch = batch.take_front(batch.take_until(namesStruct).size() + 1);
    for (CaseReport &report : ask(Question::Judge, batch, options))
      reports.push_back(std::move(report));
  }
  return reports;
}

CaseReport IsolatedJudge::compare(const CaseText &source, const Source &target,
                                  const JudgeOptions &options) {
  return std::move(ask(Question::Compare, {source, {target}}, options).front());
}

llvm::Expected<Case> IsolatedJudge::load(const CaseText &text) {
  CaseReport report = std::move(ask(Question::Load, text, {}).front());
  if (const Judgement &judgement = report.judgements.front();
      judgement.verdict != Verdict::Unchanged)
    return llvm::createStringError(
        llvm::StringRef(judgement.reason).starts_with("while ")
            ? text.program.file + ": " + judgement.reason
            : judgement.reason);

  mlir::OwningOpRef<mlir::ModuleOp> program;
  if (!inner.toolchain().isExternal())
    program = std::move(readCaseTexts(inner.runner(), text).front().output);
  else if (llvm::Error error =
               parseSource({report.output}, inner.context()).moveInto(program))
    return error;
  return toCase(text, std::move(program));
}

llvm::Expected<ResolvedPipeline>
IsolatedJudge::resolve(llvm::StringRef pipeline) {
  if (auto known = resolved.find(pipeline); known != resolved.end())
    return known->second;
  CaseReport report = std::move(
      ask(Question::Resolve, CaseText{.pipeline = pipeline.str()}, {}).front());
  const Judgement &judgement = report.judgements.front();
  if (judgement.verdict != Verdict::Unchanged)
    return llvm::createStringError(judgement.reason);
  return resolved[pipeline] = ResolvedPipeline{report.output, judgement.reason};
}

RunResult IsolatedJudge::interpret(const Source &program) {
  Reply reply = worker.call(toWire(Question::Interpret, inner.defaults,
                                   std::vector<CaseText>{{program}}));
  RunResult result;
  if (!reply.death) {
    fromWire(reply.answer, result);
    return result;
  }
  Judgement judgement = explain(*reply.death).judgements.front();
  return {judgement.verdict, program.file + ": " + judgement.reason};
}
