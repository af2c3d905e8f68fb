// Runs the core code that surrounds a native function, on the host's own
// memory: the code that makes its arguments and observes its results, and that
// of the external functions which it calls. So a native run has the same inputs
// and the same kind of trace as an interpreted one. Nothing is checked or
// marked.

#ifndef ASSAY_ORACLES_NATIVE_HOSTMACHINE_H
#define ASSAY_ORACLES_NATIVE_HOSTMACHINE_H

#include "oracles/ir/Input.h"
#include "oracles/ir/Program.h"

#include <functional>
#include <map>

namespace assay {

/// A core::Trace without marks, in a form that can leave a worker.
struct RawTrace {
  struct Entry {
    unsigned label;
    core::Format format;
    unsigned width;
    uint64_t count;
  };
  std::vector<Entry> entries;
  /// The elements of all entries, core::elementBytes apart.
  std::string bytes;
};

class HostMachine {
public:
  using Values = llvm::SmallVector<llvm::APInt, 8>;
  /// Stands in for one function of the program. False if the run has stopped.
  using NativeCall = std::function<bool(llvm::ArrayRef<llvm::APInt> arguments,
                                        Values &results)>;

  HostMachine(const core::Program &program,
              llvm::ArrayRef<core::InputSlot> slots, unsigned nativeFunction,
              NativeCall nativeCall);
  HostMachine(const HostMachine &) = delete;
  ~HostMachine() { releaseAll(); }

  /// Places the global `block` in the memory of the native code.
  void bindGlobal(int32_t block, void *address);

  /// Runs the whole program, from fresh globals. False if it stopped early.
  bool run(const core::Input &input);

  /// For the native code: calls a function of the program.
  bool call(unsigned function, llvm::ArrayRef<llvm::APInt> arguments,
            Values &results);

  /// Tells of stack memory of the native code, whose size is then known.
  void noteStackSlot(uint64_t address, uint64_t size);

  uint64_t addressOf(const llvm::APInt &block, const llvm::APInt &offset);
  /// Appends a block and an offset.
  void appendPointer(uint64_t address, Values &values) const;

  // Of the last run.
  RawTrace trace;
  /// Whether each slot was read.
  std::vector<uint8_t> slotsRead;
  const char *stopReason = "";
  /// It stopped at undefined behaviour, and not at a limit.
  bool metUndefined = false;

private:
  struct Block {
    uint64_t address = 0, size = 0;
    core::BlockKind kind = core::BlockKind::Constant;
    bool isLive = false;
    /// What malloc gave, if the block is the machine's own.
    void *storage = nullptr;
  };
  /// The block, at address zero, of all memory that the machine does not know.
  static constexpr int32_t elsewhere = INT32_MAX;

  Block &blockAt(const llvm::APInt &number);
  bool provide(Block &block, uint64_t alignment);
  void release(Block &block);
  void releaseAll();
  bool stop(const char *reason, bool isUndefined);
  bool stepMemory(const core::Instruction &instruction,
                  const core::Function &function,
                  llvm::MutableArrayRef<llvm::APInt> registers);
  bool observe(const core::Instruction &instruction, const void *data,
               uint64_t count);

  const core::Program &program;
  llvm::ArrayRef<core::InputSlot> slots;
  unsigned nativeFunction;
  NativeCall nativeCall;
  const core::Input *input = nullptr;

  /// Each global as the native code has it at the start, if it is bound.
  struct BoundGlobal {
    void *address = nullptr;
    std::string contents;
  };
  std::vector<BoundGlobal> bound;
  /// The globals, from the last to the first, the null block, and the rest.
  std::vector<Block> blocks;
  Block unknown;
  bool hasHalted = false;
  std::map<uint64_t, int32_t> byAddress;
  uint64_t bytesInUse = 0;
  /// The storage of released blocks, which is kept until the next run.
  std::vector<void *> retired;
  uint64_t retiredBytes = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_HOSTMACHINE_H
