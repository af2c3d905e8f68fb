// The shapes of arrays, and the verifiers of the ops on them.

#include "plugins/array/dialects/Syntax.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace assay::llzk;

std::optional<int64_t> assay::llzk::constantIndex(Value index) {
  APInt value;
  if (!matchPattern(index, m_ConstantInt(&value)))
    return std::nullopt;
  return value.trySExtValue();
}

LogicalResult ArrayType::verify(function_ref<InFlightDiagnostic()> emitError,
                                ArrayRef<Attribute> dimensions,
                                Type elementType) {
  if (dimensions.empty())
    return emitError() << "an array needs at least one dimension";
  for (Attribute dimension : dimensions) {
    auto size = llvm::dyn_cast<IntegerAttr>(dimension);
    bool valid =
        size ? size.getType().isIndex() &&
                   ShapedType::isStatic(size.getInt()) == (size.getInt() >= 0)
             : llvm::isa<SymbolRefAttr, AffineMapAttr>(dimension);
    if (!valid)
      return emitError() << "a dimension is a size, '?', a symbol or an affine "
                            "map, not "
                         << dimension;
  }
  // An opaque type is one of LLZK's that this plugin lacks, such as a struct.
  if (!llvm::isa<FeltType, IndexType, OpaqueType>(elementType) &&
      !elementType.isSignlessInteger(1))
    return emitError() << "an element is a felt, an index or an i1, not "
                       << elementType;
  return success();
}

std::optional<int64_t> ArrayType::getStaticSize(size_t dimension) const {
  auto size = llvm::dyn_cast<IntegerAttr>(getDimensions()[dimension]);
  if (!size || ShapedType::isDynamic(size.getInt()))
    return std::nullopt;
  return size.getInt();
}

std::optional<int64_t> ArrayType::getNumElements() const {
  uint64_t count = 1;
  for (size_t dimension : llvm::seq(getRank())) {
    std::optional<int64_t> size = getStaticSize(dimension);
    if (!size)
      return std::nullopt;
    count = llvm::SaturatingMultiply<uint64_t>(count, *size);
  }
  return std::min<uint64_t>(count, INT64_MAX);
}

bool ArrayType::isSplittable() const {
  return getNumElements().value_or(INT64_MAX) <= maxSplitElements;
}

ArrayType ArrayType::dropDimensions(size_t count) const {
  return get(getContext(), getDimensions().drop_front(count), getElementType());
}

SmallVector<int64_t> ArrayType::getIndicesOf(int64_t position) const {
  SmallVector<int64_t> indices(getRank());
  for (size_t dimension : llvm::reverse(llvm::seq(getRank()))) {
    indices[dimension] = position % *getStaticSize(dimension);
    position /= *getStaticSize(dimension);
  }
  return indices;
}

std::optional<int64_t> ArrayType::getPositionOf(ValueRange indices) const {
  uint64_t position = 0;
  for (auto [dimension, value] : llvm::enumerate(indices)) {
    std::optional<int64_t> index = constantIndex(value);
    std::optional<int64_t> size = getStaticSize(dimension);
    if (!index || !size || *index < 0 || *index >= *size)
      return std::nullopt;
    position = position * *size + *index;
  }
  return position;
}

LogicalResult NewOp::verify() {
  ValueRange elements = getElements();
  if (!elements.empty() &&
      getType().getNumElements() != static_cast<int64_t>(elements.size()))
    return emitOpError("takes no elements, or all those of a static shape");
  for (Type type : elements.getTypes())
    if (type != getType().getElementType())
      return emitOpError("has an element of the wrong type ") << type;
  return verifyMapOperands(*this, getMapOperands().size(), getNumDimsPerMap(),
                           getMapOpGroupSizes());
}

template <typename AccessOp>
static LogicalResult verifyElementAccess(AccessOp op, Type element) {
  ArrayType array = op.getArray().getType();
  if (op.getIndices().size() != array.getRank())
    return op.emitOpError("needs one index for each dimension of ") << array;
  if (element != array.getElementType())
    return op.emitOpError("accesses ") << element << " in " << array;
  return success();
}

LogicalResult ReadOp::verify() { return verifyElementAccess(*this, getType()); }

LogicalResult WriteOp::verify() {
  return verifyElementAccess(*this, getValue().getType());
}

LogicalResult ExtractOp::inferReturnTypes(MLIRContext *,
                                          std::optional<Location> location,
                                          ValueRange operands, DictionaryAttr,
                                          OpaqueProperties, RegionRange,
                                          SmallVectorImpl<Type> &types) {
  auto array = operands.empty()
                   ? ArrayType()
                   : llvm::dyn_cast<ArrayType>(operands.front().getType());
  if (!array || operands.size() > array.getRank())
    return emitOptionalError(location, "'array.extract' needs an array, and "
                                       "fewer indices than its rank");
  types.push_back(array.dropDimensions(operands.size() - 1));
  return success();
}

LogicalResult InsertOp::verify() {
  ArrayType array = getArray().getType();
  if (getIndices().size() >= array.getRank())
    return emitOpError("needs fewer indices than the rank of ") << array;
  ArrayType expected = array.dropDimensions(getIndices().size());
  if (getSource().getType() != expected)
    return emitOpError("needs a subarray of type ") << expected;
  return success();
}
