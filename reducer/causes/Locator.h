// Finds the place in the code of a pass at which a reduced case goes wrong.

#ifndef ASSAY_REDUCER_CAUSES_LOCATOR_H
#define ASSAY_REDUCER_CAUSES_LOCATOR_H

#include "passes/code/CodeNames.h"
#include "passes/code/ToolCode.h"
#include "reducer/search/Failure.h"
#include "reducer/search/Sandbox.h"
#include "reports/records/Footprint.h"

namespace assay {

struct Evidence;

struct Culprit {
  CodeName name;
  CodeAddress address = 0;
  /// From the start of its function.
  uint64_t offset = 0;
  Footprint footprint;

  /// As Finding::culprit.
  std::string describe() const;
  /// Such as "foldSum+0x1a". It tells apart the faults of one function.
  std::string place() const;
};

class Locator {
public:
  explicit Locator(Sandbox &sandbox) : sandbox(sandbox) {}

  /// `misses` are similar cases that do not fail. The result depends on them
  /// and on `ordinary` alone. Nothing if the code of the passes cannot be seen.
  std::optional<Culprit> locate(const Failure &reduced,
                                llvm::ArrayRef<CaseText> misses);

  /// Which of `blocks` the passes reach on `text`. Both lists are ascending.
  std::vector<CodeAddress> reached(const CaseText &text,
                                   const std::vector<CodeAddress> &blocks);

  /// The functions of pass logic that run on `text`, ascending.
  std::vector<CodeAddress> logicRun(const CaseText &text);

  /// Numbered cases such as a campaign draws, of which most pass. They clear
  /// the code that a pass runs for all sorts of input.
  struct Ordinary {
    /// It must be set before the first case is located, and runs in a worker.
    /// It may give no program.
    std::function<Case(const Case &reduced, unsigned kind, uint64_t number)>
        generate;
    unsigned kind = 0;
  } ordinary;

private:
  /// `FailsOtherwise` has the same verdict, with another symptom.
  enum class Outcome { Fails, FailsOtherwise, Passes, Other };
  /// A case; or its mutant of that number; or without text, that ordinary case.
  struct Variant {
    CaseText text;
    uint64_t number = 0;
  };

  /// The first call looks at the files, which takes a moment.
  bool seesCode();
  const PassCode &code() const { return PassCode::of(sandbox.toolchain()); }
  PassRun::Status traceHere(Runner &runner, const Case &testCase,
                            llvm::ArrayRef<CodeAddress> blocks,
                            llvm::ArrayRef<CodeAddress> withRoom = {});
  /// No `blocks` means the start of each function.
  Reply<bool> trace(const CaseText &text,
                    const std::vector<CodeAddress> &blocks);
  Outcome traceVariant(const Failure &reduced, const Variant &variant,
                       const Evidence &evidence, bool tracesFailure);
  void sample(const Failure &reduced, llvm::ArrayRef<CaseText> misses,
              Evidence &evidence);
  Culprit culpritAt(CodeAddress address, const Failure &failure);
  std::optional<Culprit> locateCrash(const Failure &reduced);
  std::optional<CodeAddress> firstPassLogic(llvm::ArrayRef<uintptr_t> frames);
  std::optional<CodeAddress> commonestCaller(const CaseText &text,
                                             std::vector<CodeAddress> blocks);

  Sandbox &sandbox;
  SharedMemory<Trace> log;
  std::optional<CodeNames> names;
  std::unique_ptr<ToolCode> tool;
};

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_LOCATOR_H
