// The JSON forms of judgements and findings, and what all stored JSON shares.

#ifndef ASSAY_REPORTS_RECORDS_JSON_H
#define ASSAY_REPORTS_RECORDS_JSON_H

#include "reports/records/Finding.h"

#include "llvm/Support/JSON.h"

namespace assay {

/// The `format_version` of stored findings and runs. Within a version, members
/// may be added, and readers ignore those that they do not know.
constexpr int64_t formatVersion = 1;

/// A JSON string of any bytes; those that are not UTF-8 are replaced.
llvm::json::Value jsonText(llvm::StringRef text);

template <typename Range>
llvm::json::Array jsonTexts(const Range &texts) {
  return llvm::json::Array(llvm::map_range(texts, jsonText));
}

template <typename Map, typename Convert = std::identity>
llvm::json::Object jsonMap(const Map &map, Convert convert = {}) {
  llvm::json::Object object;
  for (const auto &[key, value] : map)
    object[key] = convert(value);
  return object;
}

/// Reads a whole record with the `fromJSON` of the file that calls this.
template <typename Record>
llvm::Expected<Record> recordFromJson(const llvm::json::Value &value) {
  llvm::json::Path::Root root;
  Record record;
  if (!fromJSON(value, record, root))
    return root.getError();
  return record;
}

/// `function` and `verdict`, and where they apply `line`, `pass`, `reason`,
/// `bounds`, `assumptions`, `inputs`, `symptom`, `witness`, `needs`, `step`
/// and `native`.
llvm::json::Object judgementToJson(const Judgement &judgement);

/// Sets `needs`, unless the witness is plain.
void addNeedsToJson(llvm::json::Object &object, const Judgement &judgement);

/// The contents of finding.json: all but the three programs.
llvm::json::Object findingToJson(const Finding &finding);
llvm::Expected<Finding> findingFromJson(const llvm::json::Value &value);

/// Parses a stored object, and checks its `format_version`.
llvm::Expected<llvm::json::Value> parseStoredJson(llvm::StringRef text);

/// Whether `text` is a stored object whose `format_version` is above ours.
bool isOfNewerFormat(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_JSON_H
