// The functions of the C math library that FLibm computes.

#ifndef ASSAY_ORACLES_IR_LIBM_H
#define ASSAY_ORACLES_IR_LIBM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace assay::core {

struct LibmFunction {
  /// The name of the double version, such as "exp".
  llvm::StringRef name;
  unsigned arity;
  /// Formats narrower than f32 compute in f32; those wider than f64, in f64.
  float (*onFloat)(float, float);
  double (*onDouble)(double, double);
};

llvm::ArrayRef<LibmFunction> libmFunctions();

/// An index into libmFunctions().
std::optional<unsigned> findLibmFunction(llvm::StringRef name);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_LIBM_H
