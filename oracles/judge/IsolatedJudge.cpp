#include "oracles/judge/IsolatedJudge.h"

#include "isolation/Symbolizer.h"
#include "registry/Registry.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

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

CaseReport IsolatedJudge::explain(const Death &death) {
  CaseReport report{.stack = inner.symbolizer().names(death.frames)};
  llvm::erase_if(report.stack, [](llvm::StringRef frame) {
    return frame.contains("LocalRunner") || frame.contains("executeAction");
  });
  bool timedOut = death.cause == Death::Cause::Timeout;
  if (death.phase == Phase::Pass) {
    report.judgements = {{.verdict = timedOut ? Verdict::Hang : Verdict::Crash,
                          .pass = death.pass,
                          .reason = death.summary()}};
    return report;
  }
  std::string reason = death.message();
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

static bool namesType(const CaseText &text) {
  return llvm::any_of(
      registered<NamedTypes>().prefixes, [&](llvm::StringRef prefix) {
        return llvm::StringRef(text.program.text).contains(prefix);
      });
}

/// The share of a worker's life that `text` uses up. A context also keeps
/// resources by name, so that a later case would get other names.
static double wearOf(const CaseText &text) {
  constexpr double casesPerWorker = 4000;
  bool spoilsContext =
      text.program.isBytecode() || namesType(text) ||
      llvm::StringRef(text.program.text).contains("dense_resource<");
  return spoilsContext ? 1 : 1 / casesPerWorker;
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

/// Calls `question(judge, arguments...)` in the worker.
template <typename Question, typename... Arguments>
auto IsolatedJudge::ask(Patience patience, Question question,
                        const Arguments &...arguments) {
  Limits &limits = worker.limits() = inner.toolchain().options().limits;
  if (patience != Patience::Full) {
    limits.passSeconds = std::min(limits.passSeconds, 0.15);
    limits.otherSeconds = std::min(limits.otherSeconds, 2.0);
  }
  if (std::exchange(wasHasty, patience == Patience::Hasty) && !wasHasty)
    worker.stop();
  return worker.call(
      [this, question](const Arguments &...each) {
        return question(inner, each...);
      },
      arguments...);
}

Reply<std::vector<CaseReport>>
IsolatedJudge::askToJudge(llvm::ArrayRef<CaseText> texts,
                          const JudgeOptions &options, Patience patience) {
  auto question = [this, patience](Judge &judge, llvm::ArrayRef<CaseText> cases,
                                   const JudgeOptions &given) {
    log->rewind();
    judge.log = cases.size() == 1 ? &*log : nullptr;
    std::vector<CaseReport> reports = judgeCaseTexts(judge, cases, given);
    for (const CaseReport &report : reports)
      if (decisive(report.judgements).verdict == Verdict::InvalidIR &&
          judge.runner().sharesProcess() && patience != Patience::Hasty)
        suspectDamage();
    return reports;
  };
  auto reply = ask(patience, question, texts.vec(), options);
  if (reply && reply.unrepeated)
    reply->front().judgements.front().assumptions.push_back(
        "a worker's death did not repeat in a fresh one: " +
        reply.unrepeated->description);
  return reply;
}

/// Adds what only the text of a case tells.
void IsolatedJudge::complete(const CaseText &text, CaseReport &report) {
  worker.wear(wearOf(text));
  excuseMissingTestDialect(inner, text, report);
  for (Judgement &judgement : report.judgements) {
    if (!judgement.function.empty() && !inner.runner().sharesProcess())
      judgement.line = lineOfDefinition(text.program, judgement.function);
    else if (judgement.line == 0)
      judgement.line = text.program.line;
    if (judgement.step && !judgement.step->op.empty() &&
        judgement.step->line == 0)
      placeInText(*judgement.step, text.schedule.value_or(text.program));
  }
}

/// Gives the judgements of `report` that stand for work which was left out the
/// reason of `death`, the report on that work.
static void fillIn(CaseReport &report, Verdict standIn,
                   const std::optional<CaseReport> &death) {
  for (Judgement &judgement : report.judgements) {
    if (!death || judgement.verdict != standIn || !judgement.reason.empty())
      continue;
    const Judgement &explained = death->judgements.front();
    judgement.verdict = explained.verdict;
    judgement.pass = explained.pass;
    judgement.reason = explained.reason;
    report.stack = death->stack;
  }
}

CaseReport IsolatedJudge::judge(const CaseText &text,
                                const JudgeOptions &options,
                                Patience patience) {
  *log = {};
  std::optional<CaseReport> report, ofRun, ofComparison;
  // After a death, the steps that came before the fatal one are still judged.
  while (!report) {
    auto reply = askToJudge(text, options, patience);
    if (reply) {
      report = std::move(reply->front());
      fillIn(*report, Verdict::Inconclusive, ofComparison);
      fillIn(*report, Verdict::Crash, ofRun);
    } else if (auto work = log->markFatal(); work != StepLog::Work::Other) {
      (work == StepLog::Work::Run ? ofRun : ofComparison) =
          explain(*reply.death);
    } else {
      report = ofRun ? ofRun : explain(*reply.death);
    }
  }
  complete(text, *report);
  return std::move(*report);
}

std::vector<CaseReport> IsolatedJudge::judge(llvm::ArrayRef<CaseText> texts,
                                             const JudgeOptions &options) {
  std::vector<CaseReport> reports;
  while (reports.size() < texts.size()) {
    auto batch =
        texts.drop_front(reports.size()).take_front(inner.runner().batchSize());
    batch = batch.take_front(batch.take_until(namesType).size() + 1);
    Reply<std::vector<CaseReport>> together;
    if (batch.size() > 1)
      together = askToJudge(batch, options, Patience::Full);
    for (auto [index, text] : llvm::enumerate(batch)) {
      if (together)
        complete(text, (*together)[index]);
      reports.push_back(together ? std::move((*together)[index])
                                 : judge(text, options));
    }
  }
  return reports;
}

CaseReport IsolatedJudge::compare(const CaseText &source, const Source &target,
                                  const JudgeOptions &options) {
  auto reply = ask(Patience::Full, compareCaseTexts, source, target, options);
  CaseReport report = reply ? std::move(*reply) : explain(*reply.death);
  worker.wear(wearOf({target}));
  complete(source, report);
  return report;
}

llvm::Expected<Case> IsolatedJudge::load(const CaseText &text) {
  Reply<std::string> printed = ask(Patience::Full, loadCaseText, text);
  worker.wear(wearOf(text));
  if (printed.death)
    printed.error = text.program.file + ": " + printed.death->message();
  if (!printed)
    return llvm::createStringError(printed.error);
  mlir::OwningOpRef<mlir::ModuleOp> program;
  if (inner.runner().sharesProcess())
    program = std::move(readCaseTexts(inner.runner(), text).front().output);
  else if (llvm::Error error =
               parseSource({*printed}, inner.context()).moveInto(program))
    return error;
  return toCase(text, std::move(program));
}

llvm::Expected<ResolvedPipeline>
IsolatedJudge::resolve(llvm::StringRef pipeline) {
  if (auto known = resolved.find(pipeline); known != resolved.end())
    return known->second;
  auto reply = ask(Patience::Full, resolvePipelineText, pipeline.str());
  if (reply)
    resolved[pipeline] = *reply;
  return reply.take();
}

llvm::Error IsolatedJudge::checkLowering() {
  auto question = [](Judge &judge) -> llvm::Expected<bool> {
    enterPhase(Phase::Read);
    if (llvm::Error error = judge.lowering().prepare())
      return error;
    return true;
  };
  return ask(Patience::Full, question).take().takeError();
}

RunResult IsolatedJudge::interpret(const Source &program) {
  auto reply = ask(Patience::Full, interpretCaseText, CaseText{program});
  if (reply)
    return *reply;
  Judgement judgement = explain(*reply.death).judgements.front();
  return {judgement.verdict, program.file + ": " + judgement.reason};
}
