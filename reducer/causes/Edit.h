// What the passes did to a reduced case. It stands for the place at fault where
// their code cannot be seen.

#ifndef ASSAY_REDUCER_CAUSES_EDIT_H
#define ASSAY_REDUCER_CAUSES_EDIT_H

#include "reducer/search/Sandbox.h"

namespace assay {

struct Edit {
  /// The kinds of op that became fewer and more, without constants. If there
  /// are none, `changed` has the kinds that have other operands or attributes.
  std::vector<std::string> removed, added, changed;

  /// Such as "replaces arith.subi by arith.addi", with at most `most` names in
  /// a list.
  std::string describe(size_t most = SIZE_MAX) const;
};

/// A job for a Sandbox. If `output` does not parse, each op counts as changed.
Edit editOf(WorkerState &state, const CaseText &text,
            const std::string &output);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_EDIT_H
