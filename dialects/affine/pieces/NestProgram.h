// Builds loop nests over buffers, with real dependences within and between
// them. Every access is in bounds, and parallel loops do not race.

#ifndef ASSAY_DIALECTS_AFFINE_PIECES_NESTPROGRAM_H
#define ASSAY_DIALECTS_AFFINE_PIECES_NESTPROGRAM_H

#include "generators/builder/Regions.h"

#include "mlir/IR/AffineMap.h"

namespace assay {

enum class LoopKind { AffineFor, AffineParallel, For, Parallel, Forall };

/// The unusual things that the nests may hold.
struct NestTraits {
  /// Lower bounds are not zero, and steps are not one.
  bool shiftedBounds = false;
  bool steps = false;
  /// Bounds depend on arguments or on outer loops, or are minima and maxima.
  bool symbolicBounds = false;
  bool triangularBounds = false;
  bool compoundBounds = false;
  /// Loops may be empty or reversed.
  bool emptyLoops = false;
  /// Statements stand between the loops.
  bool imperfect = false;
  /// Loops carry or reduce a value.
  bool carriesValues = false;
  bool conditions = false;
  /// Subscripts are scaled, reversed, summed, divided or symbolic.
  bool oddSubscripts = false;
  /// Some accesses are `memref` ops, and some are in a callee.
  bool plainAccesses = false;
  bool calls = false;
  /// A buffer is also reached through a cast or a subview.
  bool aliases = false;
  /// Many subscripts and values do not depend on the inner loops.
  bool invariants = false;
  /// Some accesses are of short vectors, or through addresses.
  bool vectorAccesses = false;
  /// Copies and single statements stand between the nests.
  bool interludes = false;
  /// A buffer is local, and is filled by a nest of its own.
  bool temporaries = false;
  /// All buffers are local copies of the arguments, and so cannot alias.
  bool privateCopies = false;
  /// Each nest writes one buffer, which the next reads, and mostly in step.
  bool stages = false;
  /// Statements hold pieces that the builder has enabled.
  bool pieces = false;

  /// Scalar code comes before the nests, which use its values.
  bool prologue = false;

  /// `oddLoopPercent` scales the chances of the traits of the loops.
  static NestTraits draw(Choices &choices, unsigned oddLoopPercent = 100);
};

class NestProgram {
public:
  NestProgram(ProgramBuilder &b, const NestTraits &traits);

  /// Builds `count` nests, which tend to have the same bounds.
  void buildNests(LoopKind kind, unsigned count);

private:
  /// An index value, with the least and the greatest that it can be.
  struct Variable {
    mlir::Value value;
    int64_t low, high;
  };
  /// A bound is the greatest or the least of its expressions. Dimensions are
  /// the outer counters, and symbols are `symbols`.
  struct Bounds {
    llvm::SmallVector<mlir::AffineExpr, 2> lower, upper;
    int64_t step;
  };
  struct Access {
    mlir::Value buffer;
    llvm::SmallVector<mlir::AffineExpr, 3> subscripts;
  };

  // Affine expressions.
  int64_t extreme(mlir::AffineExpr expression, bool isUpper) const;
  mlir::AffineMap mapOf(llvm::ArrayRef<mlir::AffineExpr> expressions,
                        llvm::SmallVectorImpl<mlir::Value> &operands) const;
  /// Equal numbers are one value, which is how some passes compare bounds.
  mlir::Value constant(int64_t number);
  mlir::Value valueOf(mlir::AffineExpr expression);
  mlir::Value valueOf(llvm::ArrayRef<mlir::AffineExpr> bound, bool isUpper);
  mlir::AffineExpr anyCounter();
  mlir::AffineExpr anySymbol();

  // Loops.
  Bounds drawBounds(unsigned numOuter);
  void pushCounter(mlir::Value counter, const Bounds &bounds);
  void buildLevel();
  mlir::Value reduceInto(mlir::Value accumulator);
  void buildSequential(const Bounds &bounds);
  void buildParallel(llvm::ArrayRef<Bounds> bounds);
  mlir::Operation *createParallel(llvm::ArrayRef<Bounds> bounds, bool reduces);

  // Statements.
  mlir::Value addBuffer(unsigned rank, bool isLocal);
  mlir::AffineExpr drawSubscript(unsigned counter, int64_t size);
  Access drawAccess(mlir::Value buffer);
  std::optional<Access> drawOwnElement();
  mlir::Value throughAlias(mlir::Value buffer);
  mlir::VectorType drawVectorAt(const Access &access);
  /// Stores `stored`, or loads if that is null.
  mlir::Value perform(const Access &access, mlir::Value stored = nullptr);
  mlir::Value computeValue();
  void buildStatement();
  void buildInterlude();

  bool isAffine() const {
    return kind == LoopKind::AffineFor || kind == LoopKind::AffineParallel;
  }

  ProgramBuilder &b;
  Choices &choices;
  const NestTraits traits;
  mlir::Type element;
  mlir::Block *entry = nullptr;
  llvm::SmallDenseMap<int64_t, mlir::Value> constants;
  llvm::SmallVector<mlir::Value> buffers;
  llvm::SmallDenseMap<mlir::Value, mlir::Value> aliases;
  llvm::SmallVector<Variable> symbols, counters;

  LoopKind kind = LoopKind::AffineFor;
  llvm::SmallVector<Bounds> nestBounds;
  /// The buffer that was written last, which the next statement tends to read.
  mlir::Value lastWritten;
  /// The last store, while its loops are open.
  std::optional<Access> lastStore;
  /// With `stages`: the buffer that the current nest writes.
  mlir::Value stage;
  /// In a parallel nest: the only buffer that it writes, and the element that
  /// belongs to the current iteration, once all loops are open.
  mlir::Value owned;
  std::optional<Access> ownElement;
};

} // namespace assay

#endif // ASSAY_DIALECTS_AFFINE_PIECES_NESTPROGRAM_H
