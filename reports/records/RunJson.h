// The JSON form of a run: runs/ID.json.

#ifndef ASSAY_REPORTS_RECORDS_RUNJSON_H
#define ASSAY_REPORTS_RECORDS_RUNJSON_H

#include "reports/records/RunRecord.h"

#include "llvm/Support/JSON.h"

namespace assay {

/// The counts by the names of the verdicts, without those that are zero.
llvm::json::Object countsToJson(const VerdictCounts &counts);

llvm::json::Object runToJson(const RunRecord &run);
llvm::Expected<RunRecord> runFromJson(const llvm::json::Value &value);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_RUNJSON_H
