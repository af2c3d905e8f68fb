// A change to a program that would make one of a pass's comparisons come out
// equal.

#ifndef ASSAY_GENERATORS_MUTATION_HINT_H
#define ASSAY_GENERATORS_MUTATION_HINT_H

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace assay {

struct Hint {
  enum Kind : uint8_t {
    /// An op called `fromOp` should be one called `toOp`.
    Op,
    /// The value number `from` of valuesIn() should be the value number `to`.
    Value,
    /// The same for the types of those values.
    Type,
    /// A number `from` should be `to`. It may be computed from constants.
    Number,
  } kind = Op;
  uint64_t from = 0, to = 0;
  std::string fromOp, toOp;

  auto operator<=>(const Hint &) const = default;
};

/// In an order that a copy of the program has too.
llvm::SmallVector<mlir::Value> valuesIn(mlir::Operation *program);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_HINT_H
