// The HTML and JUnit forms of a campaign.

#ifndef ASSAY_REPORTS_FORMATS_MARKUP_H
#define ASSAY_REPORTS_FORMATS_MARKUP_H

#include "reports/records/Results.h"

namespace assay {

/// One page that loads nothing else and runs no script.
std::string resultsToHtml(const Results &results);

/// A failed test a finding, an error a damaged entry, and a passed test for
/// each pass that has no finding.
std::string resultsToJUnit(const Results &results);

/// Any bytes as text, for an element or a quoted attribute of HTML or XML.
std::string markupText(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_MARKUP_H
