#include "reports/records/Unreached.h"

#include "reports/records/Json.h"
#include "reports/records/Results.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

std::string Unreached::describe() const {
  std::string text = allFunctions == 0
                         ? "functions not counted"
                         : llvm::formatv("{0} of {1} functions",
                                         functions.size(), allFunctions)
                               .str();
  if (allPatterns > 0)
    text +=
        llvm::formatv(", {0} of {1} patterns", patterns.size(), allPatterns);
  return text;
}

UnreachedByPass assay::unreachedInAll(const Results &results) {
  UnreachedByPass all;
  auto keepCommon = [](std::vector<std::string> &names, uint64_t &total,
                       const std::vector<std::string> &others,
                       uint64_t ofOthers) {
    llvm::erase_if(names, [&](const std::string &name) {
      return ofOthers > 0 && !llvm::is_contained(others, name);
    });
    total = std::max(total, ofOthers);
  };
  for (const RunRecord *run : results.runsInOrder())
    for (const auto &[pass, own] : run->unreached) {
      Unreached &left = all.try_emplace(pass, own).first->second;
      keepCommon(left.functions, left.allFunctions, own.functions,
                 own.allFunctions);
      keepCommon(left.patterns, left.allPatterns, own.patterns,
                 own.allPatterns);
    }
  return all;
}

llvm::json::Value assay::toJSON(const Unreached &unreached) {
  return llvm::json::Object{{"all_functions", unreached.allFunctions},
                            {"all_patterns", unreached.allPatterns},
                            {"functions", jsonTexts(unreached.functions)},
                            {"patterns", jsonTexts(unreached.patterns)}};
}

bool assay::fromJSON(const llvm::json::Value &value, Unreached &unreached,
                     llvm::json::Path path) {
  llvm::json::ObjectMapper in(value, path);
  return in && in.map("all_functions", unreached.allFunctions) &&
         in.map("all_patterns", unreached.allPatterns) &&
         in.map("functions", unreached.functions) &&
         in.map("patterns", unreached.patterns);
}
