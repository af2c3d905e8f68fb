// What a structured body says of its loops: what each carries, and its bounds
// and subscripts as sums. It is worked out on request, so that translation pays
// nothing for it.

#ifndef ASSAY_ORACLES_IR_BODYANALYSIS_H
#define ASSAY_ORACLES_IR_BODYANALYSIS_H

#include "oracles/ir/Program.h"

#include <optional>

namespace assay::core {

/// A sum of terms `coefficient * factor * stride`, modulo 2 to the width of the
/// value. Register 0 stands for 1. The terms of one stride are the subscript of
/// a dimension whose stride is known only at run time.
///
/// A factor is a loop's index, or anything that is not linear, such as a size,
/// a minimum, a quotient or a loaded value. `definitionOf` says which.
struct AffineSum {
  struct Term {
    Reg stride, factor;
    int64_t coefficient;
  };
  /// By stride, then by factor. No coefficient is zero.
  llvm::SmallVector<Term, 2> terms;

  std::optional<int64_t> constant() const;
};

/// A register that a loop assigns, and that had a value before it.
struct Carried {
  Reg reg;
  /// The associative op that folds a value into it, if the loop does nothing
  /// else with it. The op's flags say whether floats may be regrouped.
  std::optional<Op> reduction;
};

/// Each Statement that it is given is one of the function's, which is valid.
class BodyAnalysis {
public:
  explicit BodyAnalysis(const Function &function);

  /// Null unless exactly one statement assigns `reg`.
  const Statement *definitionOf(Reg reg) const;
  /// What `user` finds in `reg`, in terms of what registers hold there.
  AffineSum sumOf(Reg reg, const Statement &user) const;
  /// What lies between a Loop or an If and its End.
  llvm::ArrayRef<Statement> inside(const Statement &opener) const;
  llvm::SmallVector<Carried> carriedBy(const Statement &loop) const;

private:
  static constexpr unsigned nowhere = ~0U;
  struct Register {
    /// The positions of the statements that assign it.
    llvm::SmallVector<unsigned, 1> assignments;
    bool isParameter = false, dependsOnIndex = false;
    std::optional<AffineSum> sum;
    /// From here on, a register in `sum` may have changed.
    unsigned expiry = nowhere;
  };

  unsigned positionOf(const Statement &statement) const {
    return &statement - function.body.data();
  }
  AffineSum productOf(Reg a, Reg b, const Statement &user) const;
  std::optional<AffineSum> expand(const Statement &statement) const;
  unsigned nextChange(Reg reg, unsigned position) const;

  const Function &function;
  std::vector<Register> registers;
  /// For each statement: the Loop or If around it, and its own End.
  std::vector<unsigned> parents, ends;
  std::vector<unsigned> places;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_BODYANALYSIS_H
