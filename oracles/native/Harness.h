// A function as machine code in this process, joined to the core code that
// gives it inputs and observes it. Anything here may end the process.

#ifndef ASSAY_ORACLES_NATIVE_HARNESS_H
#define ASSAY_ORACLES_NATIVE_HARNESS_H

#include "oracles/native/HostMachine.h"
#include "oracles/native/Jit.h"
#include "oracles/refinement/SecondOpinion.h"

#include <csetjmp>

namespace assay {

class Harness : JitHost {
public:
  /// `lowered` is the module of `function` in the `llvm` dialect. The interface
  /// of `function` may get more slots.
  static llvm::Expected<std::unique_ptr<Harness>>
  build(mlir::OwningOpRef<mlir::ModuleOp> lowered,
        const TranslatedFunction &function, bool optimizes);

  HostMachine &machine() { return *host; }
  llvm::ArrayRef<core::Label> labels() const { return shell->program.labels; }

  /// A float op of the last call rounded, or met a value that is not finite.
  bool hasRounded = false;

private:
  /// A function on the border between the core code and the machine code.
  struct Border {
    unsigned function;
    llvm::SmallVector<Part> arguments, results;
  };

  llvm::Error translateShell(const JitRequest &request,
                             const TranslatedFunction &function);
  Border borderOf(mlir::Operation *function, unsigned index);
  void toWords(llvm::ArrayRef<Part> parts, llvm::ArrayRef<llvm::APInt> values,
               uint64_t *words);
  HostMachine::Values fromWords(llvm::ArrayRef<Part> parts,
                                const uint64_t *words);
  bool callEntry(llvm::ArrayRef<llvm::APInt> arguments,
                 HostMachine::Values &results);
  bool serve(const Border &callback, const uint64_t *arguments,
             uint64_t *results);
  void callBack(uint64_t index, const uint64_t *arguments,
                uint64_t *results) override;
  void noteStackSlot(uint64_t address, uint64_t size) override {
    host->noteStackSlot(address, size);
  }

  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<SymbolIndex> symbols;
  /// Has translated `module` without the bodies that run natively.
  std::optional<ModuleTranslator> shell;
  JitCode code;
  Border entry;
  std::vector<Border> callbacks;
  std::optional<HostMachine> host;
  /// Where a callback goes when the run is over.
  std::jmp_buf escape;
};

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_HARNESS_H
