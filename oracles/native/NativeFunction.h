// Runs one function natively, in a worker. It is lowered and compiled once for
// all inputs. No crash or hang of a lowering, of LLVM or of the code itself can
// end the caller.

#ifndef ASSAY_ORACLES_NATIVE_NATIVEFUNCTION_H
#define ASSAY_ORACLES_NATIVE_NATIVEFUNCTION_H

#include "isolation/Worker.h"
#include "oracles/interpreter/Trace.h"
#include "oracles/refinement/SecondOpinion.h"

namespace assay {

class Harness;

struct NativeRun {
  enum Kind {
    Returned,
    /// The function cannot be lowered or compiled.
    Unavailable,
    /// It met a limit on memory, stack or output, which says nothing of it.
    GaveUp,
    /// A signal, an abort or a bad `free`.
    Crashed,
    TimedOut,
  };
  Kind kind = Unavailable;
  /// Why it did not return.
  std::string reason;

  /// Has nothing but the labels of `trace`.
  core::Program program;
  core::Trace trace;
  /// A float op rounded, or met a value that is not finite.
  bool hasRounded = false;
  /// The lowering may have changed how floats round.
  bool isApproximate = false;
  /// Whether each slot of the interface was read.
  std::vector<uint8_t> slotsRead;

  /// A native value has no marks of its own, so all share `marks`.
  core::Observed observed(core::Marks marks = 0) const {
    return {program, trace, marks};
  }
};

class NativeFunction {
public:
  /// One run may take Limits::passSeconds. What `function` refers to must stay
  /// as it is, and its interface must have all the slots of later inputs.
  NativeFunction(const TranslatedFunction &function, Limits limits,
                 bool optimizes = false);
  ~NativeFunction();

  NativeRun run(const core::Input &input);

  const TranslatedFunction translated;
  const Limits limits;
  /// For large programs. Optimised code shows less of undefined behaviour.
  const bool optimizes;

private:
  struct Answer;

  llvm::Error compile();
  Answer serve(const core::Input &input);

  Worker worker;
  /// Once it is known, why the function is Unavailable.
  std::string obstacle;
  /// In the worker.
  std::unique_ptr<Harness> harness;
  bool isApproximate = false;
};

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_NATIVEFUNCTION_H
