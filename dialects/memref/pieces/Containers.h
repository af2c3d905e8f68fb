// Small memrefs and tensors, with their sizes at run time, so that accesses
// stay in bounds. Most ops on one have a twin on the other, and one function
// builds either.

#ifndef ASSAY_DIALECTS_MEMREF_PIECES_CONTAINERS_H
#define ASSAY_DIALECTS_MEMREF_PIECES_CONTAINERS_H

#include "generators/builder/Regions.h"

namespace assay {

/// A tensor or a memref.
struct Container {
  mlir::Value value;
  /// Its sizes at run time, also where the type hides them.
  Sizes sizes;
  /// The allocation that a memref is a view of. Null if that is not known.
  mlir::Value root;
  /// Only a wild one gets dynamic indices, views, escapes and, if it is a
  /// scalar, uses in nested regions. Each of these stops many a pass.
  bool isWild = true;

  mlir::ShapedType type() const {
    return mlir::cast<mlir::ShapedType>(value.getType());
  }
  mlir::Type element() const { return type().getElementType(); }
  bool isTensor() const { return mlir::isa<mlir::TensorType>(value.getType()); }
  unsigned rank() const { return sizes.size(); }
  int64_t count() const { return mlir::ShapedType::getNumElements(sizes); }
  /// Its type, if that hid no size and had no layout.
  mlir::ShapedType plainType(bool isTensor) const;
};

struct Element {
  Values indices;
  bool isAffine = false;
};

/// The place of a slice.
struct Window {
  /// From the origin, with unit strides.
  Window(ProgramBuilder &b, const Sizes &extents);

  llvm::SmallVector<mlir::OpFoldResult> offsets, sizes, strides;
  /// The slice's sizes, and its type's. Some unit dimensions may be dropped.
  Sizes actual, dimensions;

  /// A slice of a tensor, or a subview. Null where the verifier cannot tell
  /// which unit dimension a subview drops.
  mlir::Value extract(ProgramBuilder &b, mlir::Value whole) const;
  mlir::Value insert(ProgramBuilder &b, mlir::Value part,
                     mlir::Value whole) const;
};

/// A tensor or a memref, in a type with these dimensions.
mlir::Value withDimensions(ProgramBuilder &b, mlir::Value value,
                           llvm::ArrayRef<int64_t> dimensions);
/// `type`, with dynamic strides and offset.
mlir::MemRefType withAnyLayout(mlir::Type type);
/// A new global of the static `type`, public or private, with any contents.
mlir::Value declareGlobalBuffer(ProgramBuilder &b, mlir::MemRefType type);

struct ContainerTraits {
  /// Null for any of the builder's types.
  mlir::Type element;
  /// The sizes of every container that is declared, unless there are none.
  Sizes sizes;
  /// How many containers are tensors, and how many are wild.
  unsigned tensorPercent = 0, wildPercent = 100;
  /// How many accesses go through a view, and through one more.
  unsigned viewPercent = 0;
  /// How many buffers are local, and how many of those are on the stack.
  unsigned localPercent = 30, stackPercent = 35;
  /// How many buffers have a layout, and how many a memory space.
  unsigned layoutPercent = 0, spacePercent = 0;
  /// How many choices between containers are made by control flow.
  unsigned flowPercent = 0;
  /// If set, buffers are variables: they are tiny, stores fill them and loads
  /// read them back. So many of them have a single element. Otherwise a local
  /// buffer is a copy of an argument, and is mostly copied back.
  std::optional<unsigned> scalarPercent;
  /// Those copies are `affine` loops.
  bool copiesInLoops = false;
  /// Some sizes, offsets and strides are values.
  bool hiddenSizes = false;
  /// Some loops and accesses are `affine` ops.
  bool affine = false;
  /// Whole containers are updated by `linalg` ops.
  bool structured = false;
  /// Local buffers are on the heap and are never freed, so they may escape.
  bool unowned = false;

  static ContainerTraits draw(ProgramBuilder &b, unsigned tensorPercent);
};

/// The state of the pieces that declare, view and access containers.
class Containers {
public:
  explicit Containers(ProgramBuilder &b, const ContainerTraits &traits = {});

  ProgramBuilder &b;
  Choices &choices;
  const ContainerTraits traits;
  /// Pieces that give a view of their operand, and that write all of it.
  Pieces views, overwrites;

  // Where containers come from: Containers.cpp.

  Container describe(mlir::Value value) const;
  Container subjectOf(const Request &request) {
    return request.operand ? describe(request.operand) : pick();
  }
  /// What one of `pieces` makes of `subject`, or else that itself.
  Container apply(llvm::ArrayRef<Piece> pieces, const Container &subject);
  /// Puts `container` in scope.
  Container track(const Container &container);
  /// Puts `value` in scope, as a view of `source`.
  mlir::Value view(const Container &source, mlir::Value value,
                   const Sizes &sizes) {
    return track({value, sizes, source.root, source.isWild}).value;
  }
  /// What `op`, which writes to `target`, has made of it.
  Container written(mlir::Operation *op, Container target);
  /// A container in scope that `accepts`; its value is null if there is none.
  Container find(llvm::function_ref<bool(const Container &)> accepts);
  Container declare(bool isWild, bool isTensor = false);
  /// A container in scope or a new one.
  Container pick(bool mustBeWild = false);
  /// The same, perhaps through views.
  Container source(bool mustBeWild = false) {
    return throughViews(pick(mustBeWild));
  }
  /// One of the same kind and sizes, which does not overlap `model`.
  Container like(const Container &model);
  void copy(mlir::Value from, mlir::Value to, const Sizes &sizes);
  /// Lets containers of the most common type pass through the regions of other
  /// pieces, and enables some of those that access them.
  void enableFlow(bool ofTensors, unsigned regionPercent);

  // Views.cpp

  /// `number` as an attribute or, where sizes are hidden, perhaps as a value.
  mlir::OpFoldResult perhapsHidden(int64_t number);
  Window drawWindow(const Container &whole);
  /// Draws new offsets and strides.
  void placeWindow(Window &window, const Container &whole);
  Container slice(const Container &whole, const Window &window);
  Container throughViews(Container container);

  // Accesses.cpp

  /// Where an index may stand: anywhere, also in `affine` ops, or also in an
  /// access of a container that is not wild.
  enum class IndexKind { Any, Affine, Constant };
  /// Puts in scope an index that is below `count`.
  mlir::Value offerIndex(mlir::Value index, int64_t count,
                         IndexKind kind = IndexKind::Any);
  mlir::Value indexBelow(int64_t count, IndexKind kind = IndexKind::Any);
  Values indicesIn(llvm::ArrayRef<int64_t> sizes,
                   IndexKind kind = IndexKind::Any);
  Element drawElement(const Container &in);
  mlir::Value load(const Container &from, const Element &at);
  mlir::Value load(const Container &from) {
    return load(from, drawElement(from));
  }
  Container store(mlir::Value value, const Container &to, const Element &at);
  Container store(mlir::Value value, const Container &to) {
    return store(value, to, drawElement(to));
  }
  /// A store of any value, or else a load that reaches a result.
  Container access(const Container &in, const Element &at,
                   unsigned storePercent = 55);

  /// Writes to a container, and gives it as it then is.
  using Change = llvm::function_ref<Container(Container)>;
  Container overwrite(const Container &to) { return apply(overwrites, to); }
  /// Applies `change` to a container or to a part of one.
  void update(Change change, bool mustBeWild = false);
  /// Applies `change` to a slice of a tensor, which then goes back in.
  Container updateWindow(const Container &whole, Window window, Change change);
  /// Applies `change` to `target` in a short loop, whose counter may index.
  Container repeat(const Container &target, Change change);

private:
  Sizes drawSizes();
  Container declareAs(mlir::ShapedType type, bool isWild = true);
  mlir::Value allocate(mlir::MemRefType plain, bool isWild);
  Container updatePart(const Container &whole, Change change);

  Sizes commonSizes;
  llvm::DenseMap<mlir::Value, Container> known;
  llvm::DenseMap<mlir::Value, std::pair<int64_t, IndexKind>> indices;
};

/// Enables the pieces for buffers that are variables, as `traits` must say.
Containers &enableVariables(ProgramBuilder &b, ContainerTraits traits);

} // namespace assay

#endif // ASSAY_DIALECTS_MEMREF_PIECES_CONTAINERS_H
