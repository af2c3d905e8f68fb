// What of a pass no case has reached, which says how much "no findings" means.

#ifndef ASSAY_REPORTS_RECORDS_UNREACHED_H
#define ASSAY_REPORTS_RECORDS_UNREACHED_H

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace llvm::json {
class Path;
class Value;
} // namespace llvm::json

namespace assay {

struct Results;

struct Unreached {
  /// The functions of the source files that it has run in, and the patterns
  /// that it has tried.
  uint64_t allFunctions = 0, allPatterns = 0;
  /// Those that never ran, and those that never applied; sorted.
  std::vector<std::string> functions, patterns;

  size_t size() const { return functions.size() + patterns.size(); }
  /// Such as "3 of 40 functions, 1 of 5 patterns".
  std::string describe() const;
};

using UnreachedByPass = std::map<std::string, Unreached>;

/// For each pass, what all the runs that have measured it have left.
UnreachedByPass unreachedInAll(const Results &results);

llvm::json::Value toJSON(const Unreached &unreached);
bool fromJSON(const llvm::json::Value &value, Unreached &unreached,
              llvm::json::Path path);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_UNREACHED_H
