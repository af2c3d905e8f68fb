#include "fuzz-targets/coverage/BlockCoverage.h"

using namespace assay;

BlockCoverage::BlockCoverage(std::vector<Library> found)
    : libraries(std::move(found)),
      blockLimit(libraries.empty() ? 0
                                   : libraries.back().firstBlock +
                                         libraries.back().numBlocks()),
      reached(maxPasses + 1, blockLimit) {}

bool BlockCoverage::add(unsigned pass, size_t block) {
  *total += reached.set(anyPass, block);
  bool isNew = reached.set(pass, block);
  passes[pass] += isNew;
  return isNew;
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
    if (passes[pass] == 0)
      continue;
    std::vector<CodeAddress> &blocks = byPass[passes.nameOf(pass).str()];
    for (size_t first = 0; first < blockLimit; first += BitTable::wordBits)
      for (uint64_t rest = reached.row(pass)[first / BitTable::wordBits]; rest;
           rest &= rest - 1)
        if (std::optional<CodeAddress> address =
                addressOf(first + llvm::countr_zero(rest)))
          blocks.push_back(*address);
  }
  return byPass;
}

BlockCounts BlockCoverage::counts() const {
  BlockCounts result;
  for (unsigned pass = 0; pass < maxPasses; ++pass)
    if (uint64_t blocks = passes[pass])
      result.passes[passes.nameOf(pass).str()] = blocks;
  result.total = *total;
  return result;
}
