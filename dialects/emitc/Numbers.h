// The arithmetic types of C on a 64-bit machine, and their conversions.

#ifndef ASSAY_DIALECTS_EMITC_NUMBERS_H
#define ASSAY_DIALECTS_EMITC_NUMBERS_H

#include "oracles/translate/Translator.h"

namespace assay {

struct CType {
  /// A signless integer is signed, but for `bool`. An index is a `size_t`.
  CType(Translator &t, mlir::Type type);

  bool isFloat() const { return format != core::Format::Integer; }
  /// What is narrower than `int` computes as one.
  CType promoted() const;
  /// The type in which an op on both computes.
  CType commonWith(const CType &other) const;

  unsigned width;
  core::Format format;
  bool isUnsigned;
};

struct CNumber {
  CNumber(Translator &t, mlir::Value value)
      : bits(t.scalar(value)), type(t, value.getType()) {}
  CNumber(Scalar bits, const CType &type) : bits(bits), type(type) {}

  Scalar isTrue() const;
  Scalar convertedTo(const CType &other) const;

  Scalar bits;
  CType type;
};

} // namespace assay

#endif // ASSAY_DIALECTS_EMITC_NUMBERS_H
