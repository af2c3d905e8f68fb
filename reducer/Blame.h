// Finds the pass, and the rewrite pattern in it, that a failure comes from.

#ifndef ASSAY_REDUCER_BLAME_H
#define ASSAY_REDUCER_BLAME_H

#include "reducer/FailingCase.h"
#include "reducer/Workshop.h"

namespace assay {

/// The first pass that fails on what the passes before it gave, as a case of
/// its own. If no single step can be shown wrong, as when the oracles do not
/// know the ops in between, the shortest start of the pipeline that fails; its
/// last pass is then blamed. `failure` must be normalized.
FailingCase blamePass(Workshop &workshop, const FailingCase &failure);

struct GuiltyPattern {
  /// The pattern whose application first makes the case fail; else the last
  /// step of its schedule; else "". Patterns can be seen only in this process.
  std::string name;
  /// The name of the op that a pattern was applied to.
  std::string root;
};

inline auto wireFields(GuiltyPattern &pattern) {
  return std::tie(pattern.name, pattern.root);
}

GuiltyPattern blamePattern(Workshop &workshop, const FailingCase &failure);

} // namespace assay

#endif // ASSAY_REDUCER_BLAME_H
