// Applies one reduction to a case as text, and gives the result as text.

#ifndef ASSAY_REDUCER_EDITOR_H
#define ASSAY_REDUCER_EDITOR_H

#include "reducer/Workshop.h"

namespace assay {

/// A case that verifies, and that may or may not fail.
struct Candidate {
  CaseText text;
  /// A function and an input for it that are likely to show the failure. An
  /// edit carries the input over where it can, and else clears both.
  std::string entry;
  std::vector<std::string> arguments;
  /// See reports/Shape.h.
  unsigned ops = 0;
  std::vector<std::string> shape;
};

inline auto wireFields(Candidate &candidate) {
  auto &[text, entry, arguments, ops, shape] = candidate;
  return std::tie(text, entry, arguments, ops, shape);
}

/// The places from `begin` up to `end`, of an entry of allReductions().
struct Step {
  size_t reduction, begin, end;
};

struct Proposal {
  /// The number of places that the reduction passed.
  size_t places = 0;
  /// Unset if nothing was edited, or if the result does not verify.
  std::optional<Candidate> candidate;
};

inline auto wireFields(Proposal &proposal) {
  return std::tie(proposal.places, proposal.candidate);
}

/// Jobs for a Workshop. `text` must be normalized.
Candidate measure(Workbench &bench, const CaseText &text);
Proposal propose(Workbench &bench, const Candidate &base, const Step &step);

} // namespace assay

#endif // ASSAY_REDUCER_EDITOR_H
