// The hidden state of the watches, and the core functions that work on it.

#ifndef ASSAY_DIALECTS_LLVM_WATCHES_WATCHSTATE_H
#define ASSAY_DIALECTS_LLVM_WATCHES_WATCHSTATE_H

#include "dialects/llvm/watches/Watches.h"

namespace assay::promises {

class WatchState {
public:
  static constexpr int64_t maxWatches = 63;
  /// A block has a shadow in each plane, once it needs one. Watch k keeps its
  /// history in plane k.
  static constexpr int64_t tagsPlane = 63, planes = 64;

  enum Global { Depth, Clock, Leaked, Directory, NumGlobals };
  enum Field {
    /// The clock when the watch began. History with another one is void.
    Start,
    /// The clock when its history began.
    Epoch,
    Block,
    FirstBlock,
    /// The bytes that hold its tag, and outlive its call.
    Captures,
    /// These four are for untagged pointers; four more are for tagged ones.
    Forbidden,
    Added,
    Classes,
    Conflicts,
    NumFields = Conflicts + 5
  };
  static constexpr int64_t toBased = 4;
  static constexpr uint64_t bytes = 8 * (NumGlobals + maxWatches * NumFields);

  static constexpr uint64_t offsetOf(int64_t slot, Field field) {
    return 8 * (NumGlobals + slot * NumFields + field);
  }

  WatchState(core::Emitter &e, int32_t block)
      : e(e), start{e.constant(32, block), e.i64(0)} {}

  HiddenWord operator[](Global global) const { return {start + 8 * global}; }
  HiddenWord at(Scalar slot, Field field) const {
    return {start + (slot * (8 * NumFields) + offsetOf(0, field))};
  }
  /// `isBased` is 0 or 1.
  HiddenWord at(Scalar slot, Field field, Scalar isBased) const {
    return {at(slot, field).place + isBased * (8 * toBased)};
  }
  Scalar bitOf(Scalar slot) const {
    return e.apply(core::Op::Shl, e.i64(1), slot);
  }
  /// 0 or 1.
  Scalar hasTag(Scalar tags, Scalar slot) const {
    return e.apply(core::Op::LShr, tags, slot) & 1;
  }

private:
  core::Emitter &e;
  core::Pointer start;
};

/// Appends the functions to `program`.
Watches::Functions addWatchFunctions(core::Program &program,
                                     int32_t stateBlock);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_WATCHES_WATCHSTATE_H
