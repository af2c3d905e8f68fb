// The meaning of the pure instructions on concrete values. The emitter, the
// interpreter and the solver all fold with these functions.

#ifndef ASSAY_ORACLES_IR_EVALUATE_H
#define ASSAY_ORACLES_IR_EVALUATE_H

#include "oracles/ir/Instruction.h"
#include "oracles/ir/Value.h"

namespace assay::core {

/// Any pure instruction, with marks and unspecified bits.
Value evaluate(const Instruction &instruction, const Value &a, const Value &b,
               const Value &c);

/// The bits alone.
llvm::APInt evaluateBits(const Instruction &instruction, const llvm::APInt &a,
                         const llvm::APInt &b, const llvm::APInt &c);

/// Whether the operands of a Require are as it demands.
inline bool isMet(const Instruction &require, const llvm::APInt &a,
                  const llvm::APInt &b) {
  return evaluateBits({comparisonOf(require)}, a, b, b).isOne();
}

/// A float op.
Value evaluateFloat(const Instruction &instruction, const Value &a,
                    const Value &b, const Value &c);

/// Formats without a NaN or without a zero. Ops on them compute in f64, and a
/// result that the format cannot hold is unspecified.
bool isStorageFormat(Format format);

/// Whether the operands or the result of a float op have such a format.
inline bool usesStorageFormat(const Instruction &instruction) {
  return isStorageFormat(instruction.format) ||
         isStorageFormat(resultFormatOf(instruction));
}

/// The same seed gives the same bits.
llvm::APInt randomBits(unsigned width, uint64_t seed);

/// The bits in which the NaNs of a format differ.
llvm::APInt bitsThatNaNsVary(const llvm::fltSemantics &semantics);

/// Whether `value` is a NaN, whatever its sign and payload are.
bool isKnownNaN(const Value &value, Format format);

/// Whether `value` is a zero of which only the sign is unspecified. An op with
/// such an operand acts as if it had the flag NoSignedZeros.
bool isEitherZero(const Value &value, Format format);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_EVALUATE_H
