// Compares native execution with the interpreter, on inputs for which the
// interpreter finds the program defined.

#ifndef ASSAY_ORACLES_NATIVE_AUDIT_H
#define ASSAY_ORACLES_NATIVE_AUDIT_H

#include "oracles/interpreter/Interpreter.h"
#include "oracles/native/NativeFunction.h"

namespace assay {

/// Interprets a function as a source is.
core::Outcome interpretAsSource(core::Interpreter &interpreter,
                                const ModuleTranslator &translator,
                                const core::Input &input, uint64_t stepLimit,
                                bool encloses = false);

/// Such as "result 0: 7 vs 9".
std::string describeDifference(const core::Observed &expected,
                               const core::Observed &actual,
                               const core::Mismatch &mismatch);

struct NativeComparison {
  enum Kind { Same, Differs, NotCompared };
  Kind kind;
  /// Such as "result 0: 7 vs 9", the native value last; or why nothing is said.
  std::string detail;
};

/// Whether `actual` refines what interpretAsSource() has observed.
NativeComparison compareWithNative(const core::Observed &expected,
                                   const NativeRun &actual);

/// Runs `function` in both ways on `input`. The status is that of an audit.
NativeOpinion auditInput(NativeFunction &function, const core::Input &input,
                         uint64_t stepLimit);

/// A native run is no evidence against a miscompilation by `pipeline`, if one
/// of its passes is the lowering step that changes the outcome.
void discountAccusedPasses(NativeOpinion &opinion, llvm::StringRef pipeline);

/// Up to `count` inputs on which the program of `translator` is defined.
/// `propose`, if given, makes the inputs that are tried and repaired.
std::vector<core::Input>
findDefinedInputs(const ModuleTranslator &translator, unsigned count,
                  uint64_t seed,
                  llvm::function_ref<core::Input()> propose = {});

/// The same as auditInput(), on a few inputs that `seed` picks.
NativeOpinion auditFunction(const TranslatedFunction &function, uint64_t seed,
                            Limits limits);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_AUDIT_H
