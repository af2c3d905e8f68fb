// Where blame and reduction handle IR: in a worker, because MLIR's verifiers,
// folders and printers can crash on the odd programs that they make.

#ifndef ASSAY_REDUCER_SEARCH_WORKSHOP_H
#define ASSAY_REDUCER_SEARCH_WORKSHOP_H

#include "isolation/Wire.h"
#include "oracles/judge/IsolatedJudge.h"

namespace assay {

/// What a job has to hand, in the worker.
class Workbench {
public:
  explicit Workbench(Judge &judge) : judge(judge) {}

  Judge &judge;

  /// The program of `text`, which must have no separate schedule; null if it
  /// does not parse. It is valid until the next call, and must not be changed.
  mlir::ModuleOp parse(const CaseText &text);

  /// A copy of the case, to keep or to change.
  std::optional<Case> copy(const CaseText &text);

private:
  std::string parsedText;
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
};

enum class Patience {
  /// The user's limits.
  Full,
  /// Tight limits. An edit can make a pass loop or hoard memory, and waiting
  /// for that would cost more than all the rest of a reduction.
  Short,
  /// Those, and one worker for all invalid IR. The failure that is wanted may
  /// then be an illusion: a pass that is only slow, or an earlier stray write.
  Hasty,
};

class Workshop {
public:
  explicit Workshop(Judge &judge);

  /// The result of `job` in the worker, or nothing if the worker died.
  template <typename Result, typename... Arguments>
  std::optional<Result> run(Result (*job)(Workbench &, const Arguments &...),
                            const std::type_identity_t<Arguments> &...values) {
    // The worker is a fork, so a function has the same address there.
    Dispatch dispatch = [](Workbench &bench, llvm::StringRef request) {
      Address<Dispatch> self;
      Address<decltype(job)> function;
      std::tuple<Arguments...> arguments;
      return std::apply(
          [&](Arguments &...each) {
            fromWire(request, self, function, each...);
            return toWire(function.pointer(bench, each...));
          },
          arguments);
    };
    Reply reply = call(toWire(Address<Dispatch>{dispatch},
                              Address<decltype(job)>{job}, values...));
    if (reply.death)
      return std::nullopt;
    Result result;
    fromWire(reply.answer, result);
    return result;
  }

  /// Runs and judges cases under `refinement`.
  std::vector<CaseReport> judge(llvm::ArrayRef<CaseText> texts,
                                const RefinementOptions &refinement);
  CaseReport judge(const CaseText &text, const RefinementOptions &refinement,
                   Patience patience = Patience::Full);

  /// The same, but without the arguments of `refinement` if they do not fit.
  CaseReport judgeOnInput(const CaseText &text, RefinementOptions refinement);

  /// The same, with the native oracle's opinion on a miscompilation.
  CaseReport confirm(const CaseText &text, RefinementOptions refinement);

  CaseReport compare(const CaseText &source, const Source &target) {
    return isolated.compare(source, target, settings);
  }

  /// `text` as one program in custom syntax, as this process reads it, with an
  /// anchored pipeline.
  llvm::Expected<CaseText> normalize(const CaseText &text);

  JudgeOptions &options() { return settings; }
  const Runner &runner() const { return inner.runner(); }
  const Toolchain &toolchain() const { return inner.toolchain(); }

private:
  using Dispatch = std::string (*)(Workbench &, llvm::StringRef request);
  template <typename Pointer>
  struct Address {
    Pointer pointer = nullptr;
  };
  Reply call(llvm::StringRef request);

  Judge &inner;
  JudgeOptions settings;
  IsolatedJudge isolated, impatient;
  Workbench bench;
  Worker worker;
  /// The size of the requests since the worker was forked.
  size_t bytesServed = 0;
};

/// Prints a module that is known to verify.
std::string printVerified(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_WORKSHOP_H
