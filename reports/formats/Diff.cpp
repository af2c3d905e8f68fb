#include "reports/formats/Diff.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

#include <map>

using namespace assay;
using llvm::StringRef;

using NumberedLines = std::vector<std::pair<size_t, StringRef>>;

static NumberedLines codeLines(StringRef text) {
  NumberedLines lines;
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.trim().empty() && !line.ltrim().starts_with("//"))
      lines.emplace_back(lines.size(), line);
  return lines;
}

std::vector<DiffLine> assay::diffPrograms(StringRef before, StringRef after) {
  constexpr size_t maxLines = 1000;
  NumberedLines left = codeLines(before), right = codeLines(after);
  std::map<size_t, size_t> matches = {{left.size(), right.size()}};
  if (left.size() <= maxLines && right.size() <= maxLines)
    llvm::longestCommonSequence<size_t, StringRef, const NumberedLines &>(
        left, right,
        [](StringRef first, StringRef second) {
          return first.trim() == second.trim();
        },
        [&](size_t first, size_t second) { matches[first] = second; });

  std::vector<DiffLine> lines;
  size_t nextLeft = 0, nextRight = 0;
  for (auto [leftMatch, rightMatch] : matches) {
    while (nextLeft < leftMatch)
      lines.push_back({'-', left[nextLeft++].second});
    while (nextRight < rightMatch)
      lines.push_back({'+', right[nextRight++].second});
    if (nextRight < right.size())
      lines.push_back({' ', right[nextRight++].second});
    ++nextLeft;
  }
  return lines;
}
