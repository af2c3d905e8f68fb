// How a program spells the few things that every piece needs: constants,
// integer arithmetic, branches and functions. Pieces that use nothing else
// serve every dialect that has a vocabulary.

#ifndef ASSAY_GENERATORS_BUILDER_VOCABULARY_H
#define ASSAY_GENERATORS_BUILDER_VOCABULARY_H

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

/// Speaks `func`, `arith` and `cf`. For a dialect with types or functions of
/// its own, override what differs.
class Vocabulary {
public:
  virtual ~Vocabulary() = default;

  /// The type of sizes, offsets and loop counters.
  virtual mlir::Type indexType(ProgramBuilder &b) const;

  /// Whether a function may take `type` as an argument that appears on demand.
  /// If not, `make` must handle it.
  virtual bool isArgumentType(mlir::Type type) const { return true; }

  /// A new value of `type`, usually a constant. Null if there is no way.
  virtual mlir::Value make(ProgramBuilder &b, mlir::Type type) const;

  /// An i64 that depends on the whole of `value`. Null if there is no way.
  virtual mlir::Value toWord(ProgramBuilder &b, mlir::Value value) const;

  virtual mlir::Value constant(ProgramBuilder &b, mlir::TypedAttr value) const;
  virtual mlir::Value binary(ProgramBuilder &b, IntegerOp op, mlir::Value left,
                             mlir::Value right) const;
  virtual mlir::Value compare(ProgramBuilder &b, Comparison comparison,
                              mlir::Value left, mlir::Value right) const;
  virtual mlir::Value select(ProgramBuilder &b, mlir::Value condition,
                             mlir::Value ifTrue, mlir::Value ifFalse) const;

  /// Truncates or zero-extends an integer or an index.
  virtual mlir::Value resize(ProgramBuilder &b, mlir::Value value,
                             mlir::Type type) const;

  virtual void branch(ProgramBuilder &b, const BranchEdge &edge) const;
  virtual void branchIf(ProgramBuilder &b, mlir::Value condition,
                        const BranchEdge &ifTrue,
                        const BranchEdge &ifFalse) const;
  virtual void branchOn(ProgramBuilder &b, mlir::Value flag,
                        const BranchEdge &otherwise,
                        llvm::ArrayRef<llvm::APInt> values,
                        mlir::BlockRange blocks,
                        llvm::ArrayRef<mlir::ValueRange> operands) const;

  /// Ends the current block by returning `values`, and gives the function's
  /// result types.
  virtual llvm::SmallVector<mlir::Type> returns(ProgramBuilder &b,
                                                mlir::ValueRange values) const;

  /// A function whose one region is still empty.
  virtual mlir::Operation *function(ProgramBuilder &b, llvm::StringRef name,
                                    mlir::TypeRange arguments,
                                    mlir::TypeRange results,
                                    bool isPublic) const;

  /// Calls what `function` made.
  virtual mlir::ValueRange call(ProgramBuilder &b, mlir::Operation *callee,
                                mlir::ValueRange arguments) const;
};

const Vocabulary &standardVocabulary();

/// Speaks the `llvm` dialect. Several results are returned as one struct.
const Vocabulary &llvmVocabulary();

/// Speaks the `llvm` dialect inside `func` functions, as a program does half
/// way through its lowering.
const Vocabulary &llvmInFuncVocabulary();

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_VOCABULARY_H
