// Kernels over sparse tensors of any format, between dense arguments and
// results.

#include "dialects/sparse_tensor/Dialect.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace assay;
using namespace mlir;
namespace sparse = mlir::sparse_tensor;

namespace {
class SparseProgram {
public:
  explicit SparseProgram(ProgramBuilder &b);

  bool kernel();
  bool conversions();

private:
  Attribute drawEncoding(const Sizes &sizes, bool isOutput = false);
  RankedTensorType typeOf(const Sizes &sizes, Attribute encoding = {}) {
    return RankedTensorType::get(sizes, element, encoding);
  }
  Value converted(Value tensor, Attribute encoding) {
    return b.compute(
        "sparse_tensor.convert", tensor,
        cast<RankedTensorType>(tensor.getType()).cloneWithEncoding(encoding));
  }
  Value sparseOperand(const Sizes &sizes);
  Value arithmetic(StringRef name, Value x, Value y) {
    return b.compute(("arith." + name + (element.isFloat() ? "f" : "i")).str(),
                     {x, y}, element);
  }
  bool show(Value tensor);

  ProgramBuilder &b;
  Choices &choices;
  Type element;
};
} // namespace

SparseProgram::SparseProgram(ProgramBuilder &b) : b(b), choices(b.choices) {
  b.context()
      ->loadDialect<sparse::SparseTensorDialect, linalg::LinalgDialect>();
  b.policy.makeRoomForShapes();
  element = choices.pick<Type>({b.ops.getI32Type(), b.ops.getI32Type(),
                                b.ops.getI64Type(), b.ops.getF64Type()});
}

Attribute SparseProgram::drawEncoding(const Sizes &sizes, bool isOutput) {
  using Format = sparse::LevelFormat;
  SmallVector<AffineExpr> levels, blocks;
  bool hasBlocks = !isOutput && choices.chance(6);
  for (int64_t dim : drawOrder(choices, sizes.size(), 30)) {
    levels.push_back(b.ops.getAffineDimExpr(dim));
    if (!hasBlocks || sizes[dim] % 2 != 0)
      continue;
    blocks.push_back(levels.back() % 2);
    levels.back() = levels.back().floorDiv(2);
  }
  size_t outer = levels.size();
  levels.append(blocks);
  // From here on, the levels are one list of coordinates.
  size_t list = outer > 1 && blocks.empty() && choices.chance(25)
                    ? choices.below(outer - 1)
                    : levels.size();
  bool isColumnar = choices.chance(30);
  SmallVector<sparse::LevelType> types;
  for (size_t level = 0; level < levels.size(); ++level) {
    Format format =
        level > list    ? Format::Singleton
        : level == list ? Format::Compressed
        : level >= outer
            ? Format::Dense
            : choices.pick({Format::Compressed, Format::Dense,
                            Format::Compressed, Format::Dense,
                            Format::Compressed, Format::LooseCompressed});
    SmallVector<sparse::LevelPropNonDefault> properties;
    if (level >= list && level + 1 < levels.size())
      properties.push_back(sparse::LevelPropNonDefault::Nonunique);
    if (level > list && isColumnar)
      properties.push_back(sparse::LevelPropNonDefault::SoA);
    types.push_back(*sparse::buildLevelType(
        format, {properties.begin(), properties.end()}));
  }
  unsigned positionWidth = choices.pick({0, 0, 0, 32, 8});
  return sparse::SparseTensorEncodingAttr::get(
      b.context(), types, AffineMap::get(sizes.size(), 0, levels, b.context()),
      AffineMap(), positionWidth, choices.pick({0, 0, 0, 32, 8}));
}

/// An argument, of which about half the elements are set to zero.
Value SparseProgram::sparseOperand(const Sizes &sizes) {
  Value tensor = b.argument(typeOf(sizes));
  SmallVector<Attribute> mask(ShapedType::getNumElements(sizes));
  for (Attribute &factor : mask)
    factor = choices.chance(50) ? b.ops.getOneAttr(element)
                                : b.ops.getZeroAttr(element);
  auto product = b.create<linalg::MulOp>(
      ValueRange{tensor, b.vocabulary->constant(
                             DenseElementsAttr::get(typeOf(sizes), mask))},
      tensor);
  return converted(product.getResult(0), drawEncoding(sizes));
}

bool SparseProgram::show(Value tensor) {
  bool isSparse = bool(sparse::getSparseTensorEncoding(tensor.getType()));
  return bool(b.define(isSparse ? converted(tensor, {}) : tensor));
}

/// A `linalg.generic` whose operands each take some of its loops.
bool SparseProgram::kernel() {
  Sizes loops(choices.pick({2, 1, 2, 2, 3}));
  for (int64_t &size : loops)
    size = choices.between(2, loops.size() > 2 ? 3 : 4);
  SmallVector<AffineMap> maps;
  auto addMap = [&](unsigned rank) {
    SmallVector<int64_t> dims = drawPositions(choices, loops.size(), rank);
    if (choices.chance(15))
      std::ranges::reverse(dims);
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        loops.size(), SmallVector<unsigned>(dims.begin(), dims.end()),
        b.context()));
    return Sizes(maps.back().compose(loops));
  };
  SmallVector<Value> inputs{sparseOperand(addMap(loops.size()))};
  for (int count = choices.pick({1, 0, 1, 2}); count > 0; --count) {
    Sizes sizes =
        addMap(choices.chance(60) ? loops.size()
                                  : choices.between(1, llvm::size(loops)));
    inputs.push_back(choices.chance(65) ? sparseOperand(sizes)
                                        : b.argument(typeOf(sizes)));
  }
  Sizes sizes =
      addMap(choices.chance(55) ? loops.size() : choices.below(loops.size()));
  bool reduces = sizes.size() < loops.size();
  bool isSparse = !sizes.empty() && choices.chance(40);
  // A dense output that is not accumulated into must start as zeros.
  Value output =
      isSparse
          ? b.compute("tensor.empty", {},
                      typeOf(sizes, drawEncoding(sizes, /*isOutput=*/true)))
      : reduces ? b.argument(typeOf(sizes))
                : b.vocabulary->constant(b.ops.getZeroAttr(typeOf(sizes)));
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop = 0; loop < loops.size(); ++loop)
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);

  auto op = b.create<linalg::GenericOp>(output.getType(), inputs, output, maps,
                                        iterators);
  Block *body =
      b.addBlock(op.getRegion(), SmallVector<Type>(inputs.size() + 1, element));
  b.enter(body);
  Value value = body->getArgument(0);
  for (Value next : body->getArguments().drop_front().drop_back())
    value = arithmetic(choices.pickWord("mul add mul sub"), value, next);
  if (choices.chance(25))
    value = arithmetic(choices.pickWord("mul mul add"), value,
                       b.vocabulary->convert(b.index(3), element));
  if (reduces)
    value =
        arithmetic(isSparse ? "add" : choices.pickWord("add add add sub mul"),
                   body->getArguments().back(), value);
  b.create<linalg::YieldOp>(value);
  b.leave();
  return show(op.getResult(0));
}

bool SparseProgram::conversions() {
  Sizes sizes(choices.between(1, 3));
  for (int64_t &size : sizes)
    size = choices.between(2, sizes.size() > 2 ? 2 : 4);
  Value tensor = sparseOperand(sizes);
  if (choices.chance(35)) {
    uint64_t dim = choices.below(sizes.size());
    Value other = sparseOperand(sizes);
    sizes[dim] *= 2;
    return show(b.compute(
        "sparse_tensor.concatenate", {tensor, other},
        typeOf(sizes, choices.chance(70) ? drawEncoding(sizes, true) : nullptr),
        {{"dimension", b.ops.getIndexAttr(static_cast<int64_t>(dim))}}));
  }
  return show(choices.chance(70) ? converted(tensor, drawEncoding(sizes))
                                 : tensor);
}

void assay::addSparsePieces(GeneratorTable &table) {
  table.addPieces("sparse", {{"kernel", 30, &SparseProgram::kernel},
                             {"conversions", 10, &SparseProgram::conversions}});
  table.addKind("sparse", [](ProgramBuilder &b) {
    b.enable("sparse");
    b.fillEntry(1, 1);
  });
}
