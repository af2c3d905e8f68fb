#include "reducer/causes/Spectrum.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>

using namespace assay;

Spectrum::Spectrum(llvm::ArrayRef<CodeAddress> reached, Filter isPassLogic) {
  for (CodeAddress address : reached)
    blocks.push_back({address, isPassLogic(address)});
}

std::vector<CodeAddress> Spectrum::watched() const {
  auto addresses = llvm::map_range(blocks, std::mem_fn(&Block::address));
  std::vector<CodeAddress> sorted(addresses.begin(), addresses.end());
  llvm::sort(sorted);
  return sorted;
}

double Spectrum::scoreOf(const Block &block) const {
  double share = static_cast<double>(block.failing) / failing;
  double reaching = share * (failing + untraced);
  return std::sqrt(share * reaching / (reaching + block.passing));
}

const Spectrum::Block *Spectrum::mostSuspect(bool ofPassLogic) const {
  const Block *best = nullptr;
  for (const Block &block : blocks)
    if (block.isPassLogic == ofPassLogic &&
        (!best || scoreOf(block) > scoreOf(*best)))
      best = &block;
  return best;
}

void Spectrum::add(llvm::ArrayRef<CodeAddress> reached, bool fails) {
  llvm::DenseSet<CodeAddress> set(llvm::from_range, reached);
  ++(fails ? failing : passing);
  for (Block &block : blocks)
    (fails ? block.failing : block.passing) += set.contains(block.address);

  // Most blocks run in every variant, and each costs a trap.
  constexpr unsigned margin = 6;
  const Block *best[] = {mostSuspect(false), mostSuspect(true)};
  auto limitBy = [](const Block *block) {
    return 2 * (block ? block->passing : 0) + margin;
  };
  unsigned limits[] = {limitBy(best[0]), 2 * limitBy(best[1])};
  llvm::erase_if(blocks, [&](const Block &block) {
    return block.passing > limits[block.isPassLogic] ||
           (!block.isPassLogic && passing >= margin &&
            6 * block.passing >= 5 * passing);
  });
}

Spectrum::Suspects Spectrum::suspects(bool ofPassLogic) const {
  const Block *best = mostSuspect(ofPassLogic);
  if (!best)
    return {};
  Suspects result{.score = scoreOf(*best)};
  for (const Block &block : blocks) {
    if (block.isPassLogic != ofPassLogic)
      continue;
    // Variants may fail for other faults, whose paths join this one's later. So
    // an earlier block counts if it is as telling, though fewer reach it.
    constexpr unsigned enough = 8;
    bool isEarlier = &block < best && passing >= enough;
    bool isAsTelling = isEarlier &&
                       block.failing >= std::max(enough / 2, failing / 3) &&
                       block.passing * best->failing <=
                           best->passing * block.failing + block.failing / 2;
    bool isTop = scoreOf(block) >= (isAsTelling ? 0.9 : 0.98) * result.score;
    if (isTop)
      result.top.push_back(block.address);
    if (isTop || isAsTelling ||
        (block.failing == failing && scoreOf(block) >= 0.87 * result.score))
      result.path.push_back(block.address);
  }
  return result;
}
