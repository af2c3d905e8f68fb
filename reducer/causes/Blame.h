// Finds the pass, and the rewrite pattern in it, that a failure comes from.

#ifndef ASSAY_REDUCER_CAUSES_BLAME_H
#define ASSAY_REDUCER_CAUSES_BLAME_H

#include "reducer/search/Failure.h"
#include "reducer/search/Sandbox.h"

namespace assay {

/// `failure` with its step named as closely as its witness allows. It must be
/// normalized.
Failure withWrongStep(Sandbox &sandbox, Failure failure);

/// The first pass that fails on what the passes before it gave, as a case of
/// its own. Where the oracles do not know the ops between some passes, those
/// stay together, and the last is blamed. `failure` must be normalized.
Failure blamePass(Sandbox &sandbox, const Failure &failure);

struct GuiltyPattern {
  /// The pattern whose application first makes the case fail; else the last
  /// step of its schedule; else "".
  std::string name;
  /// The name of the op that a pattern was applied to.
  std::string root;
};

GuiltyPattern blamePattern(Sandbox &sandbox, const Failure &failure);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_BLAME_H
