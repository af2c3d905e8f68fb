#include "oracles/interpreter/Memory.h"

#include "oracles/interpreter/Trace.h"
#include "oracles/ir/Random.h"

#include "llvm/Support/xxhash.h"

#include <cstring>

using namespace assay::core;

/// An empty block has storage too.
static uint64_t storageBytes(const Block &block) { return 3 * block.size + 1; }

static unsigned sizeClass(const Block &block) {
  return llvm::Log2_64_Ceil(storageBytes(block));
}

Memory::~Memory() {
  for (Block &block : blocks)
    std::free(block.storage);
  for (std::vector<uint8_t *> &list : spare)
    for (uint8_t *storage : list)
      std::free(storage);
}

uint64_t Memory::garbage() { return nextRandom(garbageState); }

void Memory::reset(const Program &program, Reading newReading, uint64_t seed,
                   uint64_t byteLimit) {
  for (Block &block : blocks)
    release(block);
  reading = newReading;
  garbageState = seed;
  globalCount = program.globals.size();
  blocks.assign(globalCount + 1, Block());
  stack.clear();
  // The translator has limited the globals.
  bytesLeft = UINT64_MAX / 4;
  for (auto [index, global] : llvm::enumerate(program.globals)) {
    Block &block = (*this)[blockOfGlobal(index)];
    block.kind = global.isConstant ? BlockKind::Constant : BlockKind::Global;
    block.size = global.size;
    block.alignment = global.alignment;
    if (!provide(block))
      continue;
    uint64_t given = std::min<uint64_t>(global.data.size(), global.size);
    std::copy_n(global.data.begin(), given, block.bits(0));
    std::memset(block.marks(0), 0, given);
    makeUnspecified(block, given);
  }
  bytesLeft = byteLimit;
}

void Memory::protectConstants() {
  for (Block &block : blocks)
    if (block.kind == BlockKind::Constant)
      block.writable = 0;
}

bool Memory::provide(Block &block) {
  if (block.size > bytesLeft)
    return false;
  unsigned bucket = sizeClass(block);
  if (bucket < spare.size() && !spare[bucket].empty()) {
    block.storage = spare[bucket].back();
    spare[bucket].pop_back();
  } else {
    block.storage = static_cast<uint8_t *>(std::malloc(
        bucket < spare.size() ? uint64_t(1) << bucket : storageBytes(block)));
    if (!block.storage)
      return false;
  }
  bytesLeft -= block.size;
  block.isLive = true;
  block.readable = block.writable = block.size;
  return true;
}

void Memory::makeUnspecified(Block &block, uint64_t from) {
  uint64_t count = block.size - from;
  if (reading == Reading::Garbage) {
    for (uint64_t done = 0; done < count; done += sizeof(uint64_t)) {
      uint64_t word = garbage();
      std::memcpy(block.bits(from + done), &word,
                  std::min<uint64_t>(sizeof word, count - done));
    }
    std::memset(block.marks(from), 0, count);
    return;
  }
  std::memset(block.bits(from), 0, count);
  std::memset(block.marks(from),
              reading == Reading::Poison ? Marks(Poison) : hasUnspecified,
              count);
  std::memset(block.unspecified(from), 0xff, count);
}

int32_t Memory::allocate(BlockKind kind, uint64_t size, uint64_t alignment) {
  // A number is never used again, so even a block that has ended takes room.
  if (bytesLeft < sizeof(Block))
    return 0;
  bytesLeft -= sizeof(Block);
  Block block;
  block.kind = kind;
  block.size = size;
  block.alignment = alignment;
  if (!provide(block))
    return 0;
  makeUnspecified(block, 0);
  int32_t number = blocks.size() - globalCount;
  blocks.push_back(block);
  if (kind == BlockKind::Stack)
    stack.push_back(number);
  return number;
}

void Memory::release(Block &block) {
  if (!block.storage)
    return;
  unsigned bucket = sizeClass(block);
  if (bucket < spare.size() && spare[bucket].size() < 256)
    spare[bucket].push_back(block.storage);
  else
    std::free(block.storage);
  bytesLeft += block.size;
  block.storage = nullptr;
  block.readable = block.writable = 0;
  block.isLive = false;
}

void Memory::setLive(Block &block, bool isLive) {
  if (!block.storage || block.kind == BlockKind::Constant)
    return;
  block.isLive = isLive;
  block.readable = block.writable = isLive ? block.size : 0;
  makeUnspecified(block, 0);
}

void Memory::restrict(Block &block, uint64_t size, bool isReadOnly) {
  if (block.isLive && size < block.size) {
    Block whole = block;
    block.size = block.readable = size;
    std::memmove(block.marks(0), whole.marks(0), size);
    std::memmove(block.unspecified(0), whole.unspecified(0), size);
  }
  block.writable = isReadOnly ? 0 : std::min(block.writable, size);
}

void Memory::releaseStack(uint64_t mark) {
  for (; stack.size() > mark; stack.pop_back())
    release((*this)[stack.back()]);
}

uint64_t Memory::fingerprint() const {
  uint64_t hash = blocks.size();
  for (const Block &block : blocks)
    hash = mixSeeds(hash, block.isLive ? llvm::xxh3_64bits(llvm::ArrayRef(
                                             block.storage, 2 * block.size))
                                       : 0);
  return hash;
}
