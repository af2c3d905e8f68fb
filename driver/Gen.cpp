// mlir-assay gen: writes the cases that `fuzz --cases` would try.

#include "driver/Commands.h"
#include "driver/Setup.h"
#include "fuzz-targets/CaseStream.h"
#include "reports/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

CommandResult assay::genCommand(const Arguments &arguments) {
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  auto selection = registry.select(arguments.inputs());
  if (!selection)
    return selection.takeError();
  auto toolchain = loadToolchain(arguments);
  if (!toolchain)
    return toolchain.takeError();
  std::unique_ptr<mlir::MLIRContext> context = (*toolchain)->makeContext();
  std::unique_ptr<Runner> runner = (*toolchain)->makeRunner(*context);
  CaseStream stream(*selection, arguments.integer(OPT_Seed).value_or(0),
                    arguments.value(OPT_Pipeline));

  std::string folder = arguments.value(OPT_Output).value_or("-");
  if (folder != "-")
    if (std::error_code error = llvm::sys::fs::create_directories(folder))
      return llvm::createFileError(folder, error);

  uint64_t count = arguments.integer(OPT_Count).value_or(1);
  for (uint64_t index = 0; index < count; ++index) {
    unsigned generator = stream.pick(index);
    Case testCase = stream.generate(index, generator, *context);
    llvm::Expected<std::string> pipeline = runner->anchor(testCase.pipeline);
    if (!pipeline)
      return pipeline.takeError();
    std::string text = caseHeader(*pipeline, testCase.allowReassociation,
                                  (*toolchain)->toolName()) +
                       "// " + stream.origin(index, generator) + "\n" +
                       printFaithfully(*testCase.program);
    std::string name = llvm::formatv("{0,0+6}-{1}.mlir", index,
                                     stream.generators()[generator]->name);
    if (folder == "-")
      llvm::outs() << (index > 0 ? "// -----\n" : "") << text;
    else if (llvm::Error error = replaceFile(joinPath(folder, name), text))
      return error;
  }
  return ExitClean;
}
