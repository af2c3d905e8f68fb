#include "fuzz-targets/coverage/CaseMeter.h"

#include "isolation/Worker.h"
#include "oracles/judge/Questions.h"

using namespace assay;

void CaseMeter::measure(llvm::ArrayRef<CaseText> texts) {
  Runner &runner = judge.runner();
  auto runPasses = [&](const CaseText &text) {
    PassRun reading = std::move(readCaseTexts(runner, text).front());
    if (!reading.output)
      return reading.status;
    probe.start(runner);
    return runner.run(toCase(text, std::move(reading.output))).front().status;
  };
  for (const CaseText &text : texts)
    Worker(judge.toolchain().options().limits).call(runPasses, text);
}
