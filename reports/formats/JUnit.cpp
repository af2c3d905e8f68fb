#include "reports/formats/Markdown.h"
#include "reports/formats/Markup.h"
#include "reports/formats/Summary.h"
#include "reports/formats/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using llvm::formatv;

std::string assay::markupText(llvm::StringRef text) {
  std::string clean = printable(text), escaped;
  // XML allows neither U+FFFE nor U+FFFF; U+FFFD takes their place.
  for (llvm::StringRef forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    clean = llvm::join(llvm::split(clean, forbidden), "\xEF\xBF\xBD");
  llvm::raw_string_ostream os(escaped);
  llvm::printHTMLEscaped(clean, os);
  return escaped;
}

std::string assay::resultsToJUnit(const Results &results) {
  Summary summary(results);
  std::vector<std::string> tests;
  auto addTest = [&](llvm::StringRef group, llvm::StringRef name,
                     const std::string &body) {
    tests.push_back(
        formatv("    <testcase classname=\"{0}\" name=\"{1}\">{2}</testcase>\n",
                markupText(group), markupText(name), body));
  };
  for (const Finding *finding : results.ranked())
    addTest(finding->judgement.pass.empty() ? "passes"
                                            : finding->judgement.pass,
            finding->id(),
            formatv("<failure type=\"{0}\" message=\"{1}\">{2}</failure>",
                    verdictName(finding->judgement.verdict),
                    markupText(finding->title()),
                    markupText(findingToMarkdown(*finding))));
  for (const std::string &problem : results.damaged)
    addTest("damaged", llvm::StringRef(problem).split(": ").first,
            "<error message=\"" + markupText(problem) + "\"/>");
  unsigned skipped = 0;
  for (const auto &[pass, row] : summary.passes) {
    if (row.findings)
      continue;
    bool wasChecked = row.tally.verdicts.sum(isJudged) > 0;
    skipped += !wasChecked;
    addTest(pass, "no finding",
            wasChecked ? "" : "<skipped message=\"no case was judged\"/>");
  }

  std::string totals = formatv(
      "name=\"mlir-assay\" tests=\"{0}\" failures=\"{1}\" errors=\"{2}\" "
      "time=\"{3:f3}\"",
      tests.size(), results.findings.size(), results.damaged.size(),
      summary.seconds);
  // Jenkins's schema allows `skipped` only on a single suite.
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " + totals +
         ">\n  <testsuite " + totals + " skipped=\"" + std::to_string(skipped) +
         "\">\n" + llvm::join(tests, "") + "  </testsuite>\n</testsuites>\n";
}
