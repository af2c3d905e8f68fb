// mlir-assay compare: judges whether one file refines another.

#include "driver/Scoreboard.h"
#include "driver/Setup.h"
#include "passes/input/Chunks.h"

using namespace assay;

static void comparePair(Bench &bench, const Source &source,
                        const Source &target, Scoreboard &board) {
  board.presentFile = source.file;
  CaseReport report =
      bench.isolated.compare({source}, target, bench.judge.defaults);
  bool aboutTarget = report.judgements.front().cause == Cause::UnreadableTarget;
  board.add(aboutTarget ? target.file : source.file, report);
}

/// Whether `targets` can be what mlir-opt prints for `sources`: an empty module
/// for a chunk of comments, and nothing for one that fails.
static bool areSplitAlike(llvm::ArrayRef<Source> sources,
                          llvm::ArrayRef<Source> targets) {
  return llvm::equal(
      sources, targets, [](const Source &source, const Source &target) {
        llvm::StringRef text = target.text;
        return hasCode(source) || !hasCode(target) ||
               !(text.contains('@') || text.contains("sym_name"));
      });
}

/// Two files that are split alike are compared chunk by chunk, as the input and
/// the output of `mlir-opt --split-input-file` are.
static void compareFiles(Bench &bench, const Source &source,
                         const Source &target, Scoreboard &board) {
  std::vector<Source> sources = allChunks(source), targets = allChunks(target);
  if (!areSplitAlike(sources, targets)) {
    sources = splitChunks(source);
    targets = splitChunks(target);
  }
  if (sources.size() < 2 || targets.size() < 2 ||
      llvm::none_of(sources, hasCode))
    return comparePair(bench, source, target, board);
  if (sources.size() != targets.size())
    return board.add(source.file,
                     llvm::createStringError(
                         "its " + llvm::Twine(sources.size()) +
                         " chunks cannot be paired with the " +
                         llvm::Twine(targets.size()) + " of " + target.file));
  for (auto [before, after] : llvm::zip(sources, targets)) {
    if (!hasCode(before))
      continue;
    if (hasCode(after))
      comparePair(bench, before, after, board);
    else if (expectsError(before))
      board.add(source.file,
                Skip{Skip::Chunk, before.line, "it expects an error"});
    else
      board.add(source.file,
                CaseReport{
                    {{.line = before.line,
                      .reason = target.file + " has nothing for this chunk"}}});
  }
}

CommandResult assay::compareCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  Scoreboard board(arguments, (*bench)->isolated);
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
