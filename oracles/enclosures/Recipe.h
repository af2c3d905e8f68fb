// Lets a target use the freedoms that its float ops state. Fusing and
// regrouping reach back to the op before, which a recipe remembers.

#ifndef ASSAY_ORACLES_ENCLOSURES_RECIPE_H
#define ASSAY_ORACLES_ENCLOSURES_RECIPE_H

#include "oracles/ir/Instruction.h"

#include <array>

namespace assay::core {

/// How a float was made: by FAdd or FMul of `a` and `b`, or by FConvert of `a`,
/// which has the format `format`. Op::Move says nothing.
struct Recipe {
  Op op = Op::Move;
  Format format = Format::Integer;
  uint16_t freedoms = 0;
  uint64_t a = 0, b = 0;
};

struct Prepared {
  uint64_t bits = 0;
  Recipe recipe;
};

/// Another result that the pure instruction may give in place of `nominal`.
/// Different values of `variant`, from 1 on, choose differently.
Prepared useFreedoms(const Instruction &instruction,
                     const std::array<Prepared, 3> &operands, uint64_t nominal,
                     unsigned variant);

} // namespace assay::core

#endif // ASSAY_ORACLES_ENCLOSURES_RECIPE_H
