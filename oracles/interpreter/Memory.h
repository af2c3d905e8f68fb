// The interpreter's blocks. Each byte has bits, marks and unspecified bits.

#ifndef ASSAY_ORACLES_INTERPRETER_MEMORY_H
#define ASSAY_ORACLES_INTERPRETER_MEMORY_H

#include "oracles/ir/Program.h"
#include "oracles/ir/Value.h"

#include <array>

namespace assay::core {

/// What a run makes of unspecified bits.
enum class Reading {
  Tracked, ///< As a source: it knows which bits they are.
  Poison,  ///< As a source, where poison may stand for them.
  Garbage, ///< As a target: they are arbitrary concrete bits.
};

/// Its size is a power of two, so that finding one needs no division.
struct alignas(64) Block {
  uint8_t *bits(uint64_t offset) const { return storage + offset; }
  Marks *marks(uint64_t offset) const { return storage + size + offset; }
  uint8_t *unspecified(uint64_t offset) const {
    return storage + 2 * size + offset;
  }
  /// Whether an access with these AccessFlags takes part in race detection.
  bool isWatched(uint16_t flags) const {
    return kind != BlockKind::Constant &&
           (kind != BlockKind::Value || flags & Watched);
  }

  /// The three planes.
  uint8_t *storage = nullptr;
  uint64_t size = 0;
  /// `size` where that is allowed, and otherwise zero.
  uint64_t readable = 0, writable = 0;
  uint64_t alignment = 1;
  BlockKind kind = BlockKind::Constant;
  bool isLive = false, hasEscaped = false;
};

class Memory {
public:
  Memory() = default;
  Memory(const Memory &) = delete;
  ~Memory();

  /// Leaves only the globals of `program`, all writable.
  void reset(const Program &program, Reading reading, uint64_t seed,
             uint64_t byteLimit);
  void protectConstants();

  /// The null block for a number that names none.
  Block &operator[](uint64_t number) {
    uint32_t index = static_cast<uint32_t>(number) + globalCount;
    return blocks[index < blocks.size() ? index : globalCount];
  }

  /// Zero if the limit on memory does not allow it.
  int32_t allocate(BlockKind kind, uint64_t size, uint64_t alignment);
  void release(Block &block);
  void setLive(Block &block, bool isLive);
  void restrict(Block &block, uint64_t size, bool isReadOnly);

  uint64_t stackMark() const { return stack.size(); }
  void releaseStack(uint64_t mark);

  /// Equal for equal contents.
  uint64_t fingerprint() const;

  /// More arbitrary bits for a target.
  uint64_t garbage();

private:
  bool provide(Block &block);
  void makeUnspecified(Block &block, uint64_t from);

  std::vector<Block> blocks;
  std::vector<int32_t> stack;
  uint32_t globalCount = 0;
  uint64_t bytesLeft = 0, garbageState = 0;
  Reading reading = Reading::Tracked;
  /// Storage of up to 2^i bytes that is free for reuse.
  std::array<std::vector<uint8_t *>, 15> spare;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_MEMORY_H
