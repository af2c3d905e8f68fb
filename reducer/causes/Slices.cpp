#include "reducer/causes/Slices.h"

#include "passes/ir/Surgery.h"
#include "reducer/search/FailsAlike.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay;

/// A module for each of `functions`; "" for one that is not at the top level.
static std::vector<std::string>
printSlices(WorkerState &state, const CaseText &text,
            const std::vector<std::string> &functions) {
  // A long chain of calls makes each slice nearly the whole.
  constexpr size_t maxBytes = 64 << 20;
  ModuleOp program = state.parse(text);
  if (!program)
    return {};
  llvm::StringMap<Operation *> symbols;
  SmallVector<Operation *> shared;
  for (Operation &op : *program.getBody())
    if (symbolName(&op).empty() || isa<ModuleOp>(op) || isScheduleOp(&op))
      shared.push_back(&op);
    else
      symbols[symbolName(&op)] = &op;

  std::vector<std::string> slices;
  size_t bytes = 0;
  for (const std::string &function : functions) {
    std::string &slice = slices.emplace_back();
    if (!symbols.contains(function) || bytes > maxBytes)
      continue;
    llvm::SetVector<Operation *> needed(shared.begin(), shared.end());
    needed.insert(symbols[function]);
    for (size_t next = 0; next < needed.size(); ++next)
      needed[next]->walk([&](Operation *user) {
        for (StringRef name : symbolsUsedBy(user))
          if (Operation *used = symbols.lookup(name))
            needed.insert(used);
      });
    auto ops = needed.takeVector();
    llvm::sort(ops, std::mem_fn(&Operation::isBeforeInBlock));
    OwningOpRef<ModuleOp> copy = program.cloneWithoutRegions();
    OpBuilder builder =
        OpBuilder::atBlockEnd(&copy->getBodyRegion().emplaceBlock());
    IRMapping mapping;
    for (Operation *op : ops)
      builder.clone(*op, mapping);
    slice = printGeneric(*copy);
    bytes += slice.size();
  }
  return slices;
}

Slices::Slices(Sandbox &sandbox, const CaseText &text, const CaseReport &report)
    : sandbox(sandbox), text(text), report(report) {
  std::vector<std::string> functions;
  for (const Judgement &judgement : report.judgements)
    if (judgement.verdict == Verdict::Miscompile)
      functions.push_back(judgement.function);
  if (functions.size() < 2)
    return;
  auto whole = llvm::expectedToOptional(sandbox.normalize(text));
  if (!whole)
    return;
  pipeline = whole->pipeline;
  if (auto slices = sandbox.run(printSlices, *whole, functions))
    for (auto [function, slice] : llvm::zip(functions, *slices))
      if (!slice.empty())
        programs[function] = std::move(slice);
}

Failure Slices::failureOf(const Judgement &judgement) {
  if (auto program = programs.find(judgement.function);
      program != programs.end()) {
    Failure failure{text.with({program->second}, pipeline), judgement};
    CaseReport again = sandbox.judgeOnInput(
        failure.text, withWitness(sandbox.options.refinement, failure));
    if (failure.alike(failure.text, again)) {
      failure.output = std::move(again.output);
      return failure;
    }
  }
  return Failure::of(text, report, judgement);
}
