// The interpreter's inner loop. It runs the common instructions on machine
// words, and leaves all that is wide, unspecified or undefined to its caller.

#ifndef ASSAY_ORACLES_INTERPRETER_FASTPATH_H
#define ASSAY_ORACLES_INTERPRETER_FASTPATH_H

#include "oracles/interpreter/FloatTracker.h"
#include "oracles/interpreter/Memory.h"
#include "oracles/interpreter/Trace.h"
#include "oracles/ir/RaceDetector.h"

namespace assay::core {

struct Register {
  /// A value that is wider than 64 bits, or has unspecified bits, is boxed: its
  /// register has this mark, and the interpreter keeps the value.
  static constexpr Marks boxed = hasUnspecified;

  uint64_t bits = 0;
  uint64_t marks = 0;
  bool operator==(const Register &) const = default;
};

/// What the fast path needs of a run, besides the registers of its frame.
struct FastContext {
  const Instruction *code;
  Memory &memory;
  RaceDetector &races;
  uint64_t &steps;
  uint64_t stepLimit;
  /// Null in most runs.
  FloatTracker *floats;
  /// Where the instructions begin that `steps` does not count yet.
  const Instruction *uncounted = nullptr;
};

/// Runs from `next` on, and returns the first instruction that it cannot run.
/// `steps` counts that one too.
const Instruction *runFast(const Instruction *next, Register *registers,
                           FastContext &context);

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_FASTPATH_H
