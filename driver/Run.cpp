// mlir-assay run: interprets one function.

#include "driver/Commands.h"
#include "driver/Setup.h"
#include "reports/formats/Text.h"

using namespace assay;

CommandResult assay::runCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  llvm::Expected<Source> source = readSource(arguments.inputs().front());
  if (!source)
    return source.takeError();
  RunResult result = (*bench)->isolated.interpret(*source);
  if (result.verdict == Verdict::Error)
    return llvm::createStringError(result.reason);

  llvm::outs() << result.printed;
  bool ended = result.verdict == Verdict::Tested;
  if (!result.printed.empty() && !result.printed.ends_with('\n') &&
      !(ended && result.results.empty()))
    llvm::outs() << "\n";
  for (const std::string &value : result.results)
    llvm::outs() << value << "\n";
  if (ended)
    return ExitClean;
  printJudgement(llvm::outs(), "",
                 {.verdict = result.verdict, .reason = result.reason});
  return ExitNothingChecked;
}
