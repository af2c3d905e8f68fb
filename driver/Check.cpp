// mlir-assay check: runs passes on files, and judges each function.

#include "driver/Guidance.h"
#include "driver/Scoreboard.h"
#include "driver/Setup.h"
#include "fuzz-targets/coverage/CaseMeter.h"
#include "reducer/DumpTree.h"
#include "reducer/KnownBugs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace assay;

/// Blames the findings of `report`, and looks them up among the known bugs.
static std::vector<FindingNote>
annotateFindings(KnownBugs &known, const CaseText &text, CaseReport &report) {
  auto fails = [](const Judgement &each) { return isFinding(each.verdict); };
  bool areSeveral = llvm::count_if(report.judgements, fails) > 1;
  std::vector<FindingNote> notes(report.judgements.size());
  for (auto [judgement, note] : llvm::zip(report.judgements, notes)) {
    if (!fails(judgement))
      continue;
    FailingCase failure{text, judgement, report.output, report.stack};
    Culprit culprit = known.triage.blame(failure);
    judgement.pass = culprit.pass;
    note = {culprit.pattern, known.find(failure, areSeveral)};
  }
  return notes;
}

/// `cases` all have the same pipeline.
static void checkCases(Bench &bench, KnownBugs &known,
                       llvm::ArrayRef<CaseText> cases, Scoreboard &board) {
  const std::string &file = cases.front().program.file;
  auto pipeline = bench.isolated.resolve(cases.front().pipeline);
  if (!pipeline)
    return board.add(file, pipeline.takeError());
  board.announce(*pipeline);
  while (!cases.empty()) {
    auto batch = cases.take_front(bench.judge.runner().batchSize());
    std::vector<CaseReport> reports = bench.isolated.judge(batch);
    for (auto [text, report] : llvm::zip(batch, reports))
      board.add(file, report, annotateFindings(known, text, report));
    cases = cases.drop_front(batch.size());
  }
}

static void checkFile(Bench &bench, KnownBugs &known, const std::string &path,
                      const PassChoice &choice, bool wasNamed,
                      Scoreboard &board, std::optional<CaseMeter> &meter) {
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return board.add(sourceName(path), source.takeError());
  // A folder of tests also holds their inputs, and tests of other tools.
  if (!wasNamed && !namesPasses(*source, choice))
    return;
  llvm::Expected<std::vector<CaseText>> cases = casesOfFile(*source, choice);
  if (!cases)
    return board.add(source->file, cases.takeError());
  if (cases->empty())
    llvm::errs() << source->file << ": skipped: all of it expects errors\n";
  for (llvm::ArrayRef<CaseText> rest = *cases; !rest.empty();) {
    auto group = rest.take_while([&](const CaseText &text) {
      return text.pipeline == rest.front().pipeline;
    });
    checkCases(bench, known, group, board);
    if (meter)
      meter->measure(group);
    rest = rest.drop_front(group.size());
  }
}

static void checkDumps(Workshop &workshop, const std::string &folder,
                       Scoreboard &board) {
  auto add = [&](llvm::StringRef file, const Judgement &judgement) {
    board.add(file, CaseReport{{judgement}});
  };
  if (llvm::Error error = checkDumpTree(workshop, folder, add))
    board.add(folder, std::move(error));
}

CommandResult assay::checkCommand(const Arguments &arguments) {
  if (llvm::Error error = checkGuidance(arguments))
    return error;
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  llvm::Expected<PassChoice> choice = (*bench)->choosePasses(arguments);
  if (!choice)
    return choice.takeError();

  KnownBugs known((*bench)->judge);
  if (llvm::Error error = readKnownBugs(arguments, known))
    return error;

  std::optional<CaseMeter> meter;
  if (arguments.has(OPT_Coverage))
    meter.emplace((*bench)->judge);
  Scoreboard board(arguments);
  for (const std::string &path : arguments.inputs()) {
    if (!llvm::sys::fs::is_directory(path))
      checkFile(**bench, known, path, *choice, /*wasNamed=*/true, board, meter);
    else if (!choice->pipeline && !choice->schedule && isDumpTree(path))
      checkDumps(known.triage.workshop, path, board);
    else if (auto files = mlirFilesBelow(path); !files)
      board.add(path, files.takeError());
    else
      for (const std::string &file : *files)
        checkFile(**bench, known, file, *choice, /*wasNamed=*/false, board,
                  meter);
  }
  if (meter)
    printBlocks(arguments, meter->counts(), {});
  return board.finish();
}
