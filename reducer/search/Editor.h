// Applies one reduction to a case as text, and gives the result as text.

#ifndef ASSAY_REDUCER_SEARCH_EDITOR_H
#define ASSAY_REDUCER_SEARCH_EDITOR_H

#include "reducer/search/Sandbox.h"

namespace assay {

class Draft;

/// A case that verifies, and that may or may not fail.
struct Candidate {
  CaseText text;
  /// A function and an input for it that are likely to show the failure. An
  /// edit carries the input over where it can, and else clears both.
  std::string entry;
  std::vector<std::string> arguments;
  /// From countOps().
  unsigned ops = 0;
  /// From showsOutcome().
  bool hasOutcome = false;
};

/// Runs of `chunk` places of an entry of allReductions(): those that start from
/// `begin` on, and before `end`.
struct Steps {
  size_t reduction, chunk, begin, end;
};

struct Proposal {
  /// Where the run that was edited starts; or else the number of all places, if
  /// they ran out.
  size_t place = 0;
  bool isPastLastPlace = false;
  /// Unset if no edit gave a program that verifies.
  std::optional<Candidate> candidate;
};

/// The ops of a program, without its modules and its schedule.
unsigned countOps(mlir::ModuleOp program);

/// Whether a function has a result or takes a buffer, so that a run shows
/// something.
bool showsOutcome(mlir::ModuleOp program);

/// Whether an edit of `base` has left a valid program, which keeps the promises
/// of its dialects.
bool isFitToTry(Draft &draft, mlir::ModuleOp base);

/// Jobs for a Sandbox. `text` must be normalized.
Candidate measure(WorkerState &state, const CaseText &text);
/// The first of `steps` that gives a candidate.
Proposal propose(WorkerState &state, const Candidate &base, const Steps &steps);
/// The places of each of `reductions`, up to the first that has any.
std::vector<size_t> countPlaces(WorkerState &state, const CaseText &text,
                                const std::vector<size_t> &reductions);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_EDITOR_H
