// What the variants of a reduced case, and ordinary cases, have reached; and
// what that says of a suspect path through a pass.

#ifndef ASSAY_REDUCER_CAUSES_EVIDENCE_H
#define ASSAY_REDUCER_CAUSES_EVIDENCE_H

#include "reducer/causes/Spectrum.h"

namespace assay {

struct Evidence {
  /// Ascending.
  using Blocks = std::vector<CodeAddress>;

  /// Whether a failure that reaches all of `path` can be taken to have this
  /// cause. Another fault would hide behind it where right cases reach that
  /// too.
  bool isDecisive(const Blocks &path, bool isPassLogic) const;

  /// Whether small edits change the symptom, and leave the path.
  bool hasManySymptoms(const Blocks &path) const;

  Spectrum spectrum;
  /// See tracePasses().
  Blocks withRoom;
  std::vector<Blocks> passingVariants, otherFailures, passingOrdinary,
      failingOrdinary;
};

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_EVIDENCE_H
