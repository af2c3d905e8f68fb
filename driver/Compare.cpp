// mlir-assay compare: judges whether one file refines another.

#include "driver/Scoreboard.h"
#include "driver/Setup.h"

using namespace assay;

/// Two files that are split alike are compared chunk by chunk, as the input and
/// the output of `mlir-opt --split-input-file` are.
static void compareFiles(Bench &bench, const Source &source,
                         const Source &target, Scoreboard &board) {
  std::vector<Source> sources = splitChunks(source);
  std::vector<Source> targets = splitChunks(target);
  if (sources.size() < 2 || sources.size() != targets.size()) {
    sources = {source};
    targets = {target};
  }
  for (auto [before, after] : llvm::zip(sources, targets)) {
    CaseReport report = bench.isolated.compare({before}, after);
    bool aboutTarget = llvm::StringRef(report.judgements.front().reason)
                           .starts_with(target.file + ":") &&
                       report.judgements.front().verdict == Verdict::Error;
    board.add(aboutTarget ? target.file : source.file, report);
  }
}

CommandResult assay::compareCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  Scoreboard board(arguments);
  std::vector<Source> files;
  for (const std::string &path : arguments.inputs()) {
    if (llvm::Expected<Source> file = readSource(path))
      files.push_back(std::move(*file));
    else
      board.add(sourceName(path), file.takeError());
  }
  if (files.size() == 2)
    compareFiles(**bench, files[0], files[1], board);
  return board.finish();
}
