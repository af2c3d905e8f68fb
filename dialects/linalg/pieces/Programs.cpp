// Kinds of program that are made of `linalg` ops.

#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/pieces/TensorProgram.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

/// `adjust` sets the traits of a chain that ends in one of the pieces `roots`.
static void buildChain(ProgramBuilder &b,
                       function_ref<void(TensorTraits &)> adjust,
                       StringRef roots = "linalg",
                       StringRef earlier = "linalg") {
  TensorTraits traits = TensorTraits::draw(b.choices);
  traits.onBuffers = false;
  traits.numProducers = b.choices.between(0, 3);
  adjust(traits);
  auto &program = b.state<TensorProgram>(traits);
  program.earlierProducers = piecesNamed(earlier);
  program.buildChain(roots);
  program.finish();
}

/// A few kinds of op alone, so that each pair of them meets often.
static void buildChainOf(ProgramBuilder &b, StringRef names) {
  b.policy.constantPercent = b.choices.pick({0, 60});
  auto adjust = [&](TensorTraits &traits) {
    traits.numProducers = b.choices.between(2, 4);
    traits.unitExtents = b.choices.chance(25);
  };
  buildChain(b, adjust, names, names);
}

void assay::chainEndingIn(ProgramBuilder &b, StringRef names) {
  auto adjust = [&](TensorTraits &traits) {
    traits.numProducers = 0;
    traits.unitExtents = b.choices.chance(30);
  };
  buildChain(b, adjust, names);
}

static void tensorChain(ProgramBuilder &b) {
  if (!b.choices.chance(35))
    return buildChain(b, [](TensorTraits &) {});
  Pieces all = piecesNamed("linalg");
  SmallVector<std::string> names(b.choices.between(1, 3));
  for (std::string &name : names)
    name = "linalg." + b.choices.pick(all).name.str();
  buildChainOf(b, llvm::join(names, " "));
}

static void bufferChain(ProgramBuilder &b) {
  buildChain(
      b, [](TensorTraits &traits) { traits.onBuffers = true; }, "structured");
}

static void viewChain(ProgramBuilder &b) {
  buildChain(b, [](TensorTraits &traits) { traits.views = true; });
}

static void unitChain(ProgramBuilder &b) {
  buildChain(b, [&](TensorTraits &traits) {
    traits.unitExtents = true;
    traits.onBuffers = b.choices.chance(15);
  });
}

/// Packs and unpacks, with the ops that fold into them.
static void relayoutChain(ProgramBuilder &b) {
  buildChainOf(b, b.choices.alternatives(
                      "linalg.pack linalg.unpack linalg.<transpose|pad|fill>"));
}

/// Hides the static sizes of the result of `op` behind a cast.
static void forgetSizes(ProgramBuilder &b, Operation *op) {
  Value result = op->getResult(0);
  auto type = cast<RankedTensorType>(result.getType());
  result.setType(
      type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic)));
  b.ops.setInsertionPointAfter(op);
  auto back = b.create<tensor::CastOp>(type, result);
  result.replaceAllUsesExcept(back, back);
}

/// A chain that also returns sizes of its results.
static void tensorDims(ProgramBuilder &b) {
  if (b.choices.chance(25))
    chainEndingIn(b, "linalg.pad");
  else
    b.choices.pick({viewChain, tensorChain})(b);
  auto function = b.module().lookupSymbol<func::FuncOp>("f");
  Block &body = function.front();
  for (auto concat : llvm::to_vector(body.getOps<tensor::ConcatOp>()))
    forgetSizes(b, concat);

  SmallVector<Value> tensors;
  for (Operation &op : body)
    for (Value result : op.getResults())
      if (auto type = dyn_cast<RankedTensorType>(result.getType());
          type && type.getRank() > 0)
        tensors.push_back(result);
  Operation *end = body.getTerminator();
  b.ops.setInsertionPoint(end);
  for (Value tensor : ArrayRef(tensors).take_back(3)) {
    int64_t rank = cast<ShapedType>(tensor.getType()).getRank();
    Value size =
        b.create<tensor::DimOp>(tensor, b.index(b.choices.below(rank)));
    end->insertOperands(end->getNumOperands(), size);
  }
  function.setType(b.ops.getFunctionType(function.getArgumentTypes(),
                                         end->getOperandTypes()));
}

/// `linalg.elementwise` on transposed operands.
static void permutedElementwise(ProgramBuilder &b) {
  b.context()->loadDialect<linalg::LinalgDialect>();
  // With equal sizes, any permutation fits.
  int64_t rank = b.choices.between(2, 3);
  auto type =
      RankedTensorType::get(SmallVector<int64_t>(rank, 2), b.ops.getI32Type());
  Value initial = b.argument(type);
  SmallVector<Value> inputs = {b.argument(type), b.argument(type)};
  for (Value &input : inputs)
    for (int64_t left = b.choices.pick({1, 1, 0, 2}); left > 0; --left)
      input = b.create<linalg::TransposeOp>(input, initial,
                                            drawPermutation(b.choices, rank))
                  ->getResult(0);
  SmallVector<AffineMap> maps(3, b.ops.getMultiDimIdentityMap(rank));
  for (AffineMap &map : maps)
    if (b.choices.chance(30))
      map = AffineMap::getPermutationMap(drawPermutation(b.choices, rank),
                                         b.context());
  auto kind = linalg::ElementwiseKindAttr::get(
      b.context(), b.choices.pick({linalg::ElementwiseKind::sub,
                                   linalg::ElementwiseKind::mul}));
  b.endEntry(b.create<linalg::ElementwiseOp>(inputs, initial, kind,
                                             b.ops.getAffineMapArrayAttr(maps))
                 ->getResults());
}

static void depthwiseConvolution(ProgramBuilder &b) {
  int64_t batch = b.choices.between(1, 2), channels = b.choices.between(1, 3);
  int64_t multiplier = b.choices.pick({1, 1, 1, 2});
  SmallVector<int64_t> input = {batch}, filter, output = {batch};
  SmallVector<int64_t> strides, dilations;
  for (unsigned axis = 0; axis < 2; ++axis) {
    strides.push_back(b.choices.between(1, 2));
    dilations.push_back(b.choices.between(1, 2));
    filter.push_back(b.choices.between(1, 2));
    output.push_back(b.choices.between(1, 3));
    input.push_back((output.back() - 1) * strides.back() +
                    (filter.back() - 1) * dilations.back() + 1);
  }
  input.push_back(channels);
  filter.append({channels, multiplier});
  output.append({channels, multiplier});

  Type sum = b.ops.getI32Type();
  Type element = b.choices.pick<Type>({sum, b.ops.getI8Type()});
  SmallVector<Value> inputs = {
      b.argument(RankedTensorType::get(input, element)),
      b.argument(RankedTensorType::get(filter, element))};
  Value initial = b.argument(RankedTensorType::get(output, sum));
  auto build = [&]<typename Convolution>() {
    return b
        .create<Convolution>(initial.getType(), inputs, initial,
                             b.ops.getI64TensorAttr(strides),
                             b.ops.getI64TensorAttr(dilations))
        .getResult(0);
  };
  bool isQuantized = b.choices.chance(40);
  if (isQuantized)
    inputs.append({b.argument(sum), b.argument(sum)});
  b.endEntry(isQuantized
                 ? build.operator()<linalg::DepthwiseConv2DNhwcHwcmQOp>()
                 : build.operator()<linalg::DepthwiseConv2DNhwcHwcmOp>());
}

void assay::addLinalgPrograms(GeneratorTable &table) {
  table.addKind("tensor-chain", tensorChain);
  table.addKind("buffer-chain", bufferChain);
  table.addKind("view-chain", viewChain);
  table.addKind("unit-chain", unitChain);
  table.addKind("relayout-chain", relayoutChain);
  table.addKind("matmul",
                [](ProgramBuilder &b) { chainEndingIn(b, "linalg.matmul"); });
  table.addKind("contraction-sums", [](ProgramBuilder &b) {
    buildChainOf(b, "linalg.named-pointwise linalg.matmul");
  });
  table.addKind("tensor-dims", tensorDims);
  table.addKind("permuted-elementwise", permutedElementwise);
  table.addKind("depthwise-convolution", depthwiseConvolution);
}
