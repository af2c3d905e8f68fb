// Rewrites terms so that sums, products and the like have their operands in
// one order. A partial sum is not rewritten unless something else uses it, so
// the time is linear in the length of a sum.

#ifndef ASSAY_ORACLES_SMT_REGROUP_H
#define ASSAY_ORACLES_SMT_REGROUP_H

#include "oracles/smt/Terms.h"

namespace assay::smt {

class Regrouper {
public:
  /// `isLoose` says whether a float sum or product may be regrouped. A
  /// regrouped one never becomes the same term as one that is not. After
  /// visiting `budget` nodes, terms stay as they are.
  Regrouper(Terms &terms, llvm::function_ref<bool(Term)> isLoose, size_t budget)
      : terms(terms), isLoose(isLoose), budget(budget) {}

  Term operator()(Term root);

  /// Whether a float op was regrouped. The results then are fit for comparing
  /// with each other, but no longer have the value of the original.
  bool changedFloats = false;
  /// Lets `x + 0` and `x * 1` become `x`. That is only for where no use of `x`
  /// is strict.
  bool dropsNeutralFloats = false;

private:
  /// An operand of a group, and how often it occurs there.
  struct Part {
    Term term;
    llvm::APInt count;
  };
  using Parts = llvm::SmallVector<Part, 4>;

  /// The op of the group that `term` heads, or Op::Move if it heads none.
  Op groupOf(Term term) const;
  /// Adds the operands of a member of a group, which occurs `count` times.
  void open(Term member, const llvm::APInt &count, Parts &parts) const;
  /// Empty if `head` is better left ungrouped.
  Parts flatten(Term head);
  Term rebuild(const Node &head, Parts parts);
  Term rebuildSum(unsigned width, const Parts &parts);
  /// Combines constants where that is exact.
  void foldFloatConstants(const Node &head, Parts &parts);
  Term resultOf(Term term) const;
  bool isDone(Term term) const;

  Terms &terms;
  llvm::function_ref<bool(Term)> isLoose;
  size_t budget;
  llvm::DenseMap<uint32_t, Term> results;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_REGROUP_H
