#include "reports/formats/Markdown.h"

#include "reports/formats/Summary.h"
#include "reports/formats/Text.h"
#include "reports/reproducers/Reproduction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using llvm::StringRef;

std::string assay::markdownText(StringRef text) {
  std::string result;
  for (char character : printable(text)) {
    if (character == '<')
      result += "&lt;";
    else if (character == '&')
      result += "&amp;";
    else if (character == '\n')
      result += ' ';
    else if (StringRef("\\`*_[]|#~$").contains(character))
      result += {'\\', character};
    else
      result += character;
  }
  return result;
}

/// A code block whose fence is longer than any run of backticks in `text`.
static std::string codeBlock(StringRef language, StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return fence + language.str() + "\n" + printable(text.trim('\n')) + "\n" +
         fence + "\n\n";
}

static void writeFindingReport(llvm::raw_ostream &os, const Finding &finding,
                               StringRef heading) {
  os << heading << ' ' << markdownText(finding.title()) << "\n\n";
  os << "Seen with " << markdownText(finding.tool + " " + finding.version)
     << ". Finding `" << finding.id() << "`.\n\n";

  os << "Input (`input.mlir`):\n\n" << codeBlock("mlir", finding.input);
  os << "Command:\n\n" << codeBlock("sh", passCommand(finding, "input.mlir"));
  if (!finding.output.empty())
    os << "Output:\n\n" << codeBlock("mlir", finding.output);

  std::string judgement;
  llvm::raw_string_ostream stream(judgement);
  printJudgement(stream, "", finding.judgement);
  printField(stream, "culprit:", finding.culprit);
  os << "What goes wrong:\n\n" << codeBlock("text", judgement);
  if (!finding.judgement.needs.empty())
    os << "The values of the arguments alone may not show this: the call must "
          "also be as `needs` says.\n\n";
  if (finding.judgement.witness)
    os << "To judge it again:\n\n"
       << codeBlock("sh", checkCommandLine(finding, "input.mlir"));
  if (!finding.stack.empty())
    os << "Stack:\n\n" << codeBlock("text", llvm::join(finding.stack, "\n"));

  Symptom symptom = finding.judgement.symptom;
  bool mayNotShow = symptom == Symptom::Poison || symptom == Symptom::Undefined;
  if (!finding.nativeMain.empty())
    os << "To see it in a native run, save this as `main.mlir`:\n\n"
       << codeBlock("mlir", finding.nativeMain)
       << (mayNotShow ? "Poison and undefined behaviour need not show there. "
                      : "")
       << "It prints the outcome without the pass, then with it:\n\n"
       << codeBlock("sh", nativeCommands(finding));
}

std::string assay::findingToMarkdown(const Finding &finding) {
  std::string text;
  llvm::raw_string_ostream os(text);
  writeFindingReport(os, finding, "#");
  text.pop_back();
  return text;
}

static void writeMarkdownBlocks(llvm::raw_ostream &os, const Results &results) {
  std::vector<BlockSample> columns = milestones(blocksOverTime(results));
  if (columns.empty())
    return;
  os << "| blocks reached |";
  for (const BlockSample &column : columns)
    os << llvm::formatv(" {0:f0} s |", column.seconds);
  os << "\n|---|";
  for (size_t left = columns.size(); left > 0; --left)
    os << "--:|";
  os << "\n| all passes |";
  for (const BlockSample &column : columns)
    os << ' ' << column.counts.total << " |";
  for (const std::string &pass : columns.back().counts.ranking()) {
    os << "\n| " << markdownText(pass) << " |";
    for (BlockSample &column : columns)
      os << ' ' << column.counts.passes[pass] << " |";
  }
  os << "\n\n";
}

static void writeMarkdownUnreached(llvm::raw_ostream &os,
                                   const Results &results) {
  UnreachedByPass byPass = unreachedInAll(results);
  if (byPass.empty())
    return;
  os << "| pass | never reached | names |\n|---|---|---|\n";
  for (const auto &[pass, unreached] : byPass)
    os << "| " << markdownText(pass) << " | " << unreached.describe() << " | "
       << markdownText(llvm::join(llvm::concat<const std::string>(
                                      unreached.patterns, unreached.functions),
                                  ", "))
       << " |\n";
  os << "\n";
}

std::string assay::resultsToMarkdown(const Results &results) {
  std::string text;
  llvm::raw_string_ostream os(text);
  Summary summary(results);
  os << "# mlir-assay report\n\n" << summary.headline(results) << "\n\n";
  for (const std::string &problem : results.damaged)
    os << "Skipped as damaged: " << markdownText(problem) << "\n\n";

  if (!summary.passes.empty()) {
    os << "| pass | cases | changed | findings | verdicts |\n"
          "|---|--:|--:|--:|---|\n";
    for (const auto &[pass, row] : summary.passes)
      os << llvm::formatv("| {0} | {1} | {2} | {3} | {4} |\n",
                          markdownText(pass), row.tally.cases,
                          row.tally.changed, row.findings,
                          describeCounts(row.tally.verdicts));
    os << '\n';
  }
  writeMarkdownBlocks(os, results);
  writeMarkdownUnreached(os, results);
  if (!results.findings.empty()) {
    os << "| finding | count | ops | summary |\n|---|--:|--:|---|\n";
    for (const Finding *finding : results.ranked())
      os << llvm::formatv("| `{0}` | {1} | {2} | {3} |\n", finding->id(),
                          finding->count(), finding->ops,
                          markdownText(finding->title()));
    os << '\n';
  }
  for (const Finding *finding : results.ranked())
    writeFindingReport(os, *finding, "##");
  text.pop_back();
  return text;
}
