// mlir-assay check: runs passes on files, and judges each function.

#include "driver/Scoreboard.h"
#include "driver/Setup.h"

#include "llvm/Support/FileSystem.h"

using namespace assay;

/// The .mlir and .mlirbc files below `folder`, sorted.
static llvm::Expected<std::vector<std::string>>
mlirFilesBelow(const std::string &folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator
           entry(folder, error, /*follow_symlinks=*/false),
       end;
       !error && entry != end; entry.increment(error))
    if ((entry->path().ends_with(".mlir") ||
         entry->path().ends_with(".mlirbc")) &&
        llvm::sys::fs::is_regular_file(entry->path()))
      files.push_back(entry->path());
  if (error || files.empty())
    return llvm::createStringError(
        folder + ": " +
        (error ? error.message() : "the folder holds no .mlir file"));
  llvm::sort(files);
  return files;
}

/// `cases` all have the same pipeline.
static void checkCases(Bench &bench, llvm::ArrayRef<CaseText> cases,
                       Scoreboard &board) {
  const std::string &file = cases.front().program.file;
  auto pipeline = bench.isolated.resolve(cases.front().pipeline);
  if (!pipeline)
    return board.add(file, pipeline.takeError());
  board.announce(*pipeline);
  while (!cases.empty()) {
    auto batch = cases.take_front(bench.judge.runner().batchSize());
    for (const CaseReport &report : bench.isolated.judge(batch))
      board.add(file, report);
    cases = cases.drop_front(batch.size());
  }
}

static void checkFile(Bench &bench, const std::string &path,
                      const PassChoice &choice, bool wasNamed,
                      Scoreboard &board) {
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return board.add(path, source.takeError());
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
    checkCases(bench, group, board);
    rest = rest.drop_front(group.size());
  }
}

CommandResult assay::checkCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  llvm::Expected<PassChoice> choice = (*bench)->choosePasses(arguments);
  if (!choice)
    return choice.takeError();

  Scoreboard board(arguments);
  for (const std::string &path : arguments.inputs()) {
    if (!llvm::sys::fs::is_directory(path))
      checkFile(**bench, path, *choice, /*wasNamed=*/true, board);
    else if (auto files = mlirFilesBelow(path); !files)
      board.add(path, files.takeError());
    else
      for (const std::string &file : *files)
        checkFile(**bench, file, *choice, /*wasNamed=*/false, board);
  }
  return board.finish();
}
