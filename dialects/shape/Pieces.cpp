// Computations on the shapes of tensors.

#include "dialects/shape/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/ProgramBuilder.h"

#include "mlir/Dialect/Shape/IR/Shape.h"

using namespace assay;
using namespace mlir;

namespace {
/// A program computes with `!shape.shape` and `!shape.size`, or with tensors
/// and indices.
struct ShapeValues {
  explicit ShapeValues(ProgramBuilder &b)
      : b(b), hasOwnTypes(b.choices.chance(25)) {
    b.context()->loadDialect<shape::ShapeDialect>();
    shapes = hasOwnTypes ? Type(shape::ShapeType::get(b.context()))
                         : shape::getExtentTensorType(b.context());
    sizes = hasOwnTypes ? Type(shape::SizeType::get(b.context()))
                        : b.ops.getIndexType();
  }

  Value tensor();
  Value shape();
  SmallVector<Value> someShapes() {
    SmallVector<Value> drawn(b.choices.pick({2, 2, 3}));
    std::ranges::generate(drawn, [&] { return shape(); });
    return drawn;
  }
  Value number(int64_t value) {
    return hasOwnTypes ? b.create<shape::ConstSizeOp>(value) : b.index(value);
  }
  Value size();
  /// Lets a shape or a size reach a result.
  bool show(Value value);

  ProgramBuilder &b;
  bool hasOwnTypes;
  Type shapes, sizes;
};
} // namespace

Value ShapeValues::tensor() {
  Sizes shape(b.choices.pick({1, 2, 2, 0, 3}));
  for (int64_t &extent : shape)
    extent = b.choices.pick<int64_t>(
        {ShapedType::kDynamic, ShapedType::kDynamic, 1, 2});
  return b.argument(RankedTensorType::get(shape, b.ops.getI8Type()));
}

Value ShapeValues::shape() {
  Value known = b.find([&](Value value) { return value.getType() == shapes; });
  if (known && b.choices.chance(50))
    return known;
  if (b.choices.chance(65))
    return b.offer(b.compute("shape.shape_of", tensor(), shapes));
  Sizes extents(b.choices.below(3));
  for (int64_t &extent : extents)
    extent = b.choices.pick({1, 2, 1, 3, 0});
  return b.compute("shape.const_shape", {},
                   hasOwnTypes ? shapes
                               : shape::getExtentTensorType(
                                     b.context(), llvm::size(extents)),
                   {{"shape", b.ops.getIndexTensorAttr(extents)}});
}

Value ShapeValues::size() {
  switch (b.choices.below(5)) {
  case 0:
    return number(b.choices.between(0, 3));
  case 1:
    return b.compute("shape.rank", shape(), sizes);
  case 2:
    return b.compute("shape.num_elements", shape(), sizes);
  case 3: {
    Value whole = shape();
    return b.compute("shape.get_extent", {whole, number(0)}, sizes);
  }
  default:
    Value left = size();
    return b.compute(b.choices.pickWord("shape.add shape.mul shape.div"),
                     {left, b.choices.chance(50) ? number(2) : size()}, sizes);
  }
}

bool ShapeValues::show(Value value) {
  if (isa<shape::ShapeType>(value.getType()))
    value = b.compute("shape.to_extent_tensor", b.offer(value),
                      shape::getExtentTensorType(b.context()));
  else if (isa<shape::SizeType>(value.getType()))
    value = b.compute("shape.size_to_index", value, b.ops.getIndexType());
  return bool(b.define(value));
}

static bool buildConstraint(ShapeValues &s) {
  ProgramBuilder &b = s.b;
  Type witness = shape::WitnessType::get(b.context());
  SmallVector<Value> witnesses(b.choices.between(1, 2));
  for (Value &one : witnesses)
    one =
        b.compute(b.choices.pickWord("shape.cstr_broadcastable shape.cstr_eq"),
                  s.someShapes(), witness);
  Operation *op = b.create("shape.assuming",
                           b.compute("shape.assuming_all", witnesses, witness),
                           s.shapes, {}, /*numRegions=*/1);
  b.enter(b.addBlock(op->getRegion(0)));
  b.create("shape.assuming_yield",
           b.compute("shape.broadcast",
                     witnesses[0].getDefiningOp()->getOperands(), s.shapes));
  b.leave();
  return s.show(op->getResult(0));
}

static bool buildValueWithShape(ShapeValues &s) {
  ProgramBuilder &b = s.b;
  Value tensor = s.tensor();
  Value doubled = b.binary(IntegerOp::Add, tensor, tensor);
  Value both =
      b.compute("shape.with_shape",
                {doubled, b.compute("shape.shape_of", tensor, s.shapes)},
                shape::ValueShapeType::get(b.context()));
  return s.show(b.compute("shape.value_of", both, tensor.getType()));
}

static bool buildSplit(ShapeValues &s) {
  Value whole = s.shape();
  Operation *split = s.b.create("shape.split_at",
                                {whole, s.b.index(s.b.choices.between(-1, 1))},
                                {s.shapes, s.shapes});
  return s.show(s.b.choices.chance(70)
                    ? split->getResult(s.b.choices.below(2))
                    : s.b.compute("shape.concat",
                                  {split->getResult(1), split->getResult(0)},
                                  s.shapes));
}

void assay::addShapePieces(GeneratorTable &table) {
  table.addPieces(
      "shape",
      {{"size", 12, +[](ShapeValues &s) { return s.show(s.size()); }},
       {"broadcast", 10,
        +[](ShapeValues &s) {
          return s.show(
              s.b.compute("shape.broadcast", s.someShapes(), s.shapes));
        }},
       {"test", 8,
        +[](ShapeValues &s) {
          StringRef name =
              s.b.choices.pickWord("shape.shape_eq shape.is_broadcastable");
          return s.show(s.b.compute(name, s.someShapes(), s.b.ops.getI1Type()));
        }},
       {"split", 5, buildSplit},
       {"constraint", 8, buildConstraint},
       {"with", 3, buildValueWithShape}});
  table.addKind("shapes", [](ProgramBuilder &b) {
    b.policy.makeRoomForShapes();
    b.enableSome("shape");
    b.fillEntry(1, 3);
  });
}
