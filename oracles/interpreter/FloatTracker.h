// Keeps a note beside each value with the mark Loose, in registers and in
// memory. Runs do without it until a difference or a freedom calls for it.

#ifndef ASSAY_ORACLES_INTERPRETER_FLOATTRACKER_H
#define ASSAY_ORACLES_INTERPRETER_FLOATTRACKER_H

#include "oracles/interpreter/Memory.h"
#include "oracles/interpreter/Shadow.h"

#include <unordered_map>

namespace assay::core {

class FloatTracker {
public:
  /// The low 64 bits of a value.
  struct Word {
    uint64_t bits, marks, unspecified = 0;

    static Word of(const Value &value) {
      return {value.bits.getRawData()[0], value.marks,
              value.unspecified.getRawData()[0]};
    }
  };

  /// With `variant` 0 it keeps enclosures. Otherwise it keeps recipes, and lets
  /// float ops use their stated freedoms.
  FloatTracker(unsigned variant, uint64_t byteLimit)
      : variant(variant), byteLimit(byteLimit) {}

  /// Registers are from now on those of `function`, which start at `base`.
  void setFrame(const Function &function, size_t base);
  /// By their numbers among those of all frames.
  void move(size_t to, size_t from);

  // Each of these follows an instruction whose value has the mark Loose.
  /// May change the bits of `result`, and takes the mark from an exact one.
  void compute(const Instruction &instruction,
               const std::array<Word, 3> &operands, Word &result);
  void load(const Instruction &instruction, const Block &block,
            uint64_t offset);
  void store(const Instruction &instruction, const Block &block,
             uint64_t offset);
  /// Nothing is known of the value in `reg`.
  void forget(Reg reg) { noteOf(reg) = Enclosure::anything(); }
  /// These two come before the bytes change.
  void copy(const Block &to, uint64_t toOffset, const Block &from,
            uint64_t fromOffset, uint64_t size);
  void fill(const Block &block, uint64_t offset, uint64_t size, Reg byte);

  FloatNote &noteOf(Reg reg) { return notes[frameBase + reg]; }
  Shadow &shadowOf(const Block &block);
  /// The notes outgrew their limit, so none of them can be trusted.
  bool isExhausted() const { return footprint > byteLimit; }
  /// Counts the time that the notes take, in the interpreter's steps.
  uint64_t work = 0;

private:
  void change(const Block &block, llvm::function_ref<void(Shadow &)> apply);

  unsigned variant;
  uint64_t byteLimit, footprint = 0;
  std::vector<FloatNote> notes;
  size_t frameBase = 0;
  const uint32_t *widths = nullptr;
  /// By the storage of a block, so that a shadow is reused along with that.
  std::unordered_map<const uint8_t *, Shadow> shadows;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_FLOATTRACKER_H
