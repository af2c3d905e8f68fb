// What running one program on symbols yields: when it stops early, and what it
// shows.

#ifndef ASSAY_ORACLES_SMT_RUN_H
#define ASSAY_ORACLES_SMT_RUN_H

#include "oracles/ir/Program.h"
#include "oracles/smt/Contents.h"
#include "oracles/smt/Guard.h"

#include "llvm/ADT/DenseSet.h"

namespace assay::smt {

/// What one attempt at a proof may spend, and how far it looks.
struct Budget {
  /// Instructions and their like, in all runs together. Counts down.
  int64_t steps = 0;
  size_t terms = 0;
  /// How often a loop or a recursion repeats if its end depends on the input.
  unsigned iterations = 0;
  /// How many places a symbolic access may reach.
  size_t places = 0;
};

/// A way in which a run ends early. A path goes on with meaningless values
/// after one, so on any input only the first that holds is real.
struct Stop {
  enum Kind {
    Undefined,
    /// A condition, block, offset or size is poison, which is undefined too.
    Poison,
    /// A condition, block, offset or size has unspecified bits.
    Unspecified,
    Excluded,
    /// OverflowIf, with and without `flags`.
    Overflow,
    Wraps,
    /// A loop or a recursion went beyond Budget::iterations.
    Unrolled,
    /// The run went beyond another limit, which `limit` names.
    Limited,
  };
  Kind kind;
  Term when;
  const char *limit = nullptr;

  bool isBound() const { return kind == Unrolled || kind == Limited; }
};

/// An entry of the trace, on the inputs for which `when` holds.
struct Observation {
  const core::Label *label;
  Format format;
  unsigned width;
  Term when, count;
  /// The most elements that it may have.
  uint64_t maxCount = 0;
  /// Its elements: these, or if there are none, those of `contents`.
  std::vector<Symbol> elements;
  Contents contents;
  uint64_t offset = 0;
  /// It is made in a parallel loop, so its place in the trace is not fixed.
  bool isInParallel = false;

  Symbol element(Symbols &symbols, uint64_t index) const {
    if (!elements.empty())
      return elements[index];
    return symbols.extract(
        contents.read(symbols, offset + index * core::elementBytes(width),
                      llvm::divideCeil(width, 8)),
        0, width);
  }
};

struct Run {
  /// In the order in which they would happen.
  std::vector<Stop> stops;
  llvm::DenseSet<uint32_t> stopConditions;
  std::vector<Observation> trace;
  /// Whether some path reached the end, or halted.
  bool ends = false;
  /// When it has halted. Later stops and observations exclude that.
  Term halted;
  /// Whether another reading could give another run.
  bool usedReading = false;
  /// It freezes some unspecified bits.
  bool freezes = false;
  /// Poison may not stand for some of its unspecified bits.
  bool hasFrozen = false;
  /// As Symbols has it.
  bool hasCoarseMask = false;
  /// What it does may depend on unspecified bits.
  bool steersByChoice = false;
  /// Why the run was given up, if it was. All else is then incomplete.
  const char *failure = nullptr;
  /// The loop conditions, sizes and wide offsets that were no constants. Fixing
  /// the scalars in them makes the run cheaper.
  std::vector<Term> steering;
  /// The end of a loop or of a recursion depends on the input.
  bool hasInputLoop = false;
  /// A size that could not be left symbolic.
  std::optional<Term> unknownSize;
  /// A branch or an offset depended on the address of a block.
  bool usesAddresses = false;
  /// Inputs were excluded on which a pointer is too far out to have an address.
  bool assumesNearPointers = false;
};

/// Writes down a Run, on behalf of the path that is running.
class Recorder {
public:
  Recorder(Symbols &symbols, Budget &budget)
      : symbols(symbols), budget(budget) {}

  Symbols &symbols;
  Budget &budget;
  Run run;
  Guard guard;
  /// False once the running path has surely stopped, or the run has failed.
  bool isRunning = true;

  void stopIf(Stop::Kind kind, Term condition, const char *limit = nullptr) {
    if (condition != never)
      addStop(kind, condition, limit);
  }
  void haltIf(Term condition);
  /// When the running path gets here, unless it has stopped.
  Term here() const {
    return symbols.terms.both(guard.condition(),
                              symbols.terms.invert(run.halted));
  }
  /// The bits of a value that steers the run, and so must be definite if `when`
  /// holds.
  Term steer(const Symbol &value, Term when = always) {
    if (!value.isPlain() || symbols.choosesPerUse)
      requireDefinite(value, when);
    return value.bits;
  }
  void fail(const char *reason);
  /// False, with the run failed, if the budget is used up.
  bool spend(uint64_t steps);

private:
  void addStop(Stop::Kind kind, Term condition, const char *limit);
  void requireDefinite(const Symbol &value, Term when);
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_RUN_H
