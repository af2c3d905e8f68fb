#include "fuzz-targets/scheduling/Footprints.h"

#include "llvm/ADT/STLExtras.h"

using namespace assay;

Footprints::Match Footprints::match(const Tracks &tracks) const {
  Match best;
  bool isStale = false;
  for (auto [number, footprint] : llvm::enumerate(all)) {
    if (!tracks.symptom.starts_with(footprint.symptom))
      continue;
    best.kind = std::max(best.kind, Match::Unexplained);
    isStale |= number >= tracks.traced && !footprint.blocks.empty();
    // A failure that would make a better report is worth its reduction.
    if (isStale || tracks.rank < footprint.rank ||
        !footprint.isShownBy(tracks.symptom, tracks.reached))
      continue;
    if (footprint.isDecisive)
      return {Match::Repeat, footprint.id};
    if (best.id.empty())
      best = {Match::Lookalike, footprint.id};
  }
  return isStale ? Match{Match::Unexplained} : best;
}

std::vector<uint64_t> Footprints::blocks(llvm::StringRef symptom) const {
  std::vector<uint64_t> blocks;
  for (const Footprint &footprint : all)
    if (symptom.empty() || symptom.starts_with(footprint.symptom))
      llvm::append_range(blocks, footprint.blocks);
  llvm::sort(blocks);
  blocks.erase(llvm::unique(blocks), blocks.end());
  return blocks;
}

void Footprints::learn(const Footprint &footprint) {
  if (llvm::none_of(all, [&](const Footprint &known) {
        return known.id == footprint.id && known.rank <= footprint.rank &&
               known.isDecisive >= footprint.isDecisive &&
               known.isShownBy(footprint.symptom, footprint.blocks);
      }))
    all.push_back(footprint);
}
