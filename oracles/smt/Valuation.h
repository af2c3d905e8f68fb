// The values of terms on one concrete input.

#ifndef ASSAY_ORACLES_SMT_VALUATION_H
#define ASSAY_ORACLES_SMT_VALUATION_H

#include "oracles/smt/Terms.h"

namespace assay::smt {

/// Free values are zero.
llvm::APInt valueOn(Terms &terms, Term term, const core::Input &input);

inline bool holdsOn(Terms &terms, Term condition, const core::Input &input) {
  return valueOn(terms, condition, input).isOne();
}

/// Each of `roots`, with what `replace` gives for an Input or an Unspecified
/// node. Only the nodes for which `mayChange` holds are entered.
llvm::SmallVector<Term>
substitute(Terms &terms, llvm::ArrayRef<Term> roots,
           llvm::function_ref<std::optional<Term>(Term, const Node &)> replace,
           llvm::function_ref<bool(Term)> mayChange = nullptr);

/// In order, the slots whose elements `roots` depend on.
llvm::SmallVector<unsigned> slotsOf(Terms &terms, llvm::ArrayRef<Term> roots);

/// Of those, the scalars whose values can be tried one by one.
llvm::SmallVector<unsigned> enumerableSlotsOf(Terms &terms,
                                              llvm::ArrayRef<Term> roots);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_VALUATION_H
