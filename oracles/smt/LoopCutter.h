// Replaces the unrolling of a loop by the step of an induction.
//
// When a loop first repeats, what it changes becomes variables, which stand for
// the state at any repeat. The next repeat ends the run. The programs share the
// variables, and show the values that they stand for at both repeats. So if the
// traces agree, the target's state refines the source's in every turn.

#ifndef ASSAY_ORACLES_SMT_LOOPCUTTER_H
#define ASSAY_ORACLES_SMT_LOOPCUTTER_H

#include "oracles/smt/Memory.h"

#include <map>
#include <set>

namespace assay::smt {

/// A register, or a byte of the live block that `site` has made.
struct Place {
  const void *site;
  uint64_t number;

  auto operator<=>(const Place &) const = default;
};

/// What a path holds when it repeats a loop.
struct Snapshot {
  std::map<core::Reg, Symbol> registers;
  Memory::State memory;
  /// The live blocks. Zero for a site that has several.
  std::map<const void *, int64_t> blocks;
};

/// A part of the state that the target has in one register or run of bytes.
struct Variable {
  unsigned width;
  bool isInMemory;
  bool mayBePoison = false, mayBeUnspecified = false;
  /// The first register or byte of each place of the target that holds it.
  std::vector<Place> homes;
};

/// Says that a place of the source holds a variable, or one byte of it.
struct Link {
  Place place;
  unsigned variable, byte = 0;
  /// Whether the bits beyond the variable are unspecified, or else zero.
  bool hasOpenPadding = false;
};

/// What one program knows of one of its loops.
struct LoopRecord {
  /// The repeats of an unrolled run.
  std::vector<Snapshot> repeats;
  std::set<Place> changed;
};

/// What the two programs agree on for a pair of loops.
struct LoopPlan {
  std::vector<Variable> variables;
  std::vector<Link> links;
};

/// What the cutters of both programs share.
struct Induction {
  /// The loops are numbered in the order in which they first repeat.
  std::array<std::vector<LoopRecord>, 2> records;
  /// Empty while the loops are unrolled and recorded.
  std::vector<LoopPlan> plans;
  /// A run has found that the plans must cover more, and has noted what.
  bool hasLearnt = false;
  /// A loop with constant bounds may lose them once an outer one is cut.
  bool recordsAllLoops = false, lacksLoop = false;
  uint64_t row;
  std::deque<core::Label> labels;
};

/// The bytes or the register at `place`. Nothing if there is no such place.
std::optional<Symbol> readPlace(Symbols &symbols, const Snapshot &snapshot,
                                Place place, unsigned bytes = 1);
/// What `link` says of its place, if the variable is `value`.
Symbol viewOf(Symbols &symbols, const Link &link, const Symbol &value);

class LoopCutter {
public:
  LoopCutter(Induction &induction, bool isTarget)
      : induction(induction), isTarget(isTarget) {}

  /// One run of a loop, from its first repeat on.
  struct Visit {
    unsigned number;
    Snapshot start;
  };
  /// The running path, at the head of a loop that it repeats.
  struct Path {
    Recorder &recorder;
    Memory &memory;
    std::vector<Symbol> &registers;
    llvm::ArrayRef<core::Reg> live;
  };

  void beginRun() { visits = 0; }
  bool cuts() const { return !induction.plans.empty(); }
  void repeat(const core::Instruction *head, bool dependsOnInput,
              std::optional<Visit> &visit, const Path &path);

private:
  bool noteChanges(LoopRecord &record, const Snapshot &before,
                   const Snapshot &after, const Path &path);
  void show(LoopPlan &plan, const Snapshot &state, const std::string &name,
            const Path &path);
  void forget(const LoopRecord &record, const LoopPlan &plan,
              const Snapshot &state, unsigned visit, const Path &path);

  Induction &induction;
  bool isTarget;
  llvm::DenseMap<const core::Instruction *, unsigned> numbers;
  unsigned visits = 0;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_LOOPCUTTER_H
