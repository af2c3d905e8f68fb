// mlir-assay report: writes the results of campaigns as one document.

#include "driver/Commands.h"
#include "driver/Setup.h"
#include "reports/formats/Markdown.h"
#include "reports/formats/Markup.h"
#include "reports/formats/Text.h"
#include "reports/store/Files.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace assay;

CommandResult assay::reportCommand(const Arguments &arguments) {
  std::string path = *arguments.value(OPT_Output);
  std::string extension = llvm::sys::path::extension(path).lower();
  auto format = llvm::StringSwitch<std::string (*)(const Results &)>(extension)
                    .Cases({".html", ".htm"}, resultsToHtml)
                    .Cases({".md", ".markdown"}, resultsToMarkdown)
                    .Case(".xml", resultsToJUnit)
                    .Default(path == "-" ? resultsToMarkdown : nullptr);
  if (!format)
    return llvm::createStringError(
        path + ": the name must end in .html, .md or .xml (JUnit)");
  if (arguments.has(OPT_ByCulprit)) {
    if (format != resultsToMarkdown)
      return llvm::createStringError(
          path + ": with --by-culprit, the name must end in .md");
    format = culpritsToMarkdown;
  }
  llvm::Expected<Results> results = readResults(arguments);
  if (!results)
    return results.takeError();
  if (llvm::Error error = replaceFile(path, format(*results)))
    return error;
  if (path != "-")
    llvm::outs() << path << ": " << counted(results->findings.size(), "finding")
                 << " of " << counted(results->runs.size(), "run") << "\n";
  return statusAfterReading(*results);
}
