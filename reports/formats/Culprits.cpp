// The list of a campaign's culprits, in Markdown.

#include "reports/formats/Markdown.h"
#include "reports/formats/Summary.h"
#include "reports/formats/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using llvm::StringRef;

/// From the best report on.
using Findings = std::vector<const Finding *>;

static bool isConfirmed(const Finding *finding) {
  const std::optional<NativeOpinion> &native = finding->judgement.native;
  return native && native->status == NativeOpinion::Confirmed;
}

static void writeCulpritRow(llvm::raw_ostream &os, StringRef culprit,
                            const Findings &findings) {
  VerdictCounts verdicts;
  for (const Finding *finding : findings)
    ++verdicts[finding->judgement.verdict];
  // The row names the place already.
  Finding best = *findings.front();
  best.culprit = best.pattern = "";
  os << llvm::formatv("| {0} | {1} | {2} | {3} |\n", markdownText(culprit),
                      describeCounts(verdicts),
                      llvm::any_of(findings, isConfirmed) ? "yes" : "",
                      markdownText(best.title()));
}

std::string assay::culpritsToMarkdown(const Results &results) {
  // Those without a culprit go by their pass, and come last.
  using Place = std::pair<bool, StringRef>;
  std::map<Place, std::map<StringRef, Findings>> byFile;
  size_t numCulprits = 0;
  for (const Finding *finding : results.ranked()) {
    const Judgement &judgement = finding->judgement;
    bool isUnknown = finding->culprit.empty();
    Findings &row =
        byFile[{isUnknown, finding->culpritFile()}]
              [!isUnknown               ? finding->culpritFunction()
               : judgement.pass.empty() ? StringRef(judgement.op)
                                        : StringRef(judgement.pass)];
    numCulprits += !isUnknown && row.empty();
    row.push_back(finding);
  }
  std::set<std::string> commands, versions;
  for (const auto &[id, run] : results.runs)
    commands.insert(run.description);
  for (const auto &[id, finding] : results.findings)
    versions.insert(finding.tool + " " + finding.version);

  std::string text;
  llvm::raw_string_ostream os(text);
  os << "# Findings by culprit\n\n`mlir-assay report --by-culprit` wrote this "
        "page";
  if (!commands.empty())
    os << ", from " << markdownText(llvm::join(commands, " and "));
  if (!versions.empty())
    os << " with " << markdownText(llvm::join(versions, " and "));
  os << ".\n\n"
     << Summary(results).headline(results) << "\n\nThe findings lie in "
     << counted(numCulprits, "function")
     << ". Each is where right and wrong runs part, which is not always the "
        "place to mend. One bug may give several findings, and one function "
        "may have several bugs. A row shows its best report, and says whether "
        "a native run confirmed any of its wrong results.\n";
  for (const auto &[place, rows] : byFile) {
    auto [isUnknown, file] = place;
    os << "\n## "
       << (isUnknown      ? "Without a culprit"
           : file.empty() ? "In other files"
                          : markdownText(file))
       << "\n\n| " << (isUnknown ? "pass or op" : "function")
       << " | findings | native | for example |\n|---|---|---|---|\n";
    for (const auto &[culprit, findings] : rows)
      writeCulpritRow(os, culprit, findings);
  }
  return text;
}
