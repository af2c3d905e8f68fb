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

bool BlockCoverage::add(unsigned pass, size_t block) {
  auto addTo = [&](unsigned row) {
    bool isNew = reached.set(row, block);
    (*entries)[row].blocks += isNew;
    return isNew;
  };
  addTo(anyPass);
  return addTo(pass);
}

std::optional<CodeAddress> BlockCoverage::addressOf(size_t block) const {
  for (const Library &library : libraries)
    if (block - library.firstBlock < library.blocks.size())
      return library.address + library.blocks[block - library.firstBlock];
  return std::nullopt;
}

llvm::iota_range<size_t> BlockCoverage::blocksIn(CodeAddress address,
                                                 size_t size) const {
  for (const Library &library : libraries) {
    auto numberFrom = [&](uint64_t offset) {
      return library.firstBlock + (llvm::lower_bound(library.blocks, offset) -
                                   library.blocks.begin());
    };
    if (uint64_t offset = address - library.address;
        offset < library.text.size())
      return llvm::seq<size_t>(numberFrom(offset), numberFrom(offset + size));
  }
  return llvm::seq<size_t>(0);
}

std::optional<bool>
BlockCoverage::hasReachedFunction(CodeAddress function) const {
  auto blocks = blocksIn(
      function, PassCode::of(*toolchain).functionAt(function).second.size());
  if (blocks.empty())
    return std::nullopt;
  return llvm::any_of(
      blocks, [&](size_t block) { return reached.test(anyPass, block); });
}

std::map<std::string, std::vector<CodeAddress>>
BlockCoverage::blocksByPass() const {
  std::map<std::string, std::vector<CodeAddress>> byPass;
  for (unsigned pass = 0; pass < maxPasses; ++pass) {
    const Entry &entry = (*entries)[pass];
    for (size_t first = 0; entry.blocks > 0 && first < blockLimit;
         first += BitTable::wordBits)
      for (uint64_t rest = reached.row(pass)[first / BitTable::wordBits]; rest;
           rest &= rest - 1)
        if (std::optional<CodeAddress> address =
                addressOf(first + llvm::countr_zero(rest)))
          byPass[entry.name.data()].push_back(*address);
  }
  return byPass;
}

BlockCounts BlockCoverage::counts() const {
  BlockCounts result;
  for (const Entry &entry : llvm::ArrayRef(*entries).drop_back())
    if (uint64_t blocks = entry.blocks)
      result.passes[entry.name.data()] = blocks;
  result.total = entries->back().blocks;
  return result;
}
