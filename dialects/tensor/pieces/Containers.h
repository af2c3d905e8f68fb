// Small tensors and memrefs of one element type, with the pieces that read,
// update and view them. Most pieces serve both. Every access is in bounds.

#ifndef ASSAY_DIALECTS_TENSOR_PIECES_CONTAINERS_H
#define ASSAY_DIALECTS_TENSOR_PIECES_CONTAINERS_H

#include "dialects/vector/pieces/VectorValues.h"

namespace assay {

/// A tensor or a memref.
struct Container {
  mlir::Value value;
  /// Its sizes at run time, also where the type hides them.
  Sizes sizes;
  /// The allocation that a memref is a view of. Null if that is not known.
  mlir::Value root;

  mlir::ShapedType type() const {
    return mlir::cast<mlir::ShapedType>(value.getType());
  }
  bool isTensor() const { return mlir::isa<mlir::TensorType>(value.getType()); }
  unsigned rank() const { return sizes.size(); }
};

struct ContainerTraits {
  /// How many containers are tensors.
  unsigned tensorPercent = 50;
  /// How many accesses go through a view, and through one more.
  unsigned viewPercent = 30;
  /// Some sizes, offsets and strides are values.
  bool hiddenSizes = false;
  /// Some loops and accesses are `affine` ops.
  bool affine = false;
  /// Whole containers are updated by `linalg` ops.
  bool structured = false;
  /// Local buffers are on the heap and are never freed, so they may escape.
  bool unowned = false;

  static ContainerTraits draw(Choices &choices, unsigned tensorPercent);
};

/// It must outlive the building of the program.
class Containers {
public:
  Containers(ProgramBuilder &b, mlir::Type element,
             const ContainerTraits &traits);
  Containers(const Containers &) = delete;

  ProgramBuilder &b;
  Choices &choices;
  const mlir::Type element;
  const ContainerTraits traits;

  /// Accesses of elements, updates of the whole, loops, selects and calls.
  llvm::SmallVector<Piece> pieces();
  /// The ops that make new tensors, and `scf.forall`.
  llvm::SmallVector<Piece> tensorPieces();
  /// The `bufferization` ops that One-Shot Bufferize takes as input. They need
  /// a program in which nothing else uses a memref.
  llvm::SmallVector<Piece> boundaryPieces();

  /// The type that most containers have.
  mlir::ShapedType commonType(bool isTensor) const {
    return typeOf(commonSizes, isTensor);
  }

  /// A container in scope or a new one, perhaps through views.
  Container source();
  /// One of the same kind and sizes, which does not overlap `model`.
  Container like(const Container &model);

  /// Writes to a container, and gives it as it then is.
  using Change = llvm::function_ref<Container(Container)>;
  /// Applies `change` to a container or to a part of one.
  void update(Change change);
  /// Applies `change` to `target` in a short loop, whose counter may index.
  Container repeat(const Container &target, Change change);
  /// What `op`, which writes to `target`, has made of it.
  Container written(mlir::Operation *op, Container target);

  /// An index below `count`. One that `isAffine` is valid in `affine` ops.
  mlir::Value indexBelow(int64_t count, bool isAffine = false);
  llvm::SmallVector<mlir::Value> indicesIn(llvm::ArrayRef<int64_t> sizes,
                                           bool isAffine = false);

private:
  struct Window {
    llvm::SmallVector<mlir::OpFoldResult> offsets, sizes, strides;
    /// The slice's sizes, and its type's. Some unit dimensions are dropped.
    Sizes actual, dimensions;
  };
  struct Element {
    llvm::SmallVector<mlir::Value> indices;
    bool isAffine;
  };
  struct Index {
    int64_t count;
    bool isAffine;
  };

  // Containers.cpp
  mlir::ShapedType typeOf(llvm::ArrayRef<int64_t> sizes, bool isTensor) const;
  Sizes drawSizes();
  Container track(const Container &container);
  Container find(llvm::function_ref<bool(const Container &)> accepts);
  Container pick();
  Container declare(const Sizes &sizes, bool isTensor);
  mlir::Value allocate(const Sizes &sizes);
  llvm::SmallVector<mlir::Value>
  loop(mlir::ValueRange initial,
       llvm::function_ref<llvm::SmallVector<mlir::Value>(mlir::ValueRange)>);

  // ContainerViews.cpp
  mlir::OpFoldResult perhapsHidden(int64_t number);
  Window drawWindow(const Container &whole);
  void placeWindow(Window &window, const Container &whole, const Sizes &sizes);
  Container slice(const Container &whole, const Window &window);
  Container expand(const Container &flat);
  Container collapse(const Container &split);
  Container retype(const Container &container);
  Container reinterpret(const Container &container);
  Container pad(const Container &inner);
  Container transpose(const Container &container);
  Container throughViews(Container container);
  Container updatePart(const Container &whole, Change change);

  // ContainerPieces.cpp
  Element drawElement(const Container &in);
  mlir::Value load(const Container &from, const Element &at);
  mlir::Value load(const Container &from) {
    return load(from, drawElement(from));
  }
  Container store(mlir::Value value, const Container &to, const Element &at);
  Container store(mlir::Value value, const Container &to) {
    return store(value, to, drawElement(to));
  }
  Container betweenAccesses(Container target, Change change);
  Container copy(const Container &to);
  Container compute(const Container &to);
  Container overwrite(const Container &to);
  bool readElement();
  bool readSize();
  bool updateElement();
  bool updateWhole();
  bool updateInLoop();
  bool choose();
  bool passToCallee();
  bool concatenate();
  bool generate();
  bool updateInParallel();
  bool enterTensors();
  bool leaveTensors();

  Sizes commonSizes;
  llvm::DenseMap<mlir::Value, Container> known;
  llvm::DenseMap<mlir::Value, Index> indices;
};

} // namespace assay

#endif // ASSAY_DIALECTS_TENSOR_PIECES_CONTAINERS_H
