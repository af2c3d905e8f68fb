// mlir-assay reduce: shrinks a failing case.

#include "driver/Commands.h"
#include "driver/Setup.h"
#include "fuzz-targets/scheduling/Neighbours.h"
#include "isolation/Interrupt.h"
#include "oracles/judge/Structure.h"
#include "passes/pipeline/Suggestion.h"
#include "reducer/causes/Triage.h"
#include "reducer/reductions/Reduction.h"
#include "reducer/search/ScriptTest.h"
#include "reports/formats/Text.h"
#include "reports/records/Json.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"

#include <chrono>

using namespace assay;
namespace fs = llvm::sys::fs;

namespace {

/// Keeps the output file up to date, so that even `kill -9` loses little.
class ReducedFile {
public:
  ReducedFile(const Arguments &arguments, const Toolchain &toolchain)
      : arguments(arguments), toolchain(toolchain),
        path(*arguments.value(OPT_Output)) {}

  SearchOptions searchOptions() {
    return {.only = arguments.values(OPT_Only),
            .onProgress =
                [this](const Candidate &best) {
                  // A failure here shows again at the end.
                  if (secondsSince(lastWrite) > 0.5 && !isStream())
                    llvm::consumeError(write(best.text));
                },
            .shouldStop =
                [this, limit = arguments.real(OPT_Time)] {
                  return limit && secondsSince(start) > *limit;
                }};
  }

  /// Writes the unreduced case, to learn at once whether the path will do.
  llvm::Error begin(const CaseText &text) {
    catchInterrupts();
    return isStream() ? llvm::Error::success() : write(text);
  }

  llvm::Error write(const CaseText &text) {
    lastWrite = Clock::now();
    return replaceFile(path, text.pipeline.empty() ? text.program.text
                                                   : caseFile(text, toolchain));
  }

  /// Standard output, unless the case or JSON goes there.
  llvm::raw_ostream &messages() const {
    return path == "-" ? llvm::errs() : arguments.text();
  }

  void printTotals(unsigned from, unsigned to, uint64_t tests,
                   bool isComplete) const {
    messages() << (isComplete ? "reduced " : "stopped early: reduced ") << from
               << " ops to " << to << " in " << tests << " tests: " << path
               << "\n";
  }

private:
  using Clock = std::chrono::steady_clock;
  static double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  }
  bool isStream() const {
    return path == "-" || (fs::exists(path) && !fs::is_regular_file(path) &&
                           !fs::is_directory(path));
  }

  const Arguments &arguments;
  const Toolchain &toolchain;
  std::string path;
  Clock::time_point start = Clock::now(), lastWrite;
};

} // namespace

static llvm::Error checkReduceFlags(const Arguments &arguments) {
  std::string output = *arguments.value(OPT_Output);
  for (Flag flag : {OPT_INPUT, OPT_Schedule, OPT_Test, OPT_TestArg, OPT_Arg,
                    OPT_Opt, OPT_Plugin, OPT_PassPlugin, OPT_DialectPlugin})
    for (llvm::StringRef input : arguments.values(flag)) {
      if (flag == OPT_Arg && !input.consume_front("@"))
        continue;
      if (fs::is_regular_file(output) &&
          fs::equivalent(input == "-" ? "/dev/stdin" : input, output))
        return llvm::createStringError("-o names the input " +
                                       sourceName(input) +
                                       ", which `reduce` never changes");
    }
  if (arguments.has(OPT_Test) &&
      (arguments.has(OPT_Pipeline) || arguments.has(OPT_Schedule)))
    return llvm::createStringError(
        "with --test, the script runs the passes; leave out -p and --schedule");
  std::vector<llvm::StringRef> names;
  for (const Reduction &reduction : allReductions())
    names.push_back(reduction.name);
  for (const std::string &name : arguments.values(OPT_Only))
    if (!llvm::is_contained(names, name))
      return llvm::createStringError(
          "--only: no reduction is named '" + name + "'" +
          didYouMean(name, names, "; there are " + llvm::join(names, ", ")));
  return llvm::Error::success();
}

static CommandResult reduceByScript(const Arguments &arguments, Bench &bench,
                                    const Source &source) {
  std::vector<std::string> command = arguments.values(OPT_TestArg);
  command.insert(command.begin(), *arguments.value(OPT_Test));
  // The script has processes and a folder, which must go with this process.
  catchInterrupts();
  auto script = ScriptTest::create(command, bench.toolchain->options().limits);
  if (!script)
    return script.takeError();
  Sandbox sandbox(bench.judge);
  llvm::Expected<CaseText> text = sandbox.normalize({source});
  if (!text)
    return text.takeError();
  Candidate start = sandbox.run(measure, *text).value_or(Candidate{*text});
  if (llvm::Error error = (*script)->require(start))
    return error;

  ReducedFile file(arguments, *bench.toolchain);
  if (llvm::Error error = file.begin(start.text))
    return error;
  SearchResult result =
      searchSmallest(sandbox, start, **script, file.searchOptions());
  if (llvm::Error error = file.write(result.best.text))
    return error;
  file.printTotals(start.ops, result.best.ops, result.tests, result.isComplete);
  return ExitClean;
}

static llvm::Expected<Failure>
firstFailure(const Arguments &arguments, Bench &bench, const Source &source) {
  llvm::Expected<PassChoice> choice = bench.choosePasses(arguments);
  if (!choice)
    return choice.takeError();
  llvm::Expected<std::vector<CaseText>> cases = casesOfFile(source, *choice);
  if (!cases)
    return cases.takeError();
  VerdictCounts counts;
  std::string reason;
  for (CaseText &text : *cases) {
    text = withLibertiesOf(bench.judge.defaults.refinement, std::move(text));
    CaseReport report = bench.isolated.judge(text, bench.judge.defaults);
    if (std::optional<Failure> failure = Failure::first(text, report))
      return std::move(*failure);
    for (const Judgement &judgement : report.judgements)
      ++counts[judgement.verdict];
    if (reason.empty())
      reason = decisive(report.judgements).reason;
  }
  return llvm::createStringError(
      source.file + " does not fail, so there is nothing to reduce: " +
      describeCounts(counts) + (reason.empty() ? "" : ": ") + reason);
}

CommandResult assay::reduceCommand(const Arguments &arguments) {
  if (llvm::Error error = checkReduceFlags(arguments))
    return error;
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  llvm::Expected<Source> source = readSource(arguments.inputs().front());
  if (!source)
    return source.takeError();
  if (arguments.has(OPT_Test))
    return reduceByScript(arguments, **bench, *source);

  auto failure = firstFailure(arguments, **bench, *source);
  if (!failure)
    return failure.takeError();
  Triage triage((*bench)->judge);
  triage.locator.ordinary.generate = Neighbours();
  // Normalizing drops the line that asks for them.
  triage.sandbox.options.checksStructure |=
      asksForStructure(failure->text.program);
  ReducedFile file(arguments, *(*bench)->toolchain);
  if (llvm::Error error =
          triage.sandbox.normalize(failure->text).moveInto(failure->text))
    return error;
  if (llvm::Error error = file.begin(failure->text))
    return error;
  auto diagnosis = triage.diagnose(*failure, file.searchOptions());
  if (!diagnosis)
    return diagnosis.takeError();
  Finding finding = triage.describe(*diagnosis);
  std::string output = *arguments.value(OPT_Output);
  if (llvm::Error error = replaceFile(output, finding.input))
    return error;

  printJudgement(file.messages(), output, finding.judgement, finding.stack);
  printField(file.messages(), "pattern:", finding.pattern);
  printField(file.messages(), "culprit:", finding.culprit);
  file.printTotals(finding.originalOps, finding.ops, diagnosis->tests,
                   diagnosis->isComplete);
  if (arguments.has(OPT_Json) && output != "-") {
    llvm::json::Object object = findingToJson(finding);
    object["file"] = jsonText(output);
    object["tests"] = diagnosis->tests;
    object["complete"] = diagnosis->isComplete;
    llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
  }
  return ExitFinding;
}
