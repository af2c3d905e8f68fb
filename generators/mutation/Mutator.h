// What a mutation has to hand.

#ifndef ASSAY_GENERATORS_MUTATION_MUTATOR_H
#define ASSAY_GENERATORS_MUTATION_MUTATOR_H

#include "generators/mutation/Mutation.h"
#include "passes/ir/AnyFunction.h"
#include "passes/ir/Surgery.h"

namespace assay {

class Mutator {
public:
  using Filter = llvm::function_ref<bool(mlir::Operation *)>;

  Mutator(mlir::ModuleOp program, Choices &choices,
          const MutationOptions &options)
      : program(program), choices(choices), options(options) {}

  /// One of `candidates`, or null if there is none.
  template <typename T>
  T any(const llvm::SmallVectorImpl<T> &candidates) {
    return candidates.empty() ? T() : choices.pick(candidates);
  }

  /// An op inside a function of the program that `fits`, or null.
  mlir::Operation *pickOp(Filter fits);

  /// The same, from the donor or from the program.
  mlir::Operation *pickModel(Filter fits);

  /// An operand of any op of the program, or null.
  mlir::OpOperand *pickOperand();

  /// A value of `type` that `user` may use, other than `except`; or null.
  mlir::Value pickValue(mlir::Operation *user, mlir::Type type,
                        mlir::Value except = {});

  /// A new constant of `type` just before `user`, or null.
  mlir::Value newConstant(mlir::Operation *user, mlir::Type type);

  /// One of the two above, or else a new argument, or else null.
  mlir::Value obtain(mlir::Operation *user, mlir::Type type);

  /// The function around `op` if its type may change, or null.
  AnyFunction openFunction(mlir::Operation *op);

  /// Has an operand of a later op in its block take `value`, or else has the
  /// function return it. False if neither can be.
  bool putToUse(mlir::Value value);

  /// Has the function return `value` too. False if it cannot.
  bool addResult(mlir::Value value);

  mlir::ModuleOp program;
  Choices &choices;
  const MutationOptions &options;
};

/// The values of its function that dominate `user`, the nearest first.
llvm::SmallVector<mlir::Value> valuesVisibleAt(mlir::Operation *user);

/// The values from outside `op` that it and the ops in its regions use.
llvm::SmallVector<mlir::Value> inputsOf(mlir::Operation *op);

/// Whether `op` can be moved, copied and removed: it does not end its block.
bool isMovable(mlir::Operation *op);

/// The value of `op` if it is a constant of any dialect, or null.
mlir::TypedAttr constantValueOf(mlir::Operation *op);

/// Changes the types of all numbers. A vector becomes its element if it
/// `dropsVectors`.
bool retypeNumbers(Mutator &mutator,
                   llvm::function_ref<mlir::Type(mlir::Type)> scalarFor,
                   bool dropsVectors);

/// A constant of more elements is changed only as a splat.
constexpr int64_t maxMutatedElements = 4096;

/// Some ops that follow each other in a block, to put under new control flow.
struct Stretch {
  /// Empty if the program has none.
  static Stretch pick(Mutator &mutator, Mutator::Filter fits = isMovable);

  /// Finds for each result another value, from before the stretch.
  bool findStandIns(Mutator &mutator);

  /// Moves the ops to the end of `block`. Their users outside take `successors`
  /// in place of the results.
  void moveTo(mlir::Block *block, mlir::ValueRange successors);

  /// An i1 from before the stretch.
  mlir::Value condition(Mutator &mutator) const {
    return mutator.obtain(ops.front(), builder().getI1Type());
  }
  /// Builds before the stretch.
  mlir::OpBuilder builder() const { return mlir::OpBuilder(ops.front()); }
  mlir::Location place() const { return ops.front()->getLoc(); }
  mlir::TypeRange types() const { return mlir::ValueRange(results); }

  llvm::SmallVector<mlir::Operation *> ops;
  /// The values that ops after the stretch use.
  llvm::SmallVector<mlir::Value> results, standIns;
};

void addAttributeMutations(MutationTable &table);
void addDataflowMutations(MutationTable &table);
void addExpressionMutations(MutationTable &table);
void addOpMutations(MutationTable &table);
void addTypeMutations(MutationTable &table);
} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_MUTATOR_H
