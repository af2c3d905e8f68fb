#include "reports/Summary.h"

#include "passes/CaseText.h"
#include "reports/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

Summary::Summary(const Results &results) {
  std::vector<const RunRecord *> runs;
  runs.reserve(results.runs.size());
  for (const auto &[id, run] : results.runs)
    runs.push_back(&run);
  llvm::sort(runs, [](const RunRecord *first, const RunRecord *second) {
    return std::tie(first->started, first->id) <
           std::tie(second->started, second->id);
  });

  std::map<std::string, double> firstSeen;
  samples.emplace_back();
  for (const RunRecord *run : runs) {
    for (Sample sample : run->samples) {
      sample.seconds += seconds;
      sample.tally += tally;
      samples.push_back(std::move(sample));
    }
    for (const auto &[id, second] : run->firstSeen)
      firstSeen.try_emplace(id, seconds + second);
    for (const auto &[pass, passTally] : run->passes)
      passes[pass].tally += passTally;
    tally += run->tally;
    seconds += run->seconds;
  }

  for (const auto &[id, finding] : results.findings) {
    if (!finding.judgement.pass.empty())
      ++passes[finding.judgement.pass].findings;
    if (auto seen = firstSeen.find(id); seen != firstSeen.end())
      discoveries.push_back(seen->second);
  }
  llvm::sort(discoveries);
}

std::string Summary::headline(const Results &results) const {
  return llvm::formatv("Findings: {0}. Cases: {1:n} in {2:f0} s, of which the "
                       "passes changed {3:n}. Verdicts: {4}.",
                       results.findings.size(), tally.cases, seconds,
                       tally.changed, describeCounts(tally.verdicts));
}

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
