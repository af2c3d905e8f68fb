// Cuts each of many failing functions out of its module, so that the cost of
// blaming one does not grow with the others.

#ifndef ASSAY_REDUCER_CAUSES_SLICES_H
#define ASSAY_REDUCER_CAUSES_SLICES_H

#include "reducer/search/Failure.h"
#include "reducer/search/Sandbox.h"

namespace assay {

class Slices {
public:
  /// `report` is about `text`. Both must outlive this.
  Slices(Sandbox &sandbox, const CaseText &text, const CaseReport &report);

  /// The failure of one of the report's judgements: in a module of its function
  /// and what that refers to, if it fails alike there, or else in the whole.
  Failure failureOf(const Judgement &judgement);

private:
  Sandbox &sandbox;
  const CaseText &text;
  const CaseReport &report;
  std::string pipeline;
  /// By the name of a function.
  llvm::StringMap<std::string> programs;
};

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_SLICES_H
