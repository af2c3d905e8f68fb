// Builds chains of `linalg` and `tensor` ops, on tensors or on buffers.
//
// A chain grows backwards: an op asks for operands of the shapes that it needs,
// and gets arguments, earlier values or the results of further ops.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_TENSORPROGRAM_H
#define ASSAY_DIALECTS_LINALG_PIECES_TENSORPROGRAM_H

#include "dialects/memref/pieces/Containers.h"

#include <optional>

namespace assay {

/// The size of a dimension or a loop.
struct Extent {
  /// For a dynamic extent, a size at which the program is defined.
  int64_t size = 1;
  /// The size is that of a `?` dimension of an argument.
  bool isDynamic = false;

  bool operator==(const Extent &) const = default;
};
using Extents = llvm::SmallVector<Extent, 6>;

constexpr unsigned anyRank = UINT_MAX;

/// What a value is at run time. Its type may hide more of the sizes.
struct TensorShape {
  Extents extents;
  mlir::Type element;

  bool operator==(const TensorShape &) const = default;
  unsigned rank() const { return extents.size(); }
  bool isStatic() const;
  Sizes dimensions() const;
};

/// The result that an op is to give. The last op of a chain may have any shape.
struct WantedResult {
  std::optional<Extents> extents;
  mlir::Type element;
};

/// The unusual things that a program may hold. Each is drawn seldom, so that
/// one that always trips a pass does not hide the others.
struct TensorTraits {
  bool onBuffers = false;
  /// Arguments have `?` dimensions.
  bool dynamicShapes = false;
  /// Casts and slices hide static sizes; paddings and tiles are values.
  bool hiddenSizes = false;
  bool emptyExtents = false;
  /// Many extents are one. It is set by the caller, never drawn.
  bool unitExtents = false;
  /// Slices, reshapes and concatenations stand between the ops.
  bool views = false;
  bool severalResults = false;
  /// A padding value is a constant inside the op's region.
  bool localConstants = false;
  /// Bodies use their position, and read other tensors by it.
  bool readsPosition = false;
  /// A reduction over one loop may depend on the order of its terms, or carry
  /// overflow flags.
  bool orderedReductions = false;
  bool overflowFlags = false;
  /// A form of input or output subscript that is more than a loop.
  std::optional<unsigned> inputForm, outputForm;

  /// Scalar code comes before the chain, bodies capture its values, and one
  /// more op consumes the results. It is set by the caller, never drawn.
  bool surroundings = false;

  /// The last op reduces, if its kind can.
  bool endsInReduction = false;
  /// The most ops that come before the last.
  unsigned numProducers = 0;

  static TensorTraits draw(Choices &choices);
};

/// The state of the pieces that give a tensor or, on buffers, the buffer that
/// they wrote.
class TensorProgram {
public:
  explicit TensorProgram(ProgramBuilder &b, const TensorTraits &traits = {});

  ProgramBuilder &b;
  Choices &choices;
  const TensorTraits traits;

  /// The ops that may come before the last.
  Pieces earlierProducers;

  /// Builds a chain that ends in one of the pieces `names`, and returns that
  /// op.
  mlir::Operation *buildChain(llvm::StringRef names);

  /// Ends the function, as `@f`.
  void finish();

  /// The ops of the chains, in program order, without the views.
  llvm::ArrayRef<mlir::Operation *> computations() const { return computed; }

  // For pieces.

  WantedResult subjectOf(const Request &request) const;

  /// The wanted shape, or a new one if any will do. Nothing if its rank is out
  /// of range, or if it is dynamic and `mustBeStatic`.
  std::optional<TensorShape> shapeFor(const WantedResult &wanted,
                                      unsigned minRank, unsigned maxRank,
                                      bool mustBeStatic = false);
  /// `count` extents whose product with `others` stays small.
  Extents drawExtents(unsigned count, llvm::ArrayRef<Extent> others = {});
  /// The element type of an input of an op that gives `result`.
  mlir::Type drawInputElement(mlir::Type result);

  /// A value to read.
  mlir::Value input(const TensorShape &shape);
  /// The same, in a type that hides no static size.
  mlir::Value exactInput(const TensorShape &shape) {
    return withDimensions(b, input(shape), shape.dimensions());
  }
  /// A value to update. Unless it `isRead`, its contents may be unspecified.
  mlir::Value destination(const TensorShape &shape, bool isRead);

  /// `number` as an attribute or, where sizes are hidden, perhaps as a value
  /// that no builder folds.
  mlir::OpFoldResult perhapsHidden(int64_t number);
  llvm::SmallVector<mlir::OpFoldResult>
  perhapsHidden(llvm::ArrayRef<int64_t> numbers);

  /// Builds a `linalg` op with an empty block, which takes an element of each
  /// operand.
  mlir::Operation *createStructured(llvm::StringRef name,
                                    llvm::ArrayRef<mlir::Value> inputs,
                                    llvm::ArrayRef<mlir::Value> inits,
                                    mlir::NamedAttrList attributes = {});
  /// Notes a finished op. Returns its first result, or else `written`.
  mlir::Value record(mlir::Operation *op, mlir::Value written = nullptr);

private:
  mlir::Value argument(const TensorShape &shape);
  mlir::Value produce(llvm::ArrayRef<Piece> candidates,
                      const TensorShape &shape);
  mlir::Value tryToProduce(const TensorShape &shape, unsigned percent);
  void consume(mlir::Value result);

  unsigned producersLeft;
  mlir::Type element;
  llvm::DenseMap<mlir::Value, TensorShape> readable;
  llvm::SmallVector<mlir::Operation *> computed;
  llvm::SmallVector<mlir::Value> sharedResults;
};

/// A whole program of a single op, which one of the pieces `names` builds.
void chainEndingIn(ProgramBuilder &b, llvm::StringRef names);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_TENSORPROGRAM_H
