// The blocks of a symbolic run, and the instructions on them. Blocks are
// numbered in the order in which any path makes them. An access whose block or
// offset is no constant chooses among all the places that it may reach.

#ifndef ASSAY_ORACLES_SMT_MEMORY_H
#define ASSAY_ORACLES_SMT_MEMORY_H

#include "oracles/ir/RaceDetector.h"
#include "oracles/smt/Run.h"

namespace assay::smt {

struct Pointer {
  Symbol block, offset;
};

class Memory {
public:
  struct Block {
    Term size;
    /// The most that `size` can be.
    uint64_t maxSize = 0;
    /// Zero where there is no block.
    uint64_t alignment = 0;
    core::BlockKind kind = core::BlockKind::Constant;
    /// A block that is kept, but not live, can come to life again.
    Term isKept, isLive;
    Contents contents;
    Term isReadOnly, hasEscaped;
    /// Its Alloc or its Global.
    const void *site = nullptr;

    bool operator==(const Block &) const = default;
  };
  /// The part that each path has for itself.
  struct State {
    SharedArray<Block, 3> blocks;
    unsigned parallelDepth = 0;
  };

  Memory(const core::Program &program, Recorder &recorder);

  State state;
  bool protectsConstants = false;
  /// Some blocks are missing from the run, so a block must be one of a few.
  bool lacksBlocks = false;
  /// The StackMark at the start of the running call.
  int64_t frameMark = 0;

  /// `into` becomes `other` unless `condition` holds.
  void merge(State &into, Term condition, const State &other);
  void resume(State waiting);

  Symbol allocate(const core::Instruction &instruction, const Symbol &size);
  void free(const Symbol &block);
  void discard(const Symbol &block);
  void setLive(const Symbol &block, bool isLive);
  void fillWithInput(const Symbol &block, unsigned slot, bool mayBePoison);
  /// SizeOf, KindOf and HasEscaped.
  Symbol inspect(const core::Instruction &instruction, const Symbol &block);
  /// No other path may have the block.
  void restrict(const Symbol &block, Term size, Term isReadOnly);
  void escape(const Symbol &block);
  /// How far `state.blocks` is in use.
  int64_t blockCount() const { return globalCount + nextBlock; }
  int64_t stackMark() const { return nextBlock; }
  void releaseStack(Term mark);
  /// Address, AddressBlock and AddressOffset.
  Symbol convertAddress(Op op, const Symbol &a, const Symbol &b);
  Symbol isAligned(const Pointer &pointer, uint64_t alignment);
  /// ParallelBegin, IterationBegin and ParallelEnd.
  void markParallel(Op op);

  // Accesses.cpp
  Symbol load(const core::Instruction &instruction, const Pointer &from);
  void store(const core::Instruction &instruction, const Pointer &to,
             Symbol value);
  void copy(const Pointer &to, const Pointer &from, const Symbol &size);
  void fill(const Pointer &to, const Symbol &size, const Symbol &byte);
  /// Completes `observation`, which has its width, with `count` elements.
  void observe(const Pointer &first, const Symbol &count,
               Observation &observation);

private:
  /// A block, or an offset in one, that is meant if `when` holds.
  struct Choice {
    int64_t value;
    Term when;
  };
  using Choices = llvm::SmallVector<Choice, 2>;
  struct Access {
    Term size;
    uint64_t alignment = 1;
    bool isWrite = false;
    uint16_t flags = 0;
  };

  const Block &blockAt(int64_t number) const {
    return state.blocks[number + globalCount];
  }
  Block &editBlock(int64_t number) {
    return state.blocks.edit(number + globalCount);
  }
  uint64_t skewOf(const Block &block) const {
    return core::skewOf(roundsAddresses, block.kind, block.alignment);
  }
  /// Of whichever block `number` names.
  Term skewOf(Term number);
  Term isAligned(const Block &block, Term offset, uint64_t alignment);
  /// The blocks that `number` may name.
  Choices blocksOf(Term number);
  void release(int64_t number, Term when);
  void mergeContents(Block &into, Term condition, const Contents &other);
  /// Applies `change` to the contents of a block, if `when` holds.
  void changeIf(int64_t number, Term when,
                llvm::function_ref<void(Contents &)> change);

  // Accesses.cpp
  /// Records when the access is undefined. Returns the blocks that it may
  /// reach.
  Choices check(const Pointer &pointer, const Access &access);
  void watch(const Choice &block, Term offset, const Access &access);
  /// The values of `term` from `low` to `high`. Fails the run if they are many.
  Choices valuesOf(Term term, int64_t low, int64_t high);
  Symbol read(const Block &block, Term offset, uint64_t size);
  Symbol read(llvm::ArrayRef<Choice> blocks, Term offset, uint64_t size);
  /// Visits stretches that make up the first `size` bytes, `limit` at most.
  void forEachStretch(
      Term size, int64_t limit, Term when,
      llvm::function_ref<void(uint64_t first, uint64_t count, Term)> visit);

  Recorder &recorder;
  Symbols &symbols;
  Terms &terms;
  int64_t globalCount, nextBlock = 1;
  bool roundsAddresses;
  /// The Stack blocks that some path may still have.
  std::vector<int64_t> stack;

  /// It sees the accesses of all paths, so it finds every race that may happen.
  core::RaceDetector races;
  unsigned parallelDepth = 0;
  /// The guard of the outermost parallel loop, as long as all the accesses in
  /// it were sure to happen.
  std::optional<Term> raceGuard;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_MEMORY_H
