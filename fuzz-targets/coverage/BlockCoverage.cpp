#include "fuzz-targets/coverage/BlockCoverage.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

BlockCoverage::BlockCoverage(std::vector<Library> found)
    : libraries(std::move(found)),
      blockLimit(libraries.empty() ? 0
                                   : libraries.back().firstBlock +
                                         libraries.back().numBlocks()),
      reached(maxPasses + 1, blockLimit) {}

unsigned BlockCoverage::numberOf(llvm::StringRef pass) {
  uint64_t hash = llvm::xxh3_64bits(pass) | 1;
  unsigned number = (hash >> 1) % maxPasses;
  for (unsigned tries = 0; tries < maxPasses; ++tries) {
    Entry &entry = (*entries)[number];
    uint64_t owner = 0;
    if (entry.nameHash.compare_exchange_strong(owner, hash) || owner == hash) {
      // Each user writes the name, so that it is whole before a block counts.
      std::string_view(pass).copy(entry.name.data(), entry.name.size() - 1);
      break;
    }
    number = (number + 1) % maxPasses;
  }
  return number;
}

void BlockCoverage::add(unsigned pass, size_t block) {
  for (unsigned row : {anyPass, pass})
    if (reached.set(row, block))
      ++(*entries)[row].blocks;
}

BlockCounts BlockCoverage::counts() const {
  BlockCounts result;
  for (const Entry &entry : llvm::ArrayRef(*entries).drop_back())
    if (uint64_t blocks = entry.blocks)
      result.passes[entry.name.data()] = blocks;
  result.total = entries->back().blocks;
  return result;
}
