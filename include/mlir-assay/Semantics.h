// How a plugin says what its ops and types mean: in ops and types that have a
// meaning already. The interpreter and the solver then both understand them.
//
//   semantics.elementwise("my.halve", [](Expansion &e) {
//     Value two = e.integer(e.resultType(), 2);
//     e.yield(e.compute("arith.divsi", {e.operand(0), two}));
//   });

#ifndef MLIR_ASSAY_SEMANTICS_H
#define MLIR_ASSAY_SEMANTICS_H

#include "Plugin.h"

#include <functional>

namespace assay::plugin {

/// The ops that stand for one op while it is judged. No pass ever sees them.
/// Their values have the types that represent the plugin's own.
class Expansion : public OpWriter {
public:
  /// The op as it was written, for its attributes and its own types. Neither
  /// change it nor use its values.
  virtual mlir::Operation *op() = 0;

  virtual mlir::ValueRange operands() = 0;
  virtual mlir::TypeRange resultTypes() = 0;
  virtual mlir::BlockRange successors() = 0;
  /// An index that the op does not have makes the verdict `unsupported`.
  virtual mlir::Value operand(unsigned index) = 0;
  virtual mlir::Type resultType(unsigned index = 0) = 0;

  /// `type`, with each of the plugins' types in it replaced.
  virtual mlir::Type represent(mlir::Type type) = 0;

  /// Gives the op's results.
  virtual void yield(mlir::ValueRange results) = 0;

  /// Undefined behaviour if the i1 `condition` is true, or is poison.
  virtual void undefinedIf(mlir::Value condition, llvm::StringRef reason) = 0;
  /// `value`, or poison if the i1 `condition` is true.
  virtual mlir::Value poisonIf(mlir::Value condition, mlir::Value value) = 0;
  /// Bits that a pass may replace by any others.
  virtual mlir::Value unspecified(mlir::Type type) = 0;
  /// Makes the verdict `unsupported`. The rule may then return at once.
  virtual void unsupported(const llvm::Twine &what) = 0;

  /// The op's regions, whose ops are expanded already. Their bodies may be
  /// taken for a new op.
  virtual llvm::MutableArrayRef<mlir::Region> regions() = 0;
  /// Runs a region of one block here, on `arguments`, and gives the operands of
  /// its terminator. Empty, and `unsupported`, if they do not fit.
  virtual llvm::SmallVector<mlir::Value>
  inlineRegion(unsigned index, mlir::ValueRange arguments) = 0;

protected:
  ~Expansion() = default;
};

/// Rules go by name, so they also serve unregistered ops and types. A rule
/// replaces an earlier or a built-in one of that name.
class Semantics {
public:
  using OpRule = std::function<void(Expansion &)>;
  /// Gives null for a type that it does not support.
  using TypeRule = std::function<mlir::Type(mlir::Type)>;

  virtual void op(llvm::StringRef name, OpRule rule) = 0;

  /// An op that works alike on scalars and on each element of vectors and
  /// tensors. `rule` sees one element; a scalar operand goes with every one.
  virtual void elementwise(llvm::StringRef name, OpRule rule) = 0;

  /// Represents the type `name`, such as "my.fixed" for `!my.fixed<8>`, by the
  /// one that `rule` gives. An argument may be any value of that.
  virtual void type(llvm::StringRef name, TypeRule rule) = 0;

protected:
  ~Semantics() = default;
};

} // namespace assay::plugin

#endif // MLIR_ASSAY_SEMANTICS_H
