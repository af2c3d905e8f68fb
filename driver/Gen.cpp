// mlir-assay gen: writes the cases that `fuzz --cases` would try.

#include "driver/Cases.h"
#include "driver/Commands.h"
#include "driver/Setup.h"
#include "fuzz-targets/scheduling/CaseStream.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "isolation/Worker.h"
#include "passes/input/RunLines.h"
#include "reports/store/Files.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace assay;

/// Case `index` as a file with a RUN line.
static llvm::Expected<std::string> generatedFile(const CaseStream &stream,
                                                 uint64_t index, Judge &judge) {
  enterPhase(Phase::Generate);
  unsigned generator = stream.pick(index);
  Case testCase = stream.generate(index, generator, judge.context());
  llvm::Expected<std::string> pipeline =
      judge.runner().anchor(testCase.pipeline);
  if (!pipeline)
    return pipeline.takeError();
  return caseHeader(*pipeline, testCase.allowReassociation,
                    judge.toolchain().toolName()) +
         "// " + stream.origin(index, generator) + "\n" +
         printFaithfully(*testCase.program);
}

CommandResult assay::genCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  GeneratorRegistry registry = generatorsOf(*(*bench)->toolchain);
  llvm::Expected<CaseStream> cases = caseStreamOf(
      arguments, registry, **bench, arguments.integer(OPT_Seed).value_or(0));
  if (!cases)
    return cases.takeError();
  const CaseStream &stream = *cases;

  std::string folder = arguments.value(OPT_Output).value_or("-");
  if (folder != "-")
    if (llvm::Error error = makeFolder(folder))
      return error;

  Worker worker((*bench)->toolchain->options().limits);
  auto generate = [&](uint64_t index) {
    return generatedFile(stream, index, (*bench)->judge);
  };
  uint64_t count = arguments.integer(OPT_Count).value_or(1);
  std::string separator = ("// -----\n" + separateCasesMark + "\n").str();
  for (uint64_t index = 0; index < count; ++index) {
    unsigned generator = stream.pick(index);
    llvm::Expected<std::string> text = worker.call(generate, index).take();
    worker.wear(1.0 / casesPerContext);
    // A verifier may crash on a mutant.
    if (!text && stream.seeds) {
      llvm::WithColor::warning(llvm::errs(), "mlir-assay")
          << "left out " << stream.origin(index, generator) << ": "
          << llvm::toString(text.takeError()) << "\n";
      continue;
    }
    if (!text)
      return llvm::createStringError(stream.origin(index, generator) + ": " +
                                     llvm::toString(text.takeError()));
    std::string name = llvm::formatv("{0,0+6}-{1}.mlir", index,
                                     stream.generators()[generator]->name);
    llvm::replace(name, '/', '-');
    if (folder == "-")
      llvm::outs() << (index > 0 ? separator : "") << *text;
    else if (llvm::Error error = replaceFile(joinPath(folder, name), *text))
      return error;
  }
  if (stream.seeds)
    printSeedCounts(llvm::errs(), *stream.seeds);
  return ExitClean;
}
