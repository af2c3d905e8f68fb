#include "oracles/translate/Lanes.h"

using namespace mlir;

namespace assay {

static ArrayRef<int64_t> laneShapeOf(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

void forEachLane(ArrayRef<int64_t> shape,
                 function_ref<void(LanePosition)> visit) {
  SmallVector<int64_t> position(shape.size());
  for (int64_t left = ShapedType::getNumElements(shape); left > 0; --left) {
    visit(position);
    for (size_t dim = shape.size(); dim-- > 0;) {
      if (++position[dim] < shape[dim])
        break;
      position[dim] = 0;
    }
  }
}

Lanes::Lanes(Translator &t, Value value)
    : Lanes(laneShapeOf(value), t.parts(value)) {}

size_t Lanes::numberOf(LanePosition position) const {
  size_t number = 0;
  for (auto [index, size] : llvm::zip(position, shape))
    number = number * size + index;
  return number;
}

void bindLanes(Translator &t, Value result,
               function_ref<Scalar(LanePosition)> compute) {
  Scalars values;
  forEachLane(laneShapeOf(result), [&](LanePosition position) {
    values.push_back(compute(position));
  });
  t.bind(result, values);
}

bool hasPlainLanes(Translator &t, Operation *op) {
  auto isPlain = [&](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return !vector || t.info(vector.getElementType()).parts.size() == 1;
  };
  if (llvm::all_of(op->getOperandTypes(), isPlain) &&
      llvm::all_of(op->getResultTypes(), isPlain))
    return true;
  t.unsupported(op->getName().getStringRef() + " on lanes of this type");
  return false;
}

} // namespace assay
