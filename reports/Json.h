// The JSON forms of judgements, findings and runs.

#ifndef ASSAY_REPORTS_JSON_H
#define ASSAY_REPORTS_JSON_H

#include "reports/Finding.h"
#include "reports/RunRecord.h"

#include "llvm/Support/JSON.h"

namespace assay {

/// The `format_version` of stored findings and runs. Within a version, members
/// may be added, and readers ignore those that they do not know.
constexpr int64_t formatVersion = 1;

/// A JSON string of any bytes; those that are not UTF-8 are replaced.
llvm::json::Value jsonText(llvm::StringRef text);

/// `function` and `verdict`, and where they apply `line`, `pass`, `reason`,
/// `bounds`, `assumptions`, `inputs`, `symptom` and `witness`.
llvm::json::Object judgementToJson(const Judgement &judgement);

/// The counts by the names of the verdicts, without those that are zero.
llvm::json::Object countsToJson(const VerdictCounts &counts);

/// The contents of finding.json: all but the three programs.
llvm::json::Object findingToJson(const Finding &finding);
llvm::Expected<Finding> findingFromJson(const llvm::json::Value &value);

llvm::json::Object runToJson(const RunRecord &run);
llvm::Expected<RunRecord> runFromJson(const llvm::json::Value &value);

/// Parses a stored object, and checks its `format_version`.
llvm::Expected<llvm::json::Value> parseStoredJson(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_JSON_H
