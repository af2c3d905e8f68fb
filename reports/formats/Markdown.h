// The Markdown forms of a finding and of a campaign.

#ifndef ASSAY_REPORTS_FORMATS_MARKDOWN_H
#define ASSAY_REPORTS_FORMATS_MARKDOWN_H

#include "reports/records/Results.h"

namespace assay {

/// `text` on one line, with nothing that Markdown or HTML would act on.
std::string markdownText(llvm::StringRef text);

/// A bug report that is ready to paste: the contents of report.md.
std::string findingToMarkdown(const Finding &finding);

/// The totals, a table by pass, and the report of each finding.
std::string resultsToMarkdown(const Results &results);

/// A row for each function at fault, under its source file.
std::string culpritsToMarkdown(const Results &results);

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_MARKDOWN_H
