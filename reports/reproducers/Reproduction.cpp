#include "reports/reproducers/Reproduction.h"

#include "passes/input/CaseText.h"

using namespace assay;

static std::string toolCommand(const Finding &finding, llvm::StringRef file) {
  std::string command =
      quoteWord(finding.tool.empty() ? "mlir-opt" : finding.tool);
  command += " " + file.str();
  for (const std::string &flag : finding.toolFlags)
    command += " " + quoteWord(flag);
  return command;
}

std::string assay::passCommand(const Finding &finding, llvm::StringRef file) {
  return toolCommand(finding, file) +
         " --pass-pipeline=" + quoteWord(finding.pipeline);
}

std::string assay::checkCommandLine(const Finding &finding,
                                    llvm::StringRef file) {
  std::string command = "mlir-assay check " + file.str();
  if (!finding.tool.empty() && finding.tool != "mlir-opt")
    command += " --opt " + quoteWord(finding.tool);
  for (const std::string &flag : llvm::concat<const std::string>(
           finding.toolFlags, finding.loweringFlags))
    command += " " + quoteWord(flag);
  if (llvm::StringRef flag = aliasingFlag(aliasingMarkedIn(finding.input));
      !flag.empty())
    command += " " + flag.str();
  return command;
}

std::string assay::nativeCommands(const Finding &finding) {
  return "lib=$(dirname \"$(realpath \"$(command -v mlir-runner)\")\")/../lib\n"
         "run() {\n"
         "  mlir-opt --pass-pipeline=" +
         quoteWord(finding.nativeLowering) +
         " |\n"
         "    mlir-runner -O0 -e main --entry-point-result=void \\\n"
         "      --shared-libs=\"$lib/libmlir_c_runner_utils.so\"\n"
         "}\n" +
         toolCommand(finding, "main.mlir") + " | run\n" +
         passCommand(finding, "main.mlir") + " | run\n";
}
