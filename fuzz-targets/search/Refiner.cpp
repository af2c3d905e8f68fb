#include "fuzz-targets/search/Refiner.h"

#include "fuzz-targets/search/Trim.h"
#include "passes/code/Trace.h"
#include "passes/input/Source.h"
#include "passes/runners/ToolOutput.h"

using namespace assay;
using namespace mlir;

/// To ask for a constant or an op, a pass often calls code that has no new
/// block to show. But it compares the constant that an argument is given, and
/// its kind.
void Refiner::addColouredRow(const OpenRow &open, Runner &runner,
                             CodeAddress function) {
  auto hintsWith =
      [&](function_ref<bool(uint64_t)> isWanted) -> std::optional<KeptCase> {
    Case coloured{colourArguments(*open.testCase.program, isWanted),
                  open.testCase.pipeline};
    if (!coloured.program || !note(open, coloured))
      return std::nullopt;
    KeptCase kept{.text = toText(coloured),
                  .generator = open.kept.generator,
                  .hints = hints.hintsFor(runner, coloured, function)};
    llvm::erase_if(kept.hints, [&](const Hint &hint) {
      return (hint.kind != Hint::Number && hint.kind != Hint::Op) ||
             llvm::is_contained(open.kept.hints, hint);
    });
    return kept;
  };
  std::optional<KeptCase> all = hintsWith([](uint64_t) { return true; });
  if (!all)
    return;
  std::optional<KeptCase> some = hintsWith([&](uint64_t colour) {
    return llvm::any_of(all->hints,
                        [&](const Hint &hint) { return hint.from == colour; });
  });
  llvm::erase_if(all->hints,
                 [](const Hint &hint) { return hint.kind != Hint::Op; });
  for (const std::optional<KeptCase> &kept : {all, some})
    if (kept && !kept->hints.empty())
      pool.add(*kept, {.state = Pool::Row::Refined,
                       .isUsers = open.row->isUsers,
                       .hintsLeft = static_cast<unsigned>(kept->hints.size())});
}

bool Refiner::refine(OpenRow &open, Runner &runner) {
  if (!runner.sharesProcess() ||
      !coverage.addressOf(open.kept.news.back().block))
    return true;
  probe.hide();
  auto trace = std::make_unique_for_overwrite<Trace>();
  auto reaches = [&](const Case &testCase, ArrayRef<NewBlock> news) {
    std::vector<CodeAddress> blocks;
    for (const NewBlock &each : news)
      blocks.push_back(coverage.addressOf(each.block).value_or(0));
    std::erase(blocks, 0);
    llvm::sort(blocks);
    blocks.erase(llvm::unique(blocks), blocks.end());
    return note(open, testCase) &&
           tracePasses(runner, testCase, blocks, *trace) ==
               PassRun::Status::Done &&
           trace->count > 0;
  };
  KeptCase rest = open.kept;
  NewBlock key = open.kept.news.back();
  if (!reaches(open.testCase, key))
    return false;
  trim(open.testCase,
       [&](const Case &smaller) { return reaches(smaller, key); });
  reaches(open.testCase, open.kept.news);
  llvm::erase_if(rest.news, [&](const NewBlock &each) {
    return llvm::is_contained(trace->reached(), coverage.addressOf(each.block));
  });
  // A few were hard to reach, and many will come again.
  constexpr size_t fewBlocks = 32;
  if (rest.news.size() > fewBlocks && !open.row->isUsers)
    for (NewBlock each : rest.news)
      probe.forget(each);
  else if (!rest.news.empty())
    pool.add(rest,
             {.isChanged = open.row->isChanged, .isUsers = open.row->isUsers});

  PassRun run = std::move(runner.run(open.testCase).front());
  open.row->isChanged =
      run.output && !areSameModule(*open.testCase.program, *run.output);
  open.kept.news.clear();
  CodeAddress function =
      roles.code.functionAt(*coverage.addressOf(key.block)).first;
  open.kept.hints = hints.hintsFor(runner, open.testCase, function);
  if (!open.row->isChanged)
    addColouredRow(open, runner, function);
  open.kept.text = toText(open.testCase);
  return pool.replace(*open.row, open.kept);
}
