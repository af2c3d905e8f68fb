// Runs two core programs on symbols, and asks Z3 whether one refines the other.

#ifndef ASSAY_ORACLES_SMT_PROVER_H
#define ASSAY_ORACLES_SMT_PROVER_H

#include "oracles/ir/Input.h"
#include "oracles/ir/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>

namespace assay::core {
class Trace;
} // namespace assay::core

namespace assay::smt {

class Solver;

struct Question {
  const core::Program &source, &target;
  llvm::ArrayRef<core::InputSlot> slots;
  /// Inputs on which the interpreter found the source defined and the target
  /// right. They show which sizes are worth a proof.
  llvm::ArrayRef<core::Input> definedInputs;
  /// Interprets both programs, and says whether the input is a counterexample.
  llvm::function_ref<bool(const core::Input &)> replay;
  /// Spend seconds rather than milliseconds.
  bool thorough = true;
  /// The user lets every float sum and product be regrouped.
  bool allowsReassociation = false;
  /// The pass replaces ops by approximations.
  bool approximates = false;
  /// Reports an input on which no choice of the source gives what the target
  /// may. That is `trace`, or undefined behaviour if it is null.
  llvm::function_ref<void(const core::Input &, const core::Trace *trace)>
      refute;
  /// For each slot that is a quirk, its value, unless it stays symbolic.
  std::vector<std::optional<int64_t>> quirks;
  /// If not, a source that is never defined is refined by all.
  bool needsWitness = true;
  /// It may take this fraction of the usual work.
  unsigned shares = 1;
};

constexpr const char *excusedOverflow =
    "the target may overflow where an index of the input is beyond 2^31";

constexpr const char *openValues =
    "what is poison or unspecified in the source is not compared";
constexpr const char *regroupedFloats =
    "float sums and products that allow reassociation are regrouped, ignoring "
    "the sign of zero";
constexpr const char *plainestLayouts = "the plainest layouts";

struct Answer {
  enum Kind {
    Proved,
    Bounded,
    /// `replay` has confirmed a counterexample.
    Refuted,
    Unknown,
  };
  Kind kind = Unknown;
  /// The loop, size and layout bounds of Bounded; the cause of Unknown.
  std::string detail;
  std::vector<std::string> assumptions;
  /// A size, a scalar or a trip count is among the bounds.
  bool boundsSizes = false;
};

/// Answers do not depend on the machine's load. Quick questions share a Z3
/// context, so earlier ones can decide whether a hard one is Unknown; a
/// thorough question starts afresh.
class Prover {
public:
  Prover();
  ~Prover();

  /// Proved and Bounded imply a defined, terminating input within the bounds.
  Answer prove(const Question &question);

  /// The part of `prove` that covers all trip counts of loops which the
  /// programs run in step. It needs one of `definedInputs`, and never refutes.
  std::optional<Answer> proveByInduction(const Question &question);

  /// Looks for an input on which `source` ends without undefined behaviour.
  std::optional<core::Input>
  findDefinedInput(const core::Program &source,
                   llvm::ArrayRef<core::InputSlot> slots, bool thorough);

  /// How many queries have reached Z3 so far.
  unsigned solverCalls() const;

private:
  std::unique_ptr<Solver> solver;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_PROVER_H
