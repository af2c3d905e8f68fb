// The world outside a program, as an adversary that the input steers. It knows
// the caller's memory, may keep a pointer that it is given, may call back, and
// need not return. Its state is a global block, so every executor runs it.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_WORLD_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_WORLD_H

#include "oracles/translate/outside/Boundary.h"

namespace assay {

/// Some bytes of a block.
struct Span {
  core::Pointer first;
  Scalar size;
};

class World {
public:
  explicit World(Translator &t)
      : regions(t.module.state<State>().regions), t(t),
        interface(t.module.interface) {}

  /// Memory that the outside knows from the start.
  struct Region {
    std::string name;
    Part part;
    std::optional<llvm::APInt> limit;
    /// External functions may use it, though they were not given it.
    bool isOpen = true;
  };
  std::vector<Region> &regions;

  /// Whether the program is judged in this world, and does not merely run.
  bool isPresent() const { return t.module.program.observesIdentity; }

  /// Whether that world may be other than plain.
  bool hasQuirks() const { return isPresent() && interface.hasQuirks; }

  /// Says where `regions[index]` lies. All must be listed.
  void placeRegion(unsigned index, const Span &span);
  Span region(unsigned index);

  /// The number of calls with effects so far.
  Scalar callCount() { return get(Calls); }
  /// What such a call does to memory that it was not given.
  void useKnownMemory(bool mayWrite);
  /// Ends such a call, or the run, if it `mayNotReturn`.
  void finishCall(bool mayNotReturn, bool mayUnwind);

  /// Lets the world remember the buffers and pointers of `value`.
  void keep(const Crossing &value);
  /// The caller's last look at what was kept.
  void useKeptMemory(bool mayWrite);
  /// Lets the world call `pointer`, if it is that of a function.
  void callBack(core::Pointer pointer, const std::string &name);

  /// An exception is on its way up.
  Scalar isUnwinding() { return ~t.isZero(get(Unwinding)); }
  void setUnwinding(Scalar holds) { set(Unwinding, holds); }

  /// How many of the pointers that it saw last the world compares with a new
  /// one.
  static constexpr unsigned recentCount = 8;
  /// The newest is number 0. The block of one to ignore is null.
  core::Pointer recent(Scalar number);
  /// How many there are, which is the same in both programs.
  Scalar recentInUse() { return get(RecentInUse); }
  void addRecent(core::Pointer pointer);

private:
  struct State {
    std::vector<Region> regions;
    bool isEmittingCallback = false;
  };

  /// Each has 8 bytes.
  enum Field : int64_t {
    Calls,
    PointersGiven,
    KeptBlock,
    KeptOffset,
    KeptSize,
    /// The bits of a kept byte that are no padding.
    KeptBits,
    IsCallingBack,
    Unwinding,
    RecentInUse,
    Recent,
    Regions = Recent + 2 * int64_t{recentCount},
  };

  core::Pointer placeOf(Scalar field);
  Scalar get(Scalar field) {
    return t.load(placeOf(field), 64, 1, core::Atomic);
  }
  Scalar get(int64_t field) { return get(t.i64(field)); }
  void set(Scalar field, Scalar value) {
    t.store(placeOf(field), t.zext(value, 64), 1, core::Atomic);
  }
  void set(int64_t field, Scalar value) { set(t.i64(field), value); }
  core::Pointer getPointer(Scalar field) {
    return {t.zext(get(field), 32), get(field + 1)};
  }
  void setPointer(Scalar field, core::Pointer pointer) {
    set(field, pointer.block);
    set(field + 1, pointer.offset);
  }
  void useRegion(unsigned index, bool mayWrite);
  void keepSpan(const Span &span, bool hasWholeBytes);
  void unlessCallingBack(Scalar condition, core::Emitter::Body body);

  Translator &t;
  Interface &interface;
};

/// The bytes from `pointer` to the end of its block; none if that is dead.
Span reachOf(Translator &t, core::Pointer pointer);

/// The pointer that starts at `parts[index]`, or null where it is poison or
/// unspecified.
core::Pointer definitePointer(Translator &t, llvm::ArrayRef<Scalar> parts,
                              size_t index);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_WORLD_H
