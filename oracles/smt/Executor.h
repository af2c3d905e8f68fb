// Runs a core program on symbols. A branch on the input forks the path; the
// path that is furthest behind always runs next, so paths meet and merge where
// their branches do.

#ifndef ASSAY_ORACLES_SMT_EXECUTOR_H
#define ASSAY_ORACLES_SMT_EXECUTOR_H

#include "oracles/smt/ControlFlow.h"
#include "oracles/smt/FloatFreedoms.h"
#include "oracles/smt/LoopCutter.h"

namespace assay::smt {

/// For each slot, the value that its element 0 is fixed to, if any.
using Assignment = std::vector<std::optional<int64_t>>;

class Executor {
public:
  Executor(const core::Program &program, Symbols &symbols, Budget &budget);

  Run run(const Assignment &fixed, Reading reading);

  /// Kept only if it has a value.
  std::optional<FloatFreedoms> freedoms;
  /// If set, it is told when a loop repeats.
  std::optional<LoopCutter> cutter;

private:
  /// What all calls of a function share.
  struct Prepared {
    ControlFlow flow;
    std::vector<Symbol> registers;
  };
  /// A path that waits for others to catch up.
  struct Waiting {
    /// Lower ones run first. Paths of equal rank are merged.
    uint64_t rank;
    unsigned pc;
    Guard guard;
    Memory::State memory;
    /// The live registers, or the results of the call.
    std::vector<Symbol> values;
  };
  struct LoopState {
    /// Some path has left it while another went on.
    bool dependsOnInput = false;
    unsigned repeats = 0;
    std::optional<LoopCutter::Visit> visit;
  };
  struct Frame {
    const core::Function &function;
    ControlFlow &flow;
    std::vector<Symbol> registers;
    /// The size of the caller's guard.
    size_t guardSize;
    std::vector<LoopState> loops;
    /// By falling rank.
    std::vector<Waiting> waiting;
    unsigned pc = 0;
    std::optional<std::vector<Symbol>> results;
    /// The op that is running, and the registers whose `undef` it has chosen.
    const void *origin = nullptr;
    llvm::DenseSet<core::Reg> chosen = llvm::DenseSet<core::Reg>();

    std::vector<Symbol>
    listedOperands(const core::Instruction &instruction) const;
  };

  Prepared &prepare(unsigned function);
  /// The results, unless no path returns.
  std::optional<std::vector<Symbol>> call(unsigned function,
                                          llvm::ArrayRef<Symbol> arguments);
  bool mayEnter(unsigned function);
  /// Runs one path until it stops, waits or returns.
  void advance(Frame &frame);
  void chooseOperands(Frame &frame, unsigned pc);
  void compute(Frame &frame, const core::Instruction &instruction);
  void perform(Frame &frame, const core::Instruction &instruction);
  void performCall(Frame &frame, const core::Instruction &instruction);
  void observe(const core::Instruction &instruction, const Symbol &a,
               const Symbol &b, const Symbol &c);
  Symbol readInput(unsigned slot, Term index);

  // Paths.cpp
  /// Each of these says whether the path runs on, at `frame.pc`.
  bool jump(Frame &frame, unsigned from, unsigned to);
  bool branch(Frame &frame, unsigned from, unsigned to, Term staysIf);
  bool enter(Frame &frame, uint64_t rank, unsigned pc);
  bool resume(Frame &frame);
  /// Waits, if another path comes before the next instruction or is at it.
  bool meetsOthers(Frame &frame, unsigned from);
  void finish(Frame &frame, unsigned from, std::vector<Symbol> results);
  void wait(Frame &frame, unsigned from, Waiting path);
  void waitAt(Frame &frame, unsigned from, unsigned to, Guard guard);

  const core::Program &program;
  Symbols &symbols;
  Terms &terms;
  Recorder recorder;
  std::optional<Memory> memory;
  const Assignment *fixed = nullptr;
  std::vector<std::unique_ptr<Prepared>> prepared;
  /// The functions being run, each with the size of its caller's guard.
  std::vector<std::pair<unsigned, size_t>> calls;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_EXECUTOR_H
