// One walk over a source, for what decides how its callers and external
// functions are modelled.

#ifndef ASSAY_ORACLES_REFINEMENT_SOURCESURVEY_H
#define ASSAY_ORACLES_REFINEMENT_SOURCESURVEY_H

#include "oracles/translate/Interface.h"

namespace assay {

struct SourceSurvey {
  SourceSurvey(mlir::ModuleOp source, const SymbolIndex &symbols);

  void applyTo(Interface &interface) const;

  uint64_t opCount = 0;
  /// From, or to, memory that is not plainly a stack slot.
  bool loadsPointers = false, storesPointers = false;
  bool hasInvariants = false, callsOutside = false, catches = false;
  /// It has an atomic access or a fence that orders others.
  bool synchronizes = false;
  /// An op promises that nothing else refers to a buffer.
  bool promisesDistinctBuffers = false;
  /// All its unspecified bits are LLVM's `undef`.
  bool hasUndef = false;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_SOURCESURVEY_H
