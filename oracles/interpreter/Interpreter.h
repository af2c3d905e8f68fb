// Runs a core program on one concrete input.

#ifndef ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
#define ASSAY_ORACLES_INTERPRETER_INTERPRETER_H

#include "oracles/interpreter/FastPath.h"
#include "oracles/ir/Input.h"

namespace assay::core {

struct RunOptions {
  Reading reading = Reading::Tracked;
  /// Of a source: keep an enclosure for each value with the mark Loose.
  bool encloses = false;
  /// At the step limit, run on for as long again to see if the state repeats.
  bool detectsRepetition = false;
  uint64_t stepLimit = 1'000'000;
  uint64_t byteLimit = 1 << 24;
  /// An overflow makes the input say nothing, and is not undefined.
  bool excusesOverflow = true;
  /// If not 0, parallel loops run in another order, and a target's float ops
  /// use their stated freedoms. Each of 1 to `variants` does so in its own way.
  unsigned variant = 0;
  static constexpr unsigned variants = 3;
};

/// How a run ended.
struct Outcome {
  enum Kind {
    /// Or halted, which `reason` then says.
    Returned,
    Undefined,
    /// The input says nothing, though the behaviour is defined.
    Excluded,
    OutOfSteps,
    /// Its state repeats.
    Endless,
    /// It met a limit on memory or depth, or GiveUpIf.
    GaveUp,
  };
  Kind kind = Returned;
  const char *reason = "";
  /// The instruction that ended the run, and its origin.
  const Instruction *instruction = nullptr;
  const void *origin = nullptr;
  /// The undefined behaviour was a use of poison.
  bool usedPoison = false;
  /// It was an access to a dead block, or a second free.
  bool usedDeadBlock = false;
  bool hasHalted() const { return kind == Returned && instruction; }
  /// Of an Endless run: it observes nothing more.
  bool isSilent = false;
  /// It has run an op that has no meaning here.
  bool usedOpaque = false;
  /// Of an Endless run: the origin of the instruction in each running call.
  std::vector<const void *> stack;
  /// The two sides of a failed comparison of sizes or indices.
  std::optional<std::pair<int64_t, int64_t>> operands;
  uint64_t steps = 0;
  /// Another order of some parallel loop might give another run.
  bool showsOrder = false;
  /// What enclosures and variants have cost beyond that.
  uint64_t extraSteps = 0;
  /// The marks of all the conditions and addresses used.
  Marks control = 0;
};

/// Keeps its buffers from run to run.
class Interpreter {
public:
  static constexpr unsigned maxCallDepth = 10'000;

  Outcome run(const Program &program, llvm::ArrayRef<InputSlot> slots,
              const Input &input, const RunOptions &options);

  /// Of the last run.
  const Trace &trace() const { return observed; }
  /// For each slot, one more than the highest element that the last run read.
  llvm::ArrayRef<uint64_t> elementsRead() const { return readCounts; }

private:
  static constexpr Marks boxed = Register::boxed;
  struct Frame {
    const Function *function;
    /// Where its registers start.
    size_t base;
    /// The instruction to run when it is next on top.
    size_t next;
    uint64_t stackMark;

    bool operator==(const Frame &) const = default;
  };

  // Each function that returns bool returns false once the run is over.
  bool runFunction(unsigned index);
  bool runFrame();
  bool step(const Instruction &instruction);
  bool enter(const Function &function, llvm::ArrayRef<Reg> arguments);
  void leave(llvm::ArrayRef<Reg> results);
  bool stepMemory(const Instruction &instruction);
  bool checkSteps();
  bool checkRepetition();

  Value read(Reg reg) const;
  void write(Reg reg, Value value);
  /// Writes the result of a pure instruction.
  void writeResult(const Instruction &instruction, Value result);
  void move(size_t to, size_t from);
  Value freshUnspecified(unsigned width);
  /// A condition, block, offset or size.
  bool readControl(Reg reg, uint64_t &bits);
  bool stop(Outcome::Kind kind, const char *reason);

  bool require(const Instruction &instruction);
  Block *access(Reg blockReg, Reg offsetReg, uint64_t size, uint64_t alignment,
                bool isWrite, uint16_t flags, uint64_t &offset);
  bool load(const Instruction &instruction);
  bool store(const Instruction &instruction);
  bool copy(const Reg *operands);
  bool fill(const Reg *operands);
  bool allocate(const Instruction &instruction);
  bool free(const Instruction &instruction);
  void inputBlock(Block &block, const Instruction &instruction);
  Value inspect(const Instruction &instruction);
  bool observeBlock(const Instruction &instruction);
  uint64_t skewOf(const Block &block) const;
  bool isAligned(const Block &block, uint64_t offset, uint64_t alignment) const;
  bool convertAddress(const Instruction &instruction);

  const Program *program = nullptr;
  llvm::ArrayRef<InputSlot> slots;
  const Input *input = nullptr;
  RunOptions options;
  Outcome outcome;

  std::vector<Register> registers;
  /// The values of the boxed registers.
  std::vector<Value> boxes;
  std::vector<Frame> frames;
  Memory memory;
  RaceDetector races;
  std::optional<FloatTracker> floats;
  Trace observed;
  std::vector<uint64_t> readCounts;

  /// A state that the run had beyond its step limit.
  struct Snapshot {
    std::vector<Register> registers;
    std::vector<Value> boxes;
    std::vector<Frame> frames;
    uint64_t memory, steps, entries;
  };
  std::optional<Snapshot> snapshot;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
