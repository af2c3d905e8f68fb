// Proves that the target computes the source's values.
//
// A claim relates instances of a term of the source to instances of one of the
// target. It holds if the ops agree and the claims on their operands hold.
// Where that leads round a recurrence, the claim is widened to a guess at all
// turns and assumed; that is an induction, since no value depends on itself.

#ifndef ASSAY_ORACLES_POLYHEDRAL_MATCHER_H
#define ASSAY_ORACLES_POLYHEDRAL_MATCHER_H

#include "oracles/polyhedral/Dataflow.h"

namespace assay::poly {

class Matcher {
public:
  Matcher(Context &context, const Model &source, const Model &target,
          Dataflow &sourceFlow, Dataflow &targetFlow)
      : context(context), source(source), target(target),
        sourceFlow(sourceFlow), targetFlow(targetFlow) {}

  /// Throws unless the target shows what the source does, and fails no check.
  void run();

  /// Compare sums and products as bags of terms, not as trees; and let float
  /// ones have more neutral terms.
  bool regroups = false, padsFloats = false;
  /// What the proof has met.
  bool hasGroups = false, hasRegroupedFloats = false, hasOpenValues = false;

private:
  // Matcher.cpp.
  void matchObservations();
  void matchChecks();
  void prove(Side s, Side t, Map claim, bool isHead = true);
  bool isSettled(Side s, Side t, Map &claim, bool isHead);
  bool provePlainly(Side s, Side t, const Map &claim);
  void proveOperands(Side s, Side t, const Map &claim);
  bool resemble(Side s, Side t);
  /// The instances that may well be equal. Nothing rests on it.
  Map guess(Side s, Side t);
  void differ(const Map &claim, const char *what);

  // Regrouping.cpp.
  struct Bag;
  bool isGroup(Term term, bool inSource) const;
  void proveBags(Side s, Side t, const Map &claim, const core::Instruction &op);

  Context &context;
  const Model &source, &target;
  Dataflow &sourceFlow, &targetFlow;

  struct Claim {
    Map assumed;
    /// The last one that was asked for.
    Map latest;
    unsigned open = 0;
  };
  std::map<std::pair<Side, Side>, Claim> claims;
  std::map<std::pair<Side, Side>, Map> guesses;
  unsigned depth = 0;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_MATCHER_H
