#include "oracles/ir/Libm.h"

#include <cmath>

using namespace assay::core;

#define ASSAY_UNARY(NAME)                                                      \
  {#NAME, 1, [](float x, float) { return std::NAME(x); },                      \
   [](double x, double) { return std::NAME(x); }}
#define ASSAY_BINARY(NAME)                                                     \
  {#NAME, 2, [](float x, float y) { return std::NAME(x, y); },                 \
   [](double x, double y) { return std::NAME(x, y); }}

static constexpr LibmFunction knownLibmFunctions[] = {
    ASSAY_UNARY(acos),   ASSAY_UNARY(acosh), ASSAY_UNARY(asin),
    ASSAY_UNARY(asinh),  ASSAY_UNARY(atan),  ASSAY_BINARY(atan2),
    ASSAY_UNARY(atanh),  ASSAY_UNARY(cbrt),  ASSAY_UNARY(cos),
    ASSAY_UNARY(cosh),   ASSAY_UNARY(erf),   ASSAY_UNARY(erfc),
    ASSAY_UNARY(exp),    ASSAY_UNARY(exp2),  ASSAY_UNARY(expm1),
    ASSAY_BINARY(hypot), ASSAY_UNARY(log),   ASSAY_UNARY(log10),
    ASSAY_UNARY(log1p),  ASSAY_UNARY(log2),  ASSAY_BINARY(pow),
    ASSAY_UNARY(sin),    ASSAY_UNARY(sinh),  ASSAY_UNARY(tan),
    ASSAY_UNARY(tanh),
};

#undef ASSAY_UNARY
#undef ASSAY_BINARY

llvm::ArrayRef<LibmFunction> assay::core::libmFunctions() {
  return knownLibmFunctions;
}

std::optional<unsigned> assay::core::findLibmFunction(llvm::StringRef name) {
  for (auto [index, function] : llvm::enumerate(knownLibmFunctions))
    if (function.name == name)
      return index;
  return std::nullopt;
}
