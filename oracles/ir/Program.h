// A program of the core IR: functions, global blocks and the labels of what it
// observes.

#ifndef ASSAY_ORACLES_IR_PROGRAM_H
#define ASSAY_ORACLES_IR_PROGRAM_H

#include "oracles/ir/Instruction.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <string>
#include <vector>

namespace assay::core {

/// The emitter writes `body`, which keeps counted loops, ifs and parallel
/// regions as brackets. From that, `flatten` makes `code` for the executors.
struct Function {
  std::vector<Statement> body;
  /// The Places of `body` have numbers below this.
  unsigned targetCount = 0;
  /// It has jumps for all structure, and only a loop jumps backwards.
  std::vector<Instruction> code;
  /// The origin of each instruction of `code`.
  std::vector<const void *> origins;
  /// The width of each register.
  std::vector<uint32_t> widths;
  /// The registers that are never assigned, with their values.
  std::vector<std::pair<Reg, llvm::APInt>> constants;
  std::vector<Reg> parameters;
  /// The operands of Call, Return, Copy and Fill.
  std::vector<Reg> lists;

  Reg addRegister(unsigned width) {
    widths.push_back(width);
    return widths.size() - 1;
  }
  Reg addConstant(const llvm::APInt &value) {
    return constants.emplace_back(addRegister(value.getBitWidth()), value)
        .first;
  }

  /// An integer instruction with the widths of these registers.
  Instruction instruction(Op op, Reg dst, Reg a = 0, Reg b = 0,
                          Reg c = 0) const {
    return {op, Format::Integer, 0, widths[dst], widths[a], dst, a, b, c};
  }

  llvm::ArrayRef<Reg> listedOperands(const Instruction &instruction) const {
    return llvm::ArrayRef(lists).slice(instruction.a,
                                       listedCountOf(instruction));
  }
  llvm::SmallVector<Reg, 5> operandsOf(const Instruction &instruction) const {
    if (hasListedOperands(instruction.op))
      return llvm::SmallVector<Reg, 5>(listedOperands(instruction));
    llvm::SmallVector<Reg, 5> operands;
    for (Reg reg : {instruction.a, instruction.b, instruction.c})
      if (reg)
        operands.push_back(reg);
    return operands;
  }
  /// The registers that `instruction` assigns. It must outlive the result.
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

  /// Whether it is part of what the program computes or says.
  bool isValue() const {
    return role == Contents || role == Size || role == Event;
  }
  /// Whether only a program that `observesIdentity` makes such observations.
  bool needsIdentity() const {
    return role == Identity || role == Reach || role == Access;
  }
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
  /// The observations that need it are compared only if both programs have it.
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
