#include "passes/pipeline/Suggestion.h"

#include <algorithm>
#include <optional>
#include <tuple>

/// The smaller, the likelier it is that `name` means `candidate`.
static std::optional<size_t> distanceOfNames(llvm::StringRef name,
                                             llvm::StringRef candidate) {
  constexpr size_t mostTypos = 4, shortestAbbreviation = 3;
  // Two letters that have changed places count as two typos.
  size_t allowed = std::clamp<size_t>(name.size() / 4 + 1, 1, mostTypos);
  size_t typos = name.edit_distance_insensitive(
      candidate, /*AllowReplacements=*/true, allowed);
  if (typos <= allowed && typos < std::max(name.size(), candidate.size()))
    return typos;
  if (name.size() >= shortestAbbreviation &&
      candidate.starts_with_insensitive(name))
    return mostTypos + candidate.size();
  return std::nullopt;
}

std::string assay::didYouMean(llvm::StringRef name,
                              llvm::ArrayRef<llvm::StringRef> known,
                              const std::string &otherwise) {
  std::optional<size_t> least;
  llvm::StringRef nearest;
  for (llvm::StringRef candidate : known) {
    auto distance = distanceOfNames(name.ltrim('-'), candidate.ltrim('-'));
    if (distance && (!least || *distance < *least))
      std::tie(least, nearest) = std::tie(distance, candidate);
  }
  return least ? "; did you mean '" + nearest.str() + "'?" : otherwise;
}
