#include "fuzz-targets/coverage/CaseMeter.h"

#include "isolation/Worker.h"

using namespace assay;

void CaseMeter::measure(llvm::ArrayRef<CaseText> texts) {
  Runner &runner = judge.runner();
  auto read = [&](const Source &source) {
    return std::move(runner.read(source).front().output);
  };
  auto runPasses = [&](const CaseText &text) -> std::string {
    Case testCase{read(text.program), text.pipeline};
    if (!testCase.program)
      return "";
    if (auto schedule = text.schedule ? read(*text.schedule) : nullptr)
      embedSchedule(*testCase.program, std::move(schedule));
    probe.start(runner);
    runner.run(testCase);
    return "";
  };
  for (const CaseText &text : texts)
    runIsolated([&] { return runPasses(text); },
                judge.toolchain().options().limits);
}
