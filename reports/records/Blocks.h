// How many basic blocks the passes have reached, and how that grew.

#ifndef ASSAY_REPORTS_RECORDS_BLOCKS_H
#define ASSAY_REPORTS_RECORDS_BLOCKS_H

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace llvm::json {
class Object;
class Path;
class Value;
} // namespace llvm::json

namespace assay {

struct Results;

struct BlockCounts {
  /// Passes share code, so this is less than their sum.
  uint64_t total = 0;
  std::map<std::string, uint64_t> passes;

  /// The names of the passes, the one with most blocks first.
  std::vector<std::string> ranking() const;
};

struct BlockSample {
  double seconds = 0;
  BlockCounts counts;
};

/// Appends `sample`. The samples that stay are further apart the later they
/// are, so a day has about forty.
void noteBlocks(std::vector<BlockSample> &history, BlockSample sample);

/// With the runs laid end to end. Each count is the most that one run has had
/// so far, for runs reach much the same blocks.
std::vector<BlockSample> blocksOverTime(const Results &results);

/// The last of `history`, and up to three that lead to it, for a table.
std::vector<BlockSample> milestones(const std::vector<BlockSample> &history);

/// A line such as "9,120 blocks reached: mem2reg 5,230, sroa 4,870".
std::string describeBlocks(const BlockCounts &counts);

llvm::json::Object blocksToJson(const BlockCounts &counts);
llvm::json::Value toJSON(const BlockSample &sample);
bool fromJSON(const llvm::json::Value &value, BlockSample &sample,
              llvm::json::Path path);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_BLOCKS_H
