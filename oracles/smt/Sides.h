// The terms that a source and a target put into a comparison. What both have
// computed alike cannot be the cause of a difference.

#ifndef ASSAY_ORACLES_SMT_SIDES_H
#define ASSAY_ORACLES_SMT_SIDES_H

#include "oracles/smt/Terms.h"

namespace assay::smt {

struct Sides {
  std::vector<Term> source, target;

  /// In order, the nodes that both sides depend on.
  std::vector<Term> shared(Terms &terms) const {
    std::vector<Term> own = terms.cone(source), theirs = terms.cone(target),
                      all;
    std::set_intersection(own.begin(), own.end(), theirs.begin(), theirs.end(),
                          std::back_inserter(all));
    return all;
  }

  /// Each node rewritten. Those that become constants are left out.
  Sides rewritten(llvm::function_ref<Term(Term)> rewrite) const {
    Sides result;
    for (auto side : {&Sides::source, &Sides::target})
      for (Term term : this->*side)
        if (Term next = term.isNode() ? rewrite(term) : term; next.isNode())
          (result.*side).push_back(next);
    return result;
  }
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_SIDES_H
