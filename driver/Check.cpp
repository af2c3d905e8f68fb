// mlir-assay check: runs passes on files, and judges each function.

#include "driver/Guidance.h"
#include "driver/Scoreboard.h"
#include "driver/Setup.h"
#include "fuzz-targets/coverage/CaseMeter.h"
#include "fuzz-targets/scheduling/Neighbours.h"
#include "reducer/causes/DumpTree.h"
#include "reducer/causes/Slices.h"
#include "reducer/replay/KnownBugs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace assay;

namespace {
class Checker {
public:
  Checker(const Arguments &arguments, Bench &bench, PassChoice choice)
      : triage(bench.judge), board(arguments, bench.isolated), bench(bench),
        choice(std::move(choice)) {
    triage.locator.ordinary.generate = Neighbours();
    if (arguments.has(OPT_Coverage))
      meter.emplace(bench.judge);
  }

  /// Takes a file, a log of MLIR's dumps, or a folder of files and dumps.
  void checkPath(const std::string &path);

  Triage triage;
  KnownBugs known{triage};
  Scoreboard board;
  std::optional<CaseMeter> meter;

private:
  void checkDumps(const DumpSeries &series);
  void checkFile(const std::string &path, bool wasNamed);
  void checkCases(llvm::ArrayRef<CaseText> cases);
  std::vector<FindingNote> annotate(const CaseText &text, CaseReport &report);

  Bench &bench;
  PassChoice choice;
};
} // namespace

/// Blames the findings of `report`, and looks them up among the known bugs.
std::vector<FindingNote> Checker::annotate(const CaseText &text,
                                           CaseReport &report) {
  auto fails = [](const Judgement &each) { return isFinding(each.verdict); };
  bool areSeveral = llvm::count_if(report.judgements, fails) > 1;
  std::vector<FindingNote> notes(report.judgements.size());
  Slices slices(triage.sandbox, text, report);
  for (auto [judgement, note] : llvm::zip(report.judgements, notes)) {
    if (!fails(judgement))
      continue;
    note.isInBaseline =
        bench.baseline &&
        bench.baseline->has(Failure::of(text, report, judgement));
    if (note.isInBaseline)
      continue;
    Failure failure = slices.failureOf(judgement);
    Blame culprit = triage.blame(failure);
    judgement.pass = culprit.pass;
    judgement.step = culprit.step;
    const StoredCase *same = known.find(failure, areSeveral);
    note = {culprit.pattern, same ? same->path : ""};
  }
  return notes;
}

/// `cases` all have the same pipeline.
void Checker::checkCases(llvm::ArrayRef<CaseText> cases) {
  const std::string &file = cases.front().program.file;
  board.presentFile = file;
  auto pipeline = bench.isolated.resolve(cases.front().pipeline);
  if (!pipeline)
    return board.add(file, pipeline.takeError());
  board.announce(*pipeline);
  while (!cases.empty()) {
    auto batch = cases.take_front(bench.judge.runner().batchSize());
    std::vector<CaseReport> reports =
        bench.isolated.judge(batch, bench.judge.defaults);
    for (auto [text, report] : llvm::zip(batch, reports))
      board.add(file, report, annotate(text, report));
    cases = cases.drop_front(batch.size());
  }
}

void Checker::checkFile(const std::string &path, bool wasNamed) {
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return board.add(sourceName(path), source.takeError());
  bool hasPasses = namesPasses(*source, choice);
  if (!hasPasses)
    if (DumpSeries log = dumpsOfLog(*source); !log.dumps.empty())
      return checkDumps(log);
  // A folder of tests also holds their inputs, and tests of other tools.
  if (!wasNamed && !hasPasses)
    return board.add(source->file, Skip{Skip::File, 0,
                                        "no RUN line gives it to an opt tool"});
  std::vector<Skip> skips;
  llvm::Expected<std::vector<CaseText>> cases =
      casesOfFile(*source, choice, skips);
  if (cases && cases->empty() && skips.empty())
    skips.push_back(
        {Skip::File, 0, "it does not run '" + choice.onlyPass + "'"});
  for (const Skip &skip : skips)
    board.add(source->file, skip);
  if (!cases)
    return board.add(source->file, cases.takeError());
  for (llvm::ArrayRef<CaseText> rest = *cases; !rest.empty();) {
    auto group = rest.take_while([&](const CaseText &text) {
      return text.pipeline == rest.front().pipeline;
    });
    checkCases(group);
    if (meter)
      meter->measure(group);
    rest = rest.drop_front(group.size());
  }
}

void Checker::checkDumps(const DumpSeries &series) {
  auto add = [&](llvm::StringRef file, const Judgement &judgement) {
    board.add(file, CaseReport{{judgement}});
  };
  if (llvm::Error error = checkDumpTree(triage.sandbox, series, add))
    board.add(series.path, std::move(error));
}

void Checker::checkPath(const std::string &path) {
  if (!llvm::sys::fs::is_directory(path))
    return checkFile(path, /*wasNamed=*/true);
  llvm::Expected<std::vector<std::string>> files = mlirFilesBelow(path);
  if (!files)
    return board.add(path, files.takeError());
  if (!choice.pipeline && !choice.schedule)
    for (const DumpSeries &series : takeDumpTrees(*files))
      checkDumps(series);
  for (const std::string &file : *files)
    checkFile(file, /*wasNamed=*/false);
}

CommandResult assay::checkCommand(const Arguments &arguments) {
  if (llvm::Error error = checkGuidance(arguments))
    return error;
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  if (llvm::Error error = checkCoverage(arguments, *(*bench)->toolchain))
    return error;
  llvm::Expected<PassChoice> choice = (*bench)->choosePasses(arguments);
  if (!choice)
    return choice.takeError();
  Checker checker(arguments, **bench, std::move(*choice));
  if (llvm::Error error = readKnownBugs(arguments, checker.known))
    return error;

  for (const std::string &path : arguments.inputs())
    checker.checkPath(path);
  if (checker.meter)
    printBlocks(arguments, checker.meter->counts(), {});
  return checker.board.finish();
}
