#include "fuzz-targets/coverage/CaseMeter.h"

#include "isolation/Worker.h"
#include "passes/pipeline/ScheduleSteps.h"

using namespace assay;

void CaseMeter::measure(llvm::ArrayRef<CaseText> texts) {
  Runner &runner = judge.runner();
  auto read = [&](const Source &source) {
    return std::move(runner.read(source).front().output);
  };
  auto runPasses = [&](const CaseText &text) -> std::string {
    mlir::OwningOpRef<mlir::ModuleOp> program = read(text.program);
    if (!program)
      return "";
    if (auto schedule = text.schedule ? read(*text.schedule) : nullptr)
      embedSchedule(program, std::move(schedule));
    Case testCase = toCase(text, std::move(program));
    probe.start(runner);
    runner.run(testCase);
    return "";
  };
  for (const CaseText &text : texts)
    runIsolated([&] { return runPasses(text); },
                judge.toolchain().options().limits);
}
