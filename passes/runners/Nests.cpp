#include "passes/runners/Nests.h"

#include "passes/runners/Tool.h"
#include "passes/runners/ToolOutput.h"

using namespace assay;

std::vector<mlir::OwningOpRef<mlir::ModuleOp>>
assay::runInNests(llvm::ArrayRef<llvm::StringRef> programs,
                  llvm::function_ref<ProgramRun(llvm::StringRef)> run,
                  llvm::StringRef version, mlir::MLIRContext &context,
                  NestHistory &history) {

  constexpr size_t fewest = 2;
  size_t most =
      std::clamp<size_t>(history.programs / history.failures / 3, fewest, 64);
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> outputs(programs.size());
  std::vector<std::vector<size_t>> pending(
      llvm::divideCeil(programs.size(), most));
  // Aliases and resources stand outside a module.
  for (auto [number, program] : llvm::enumerate(programs))
    if (program.starts_with('"') && !program.contains("\n{-#"))
      pending[number / most].push_back(number);

  while (!pending.empty()) {
    std::vector<size_t> nest = std::move(pending.back());
    pending.pop_back();
    if (nest.size() < fewest)
      continue;
    std::string text = "\"builtin.module\"() ({\n";
    std::vector<size_t> starts = {2};
    for (size_t number : nest) {
      text += programs[number];
      starts.push_back(starts.back() + programs[number].count('\n'));
    }
    ProgramRun answer = run(text + "}) : () -> ()\n");
    // Each part would wait for the limit again.
    if (answer.death && (answer.death->cause == Death::Cause::Timeout ||
                         answer.death->cause == Death::Cause::Memory))
      continue;

    std::vector<ToolError> errors = toolErrors(answer.errors);
    auto whole = answer.status == 0 && errors.empty()
                     ? llvm::expectedToOptional(
                           parseToolOutput(answer.output, version, context))
                     : std::nullopt;
    if (whole &&
        llvm::range_size((*whole)->getOps<mlir::ModuleOp>()) == nest.size()) {
      for (size_t number : nest) {
        outputs[number] = *(*whole)->getOps<mlir::ModuleOp>().begin();
        outputs[number].get()->remove();
      }
      continue;
    }

    // It goes on without those that an error points into, or else in halves.
    std::vector<size_t> rest;
    for (auto [number, start, end] :
         llvm::zip(nest, starts, llvm::drop_begin(starts)))
      if (llvm::none_of(errors, [&](const ToolError &error) {
            return start <= error.line && error.line < end;
          }))
        rest.push_back(number);
    if (rest.size() == nest.size()) {
      pending.emplace_back(rest.begin() + rest.size() / 2, rest.end());
      rest.resize(rest.size() / 2);
    }
    pending.push_back(std::move(rest));
  }
  history.programs += programs.size();
  history.failures +=
      llvm::count_if(outputs, [](const auto &output) { return !output; });
  return outputs;
}
