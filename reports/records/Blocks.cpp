#include "reports/records/Blocks.h"

#include "reports/records/Json.h"
#include "reports/records/Results.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

std::vector<std::string> BlockCounts::ranking() const {
  std::vector<std::string> names;
  llvm::append_range(names, llvm::make_first_range(passes));
  llvm::sort(names, [&](const std::string &left, const std::string &right) {
    return std::tie(passes.at(right), left) < std::tie(passes.at(left), right);
  });
  return names;
}

void assay::noteBlocks(std::vector<BlockSample> &history, BlockSample sample) {
  constexpr double spacing = 1.3;
  if (size_t size = history.size();
      size >= 2 &&
      history[size - 1].seconds < history[size - 2].seconds * spacing)
    history.pop_back();
  history.push_back(std::move(sample));
}

std::vector<BlockSample> assay::blocksOverTime(const Results &results) {
  std::vector<BlockSample> history;
  BlockCounts most;
  double before = 0;
  for (const RunRecord *run : results.runsInOrder()) {
    for (const BlockSample &sample : run->blocks) {
      most.total = std::max(most.total, sample.counts.total);
      for (const auto &[pass, count] : sample.counts.passes)
        most.passes[pass] = std::max(most.passes[pass], count);
      history.push_back({before + sample.seconds, most});
    }
    before += run->seconds;
  }
  return history;
}

std::vector<BlockSample>
assay::milestones(const std::vector<BlockSample> &history) {
  constexpr size_t maxColumns = 4;
  constexpr double spacing = 3;
  std::vector<BlockSample> chosen;
  for (const BlockSample &sample : llvm::reverse(history))
    if (chosen.empty() || (chosen.size() < maxColumns &&
                           sample.seconds * spacing < chosen.front().seconds))
      chosen.insert(chosen.begin(), sample);
  return chosen;
}

std::string assay::describeBlocks(const BlockCounts &counts) {
  constexpr size_t passesShown = 8;
  std::string text = llvm::formatv("{0:n} blocks reached", counts.total);
  std::vector<std::string> names = counts.ranking();
  for (size_t rank = 0; rank < std::min(names.size(), passesShown); ++rank)
    text += llvm::formatv("{0} {1} {2:n}", rank ? "," : ":", names[rank],
                          counts.passes.at(names[rank]));
  if (names.size() > passesShown)
    text += llvm::formatv(", and {0} more", names.size() - passesShown);
  return text;
}

llvm::json::Object assay::blocksToJson(const BlockCounts &counts) {
  llvm::json::Object passes;
  for (const auto &[pass, count] : counts.passes)
    passes[jsonText(pass).getAsString()->str()] = count;
  return llvm::json::Object{{"total", counts.total},
                            {"passes", std::move(passes)}};
}

llvm::json::Value assay::toJSON(const BlockSample &sample) {
  llvm::json::Object object = blocksToJson(sample.counts);
  object["seconds"] = sample.seconds;
  return object;
}

bool assay::fromJSON(const llvm::json::Value &value, BlockSample &sample,
                     llvm::json::Path path) {
  llvm::json::ObjectMapper in(value, path);
  return in && in.map("seconds", sample.seconds) &&
         in.map("total", sample.counts.total) &&
         in.map("passes", sample.counts.passes);
}
