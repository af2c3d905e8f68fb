// What merging paths needs to know about a core function: its loops, and the
// registers that are live where paths wait.

#ifndef ASSAY_ORACLES_SMT_CONTROLFLOW_H
#define ASSAY_ORACLES_SMT_CONTROLFLOW_H

#include "oracles/ir/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::smt {

class ControlFlow {
public:
  static constexpr unsigned noLoop = ~0U;

  /// The instructions from the target of backward jumps to the last such jump.
  /// Loops that would overlap are lengthened until they nest.
  struct Loop {
    unsigned head, last;
    unsigned parent = noLoop;
    /// Some jump or return leaves it.
    bool hasExit = false;
  };

  explicit ControlFlow(const core::Function &function);

  /// In the order of their heads.
  std::vector<Loop> loops;
  /// For each instruction, the innermost loop around it.
  std::vector<unsigned> loopAround;

  /// The registers that may be read from `pc` on before they are assigned. `pc`
  /// is the target of a jump, or follows one.
  llvm::ArrayRef<core::Reg> liveAt(unsigned pc);

private:
  void findLoops();
  void findLiveRegisters();

  const core::Function &function;
  llvm::DenseMap<unsigned, std::vector<core::Reg>> live;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_CONTROLFLOW_H
