// The kinds of NarrowPrograms.h that compute with tensors.

#include "fuzz-targets/targets/NarrowPrograms.h"
#include "fuzz-targets/targets/Programs.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

void programs::tensorArithmetic(ProgramBuilder &b) {
  SmallVector<int64_t> shape(b.choices.pick({0, 0, 1, 2}));
  for (int64_t &size : shape)
    size = b.choices.pick<int64_t>({2, 3, 1, ShapedType::kDynamic});
  auto type = RankedTensorType::get(shape, b.ops.getI32Type());
  b.beginFunction();
  SmallVector<Value> values = {b.argument(type), b.argument(type)};
  if (type.hasStaticShape() && b.choices.chance(50))
    values.push_back(b.vocabulary.make(b, type));
  for (int64_t count = b.choices.between(1, 4); count > 0; --count) {
    Value left = values.back(), right = b.choices.pick(values);
    if (b.choices.chance(25)) {
      Value test = b.choices.chance(30)
                       ? b.argument(b.ops.getI1Type())
                       : b.vocabulary.compare(b, Comparison::Uge, left, right);
      values.push_back(b.vocabulary.select(b, test, right, left));
    } else if (b.choices.chance(20)) {
      left = b.compute("arith.trunci", left, type.clone(b.ops.getI8Type()));
      values.push_back(b.compute("arith.extsi", left, type));
    } else {
      values.push_back(b.compute(b.choices.pick({"arith.addi", "arith.subi",
                                                 "arith.muli", "arith.maxsi"}),
                                 {left, right}, type));
    }
  }
  b.endFunction("f", /*isPublic=*/true, values.back());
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

void programs::tensorDims(ProgramBuilder &b) {
  if (b.choices.chance(25))
    chainEndingIn(b, "pad");
  else
    b.choices.pick<Kind>({viewChain, tensorChain})(b);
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

void programs::tensorGlobals(ProgramBuilder &b) {
  Type element = b.ops.getI32Type();
  auto type = RankedTensorType::get({}, element);
  b.types.push_back(element);
  b.beginFunction();
  SmallVector<Attribute> globals(b.choices.between(1, 2));
  for (Attribute &global : globals) {
    StringAttr name = b.ops.getStringAttr(b.freshName("global"));
    global = FlatSymbolRefAttr::get(name);
    b.atModuleLevel([&] {
      b.create("ml_program.global", {}, {},
               {{"sym_name", name},
                {"sym_visibility", b.ops.getStringAttr("public")},
                {"type", TypeAttr::get(type)},
                {"is_mutable", b.ops.getUnitAttr()},
                {"value", drawLiteral(b.choices, type)}});
    });
  }
  b.enable({"global-load", 30, [&](ProgramBuilder &) {
              Value held = b.compute("ml_program.global_load", {}, type,
                                     {{"global", b.choices.pick(globals)}});
              b.define(b.compute("tensor.extract", held, element));
              return true;
            }});
  b.enable({"global-store", 30, [&](ProgramBuilder &) {
              Value held =
                  b.compute("tensor.from_elements", b.value(element), type);
              b.create("ml_program.global_store", held, {},
                       {{"global", b.choices.pick(globals)}});
              return true;
            }});
  b.enableSome(scfPieces());
  b.enableSome(callPieces());
  b.fill(b.choices.between(4, 12));
  b.endFunction("f");
}

void programs::permutedElementwise(ProgramBuilder &b) {
  b.context()->loadDialect<linalg::LinalgDialect>();
  // With equal sizes, any permutation fits.
  int64_t rank = b.choices.between(2, 3);
  auto type =
      RankedTensorType::get(SmallVector<int64_t>(rank, 2), b.ops.getI32Type());
  b.beginFunction();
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
  b.endFunction("f", /*isPublic=*/true,
                b.create<linalg::ElementwiseOp>(
                     inputs, initial, kind, b.ops.getAffineMapArrayAttr(maps))
                    ->getResults());
}

void programs::depthwiseConvolution(ProgramBuilder &b) {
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

  b.beginFunction();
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
  b.endFunction("f", /*isPublic=*/true,
                isQuantized
                    ? build.operator()<linalg::DepthwiseConv2DNhwcHwcmQOp>()
                    : build.operator()<linalg::DepthwiseConv2DNhwcHwcmOp>());
}
