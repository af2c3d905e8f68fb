// How a program spells the few things that every piece needs: constants,
// integer arithmetic, control flow and functions. Pieces that use nothing else
// serve every dialect that has a vocabulary.

#ifndef ASSAY_GENERATORS_BUILDER_VOCABULARY_H
#define ASSAY_GENERATORS_BUILDER_VOCABULARY_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace assay {

class ProgramBuilder;

enum class IntegerOp { Add, Sub, Mul, And, Or, Xor, UnsignedRem, ShiftRight };

/// In the order of the `arith` and `llvm` dialects' own predicates.
enum class Comparison { Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge };

/// Where a branch goes, and what it passes.
struct BranchEdge {
  mlir::Block *block = nullptr;
  llvm::SmallVector<mlir::Value> operands;
};

/// The range of a counted loop.
struct LoopRange {
  /// The lower bound, the upper bound and the step. With maps, `lower` takes
  /// the first of them and `upper` the last.
  llvm::SmallVector<mlir::Value, 3> operands;
  /// Null unless the loop is an affine one.
  mlir::AffineMap lower, upper;
  int64_t affineStep = 1;

  bool isAffine() const { return static_cast<bool>(lower); }
};

/// It builds at the insertion point of the builder that it belongs to.
class Vocabulary {
public:
  explicit Vocabulary(ProgramBuilder &b) : b(b) {}
  virtual ~Vocabulary() = default;

  /// The type of sizes, offsets and loop counters.
  virtual mlir::Type indexType() = 0;
  /// Whether a function may take `type` as an argument that appears on demand.
  /// If not, `make` must handle it.
  virtual bool isArgumentType(mlir::Type type) = 0;
  /// A new value of `type`, usually a constant. Null if there is no way.
  virtual mlir::Value make(mlir::Type type) = 0;
  /// Simpler values that together depend on the whole of `value`, which is no
  /// number. None if there is no way.
  virtual llvm::SmallVector<mlir::Value> partsOf(mlir::Value value) = 0;

  virtual mlir::Value constant(mlir::TypedAttr value) = 0;
  virtual mlir::Value poison(mlir::Type type) = 0;
  virtual mlir::Value binary(IntegerOp op, mlir::Value left,
                             mlir::Value right) = 0;
  virtual mlir::Value compare(Comparison comparison, mlir::Value left,
                              mlir::Value right) = 0;
  virtual mlir::Value select(mlir::Value condition, mlir::Value ifTrue,
                             mlir::Value ifFalse) = 0;
  /// The number `value` in another type of the same shape, or in its own.
  virtual mlir::Value convert(mlir::Value value, mlir::Type type,
                              bool isSigned = false) = 0;
  virtual mlir::Value bitcast(mlir::Value value, mlir::Type type) = 0;
  /// Gives the op of `value` some of its flags, if the builder takes a risk.
  virtual mlir::Value withFlags(mlir::Value value) = 0;

  virtual void branch(const BranchEdge &edge) = 0;
  virtual void branchIf(mlir::Value condition, const BranchEdge &ifTrue,
                        const BranchEdge &ifFalse) = 0;
  virtual void branchOn(mlir::Value flag, const BranchEdge &otherwise,
                        llvm::ArrayRef<llvm::APInt> values,
                        mlir::BlockRange blocks,
                        llvm::ArrayRef<mlir::ValueRange> operands) = 0;

  // For Regions.h, which gives these ops their bodies.
  virtual mlir::Operation *loop(const LoopRange &range,
                                mlir::ValueRange initial) = 0;
  virtual mlir::Operation *conditional(mlir::Value condition,
                                       mlir::TypeRange results) = 0;
  /// Ends the current block, which belongs to `parent`.
  virtual void yield(mlir::Operation *parent, mlir::ValueRange values) = 0;

  /// Ends the current block by returning `values`, and gives the function's
  /// result types.
  virtual llvm::SmallVector<mlir::Type> returns(mlir::ValueRange values) = 0;
  /// A function whose one region is still empty.
  virtual mlir::Operation *function(llvm::StringRef name,
                                    mlir::TypeRange arguments,
                                    mlir::TypeRange results, bool isPublic) = 0;
  /// Calls what `function` made.
  virtual mlir::ValueRange call(mlir::Operation *callee,
                                mlir::ValueRange arguments) = 0;

protected:
  ProgramBuilder &b;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_VOCABULARY_H
