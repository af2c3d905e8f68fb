// A program of the core IR: functions, global blocks and the labels of what it
// observes.

#ifndef ASSAY_ORACLES_IR_PROGRAM_H
#define ASSAY_ORACLES_IR_PROGRAM_H

#include "oracles/ir/Instruction.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <deque>
#include <string>
#include <vector>

namespace assay::core {

/// Code is laid out so that only a loop jumps backwards.
struct Function {
  std::vector<Instruction> code;
  /// What each instruction was made from: an mlir::Operation, or null.
  std::vector<const void *> origins;
  /// The width of each register.
  std::vector<uint32_t> widths;
  /// The registers that are never assigned, with their values.
  std::vector<std::pair<Reg, llvm::APInt>> constants;
  std::vector<Reg> parameters;
  /// The operands of Call, Return, Copy and Fill.
  std::vector<Reg> lists;

  llvm::ArrayRef<Reg> listedOperands(const Instruction &instruction) const {
    size_t count = instruction.op == Op::Copy   ? 5
                   : instruction.op == Op::Fill ? 4
                                                : instruction.b;
    return llvm::ArrayRef(lists).slice(instruction.a, count);
  }
  /// The registers that `instruction`, which is in `code`, assigns.
  llvm::ArrayRef<Reg> resultsOf(const Instruction &instruction) const {
    if (instruction.op != Op::Call)
      return {&instruction.dst, instruction.dst ? 1U : 0U};
    return llvm::ArrayRef(lists).slice(instruction.a + instruction.b,
                                       instruction.c);
  }
};

/// A block that exists when a run starts.
struct Global {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// Its first bytes. The others start unspecified.
  std::vector<uint8_t> data;
  /// Function 0 and InputBlock may still write to it; nothing else may.
  bool isConstant = false;
};

/// Globals have negative block numbers; Alloc counts upwards from 1.
constexpr int32_t blockOfGlobal(unsigned index) {
  return -1 - static_cast<int32_t>(index);
}

/// Says what an observation is. Two traces match entry by entry, and two labels
/// match if their names and roles do.
struct Label {
  enum Role : uint8_t {
    Contents, ///< Part of a result, or of the final contents of a buffer.
    Size,     ///< One size of the contents that follow under the same name.
    Event,    ///< Part of a print or of an external call.
    Shown,    ///< Printed by `run`, and never compared.
    Identity, ///< Where a buffer lies. Poison in a source asks for nothing.
    Reach,    ///< The bytes behind a pointer, of which a target may have more.
    Access,   ///< Part of a volatile or atomic access, or of a fence.
  };
  std::string name;
  Role role = Contents;
  /// For whoever shows the trace: an mlir::Type or null, and a way to print.
  const void *type = nullptr;
  unsigned style = 0;
};

/// A run calls function 0, which initialises the globals, then function 1,
/// which reads the input and observes the results. Neither has parameters.
struct Program {
  static constexpr unsigned initializer = 0, entry = 1;

  std::deque<Function> functions;
  std::vector<Global> globals;
  std::vector<Label> labels;
  /// String literals.
  std::vector<const char *> reasons;
  /// It has observations of the roles after Shown. They are compared
  /// only if both programs have them.
  bool observesIdentity = false;
  /// Its unspecified bits are LLVM's `undef`: each use makes its own choice,
  /// and poison may not stand for them.
  bool hasUndef = false;
  /// It may compute an aligned address from one that is not.
  bool roundsAddresses = false;
  /// Some float op has a flag of AnyLoosening.
  bool hasLooseFloats = false;
  /// The flags of AnyLoosening that some float op has, states, or could have
  /// and has not.
  uint16_t grantedFreedoms = 0, statedFreedoms = 0, withheldFreedoms = 0;

  /// The freedoms that all its float ops have, where they apply.
  uint16_t commonFreedoms() const {
    return grantedFreedoms & ~withheldFreedoms;
  }
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_PROGRAM_H
