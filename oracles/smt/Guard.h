// The condition under which a path runs, as a list of the branches it took.
// The guards of all the paths that are under way exclude each other.

#ifndef ASSAY_ORACLES_SMT_GUARD_H
#define ASSAY_ORACLES_SMT_GUARD_H

#include "oracles/smt/Terms.h"

namespace assay::smt {

class Guard {
public:
  Term condition() const { return steps.empty() ? always : steps.back().all; }
  size_t size() const { return steps.size(); }

  void add(Terms &terms, Term branch);
  /// `test`, or a constant if the branches taken settle it.
  Term decide(Terms &terms, Term test) const;

  /// Becomes the guard of both paths. The result tells them apart, and holds on
  /// this one. It leaves out their shared past, so that merged values do not
  /// depend on where in the program they were computed.
  Term merge(Terms &terms, const Guard &other);

  /// How many of the first steps it takes to exclude `other`.
  size_t stepsToExclude(Terms &terms, const Guard &other) const;
  void truncate(size_t count) { steps.truncate(count); }

private:
  struct Step {
    Term branch;
    /// The conjunction of the branches up to here.
    Term all;
  };
  size_t sharedSteps(const Guard &other) const;
  /// Whether the two took opposite branches at `step`.
  bool partsAt(Terms &terms, const Guard &other, size_t step) const;
  Term conjunctionFrom(Terms &terms, size_t first) const;

  llvm::SmallVector<Step, 8> steps;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_GUARD_H
