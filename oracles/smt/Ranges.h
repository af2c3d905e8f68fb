// What values a term can take, as far as one cheap pass over it can tell.

#ifndef ASSAY_ORACLES_SMT_RANGES_H
#define ASSAY_ORACLES_SMT_RANGES_H

#include "oracles/smt/Terms.h"

#include "llvm/IR/ConstantRange.h"

namespace assay::smt {

/// What `node` may give, if its operands lie in these ranges.
llvm::ConstantRange rangeOfOp(const Node &node, const llvm::ConstantRange &a,
                              const llvm::ConstantRange &b,
                              const llvm::ConstantRange &c);

class Ranges {
public:
  explicit Ranges(Terms &terms) : terms(terms) {}

  llvm::ConstantRange of(Term term);
  /// Whether `term` is surely a multiple of the power of two `factor`.
  bool isMultipleOf(Term term, uint64_t factor);

  /// In order, every signed value from `low` to `high` that `term` may take,
  /// or nothing if they may be more than `limit`. It has at most 64 bits.
  std::optional<std::vector<int64_t>> valuesOf(Term term, int64_t low,
                                               int64_t high, size_t limit);

private:
  /// The values of a term are `residue` modulo 2 to the power of `knownBits`.
  struct Facts {
    llvm::ConstantRange range;
    unsigned knownBits = 0;
    uint64_t residue = 0;
  };

  Facts factsOf(Term term);
  Facts known(Term term) const;
  Facts derive(const Node &node) const;
  /// Adds the values of `term` * `scale` + `shift`, if it can list them.
  bool collect(Term term, uint64_t scale, uint64_t shift, size_t &budget,
               std::vector<int64_t> &values);

  Terms &terms;
  llvm::DenseMap<uint32_t, Facts> facts;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_RANGES_H
