#include "dialects/arith/Promises.h"

#include "dialects/arith/Dialect.h"
#include "oracles/judge/Promises.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

/// `truths` is an `i1` or a vector of them.
static Value allLanesHold(ImplicitLocOpBuilder &builder, Value truths) {
  auto type = dyn_cast<VectorType>(truths.getType());
  if (!type)
    return truths;
  if (type.getRank() == 0)
    return vector::ExtractOp::create(builder, truths);
  Value start = arith::ConstantOp::create(builder, builder.getBoolAttr(true));
  return vector::MultiDimReductionOp::create(
      builder, truths, start, SmallVector<bool>(type.getRank(), true),
      vector::CombiningKind::AND);
}

static void assumeEqual(ImplicitLocOpBuilder &builder, Value a, Value b) {
  builder.getContext()->loadDialect<LLVM::LLVMDialect, vector::VectorDialect>();
  Value isEqual =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, a, b);
  LLVM::AssumeOp::create(builder, allLanesHold(builder, isEqual));
}

void assay::assumeIndexFits(ImplicitLocOpBuilder &builder, Value index,
                            unsigned bits, bool isSigned) {
  builder.getContext()->loadDialect<arith::ArithDialect>();
  Type narrowType = builder.getIntegerType(bits);
  if (auto lanes = dyn_cast<VectorType>(index.getType()))
    narrowType = lanes.clone(narrowType);
  auto castTo = [&](Type type, Value value) -> Value {
    if (isSigned)
      return arith::IndexCastOp::create(builder, type, value);
    return arith::IndexCastUIOp::create(builder, type, value);
  };
  assumeEqual(builder, castTo(index.getType(), castTo(narrowType, index)),
              index);
}

/// Bounds the index of each cast whose integer is wider than the widest.
static std::string promiseNarrowCasts(ModuleOp program,
                                      const Liberties &liberties) {
  unsigned bits = liberties.widestInteger;
  SmallVector<Operation *> casts;
  program.walk([&](Operation *op) {
    if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
      casts.push_back(op);
  });
  std::string words;
  for (Operation *op : casts) {
    Value index = op->getOperand(0), integer = op->getResult(0);
    if (getElementTypeOrSelf(integer).isIndex())
      std::swap(index, integer);
    if (!isa<IndexType, VectorType>(index.getType()) ||
        getElementTypeOrSelf(integer).getIntOrFloatBitWidth() <= bits)
      continue;
    ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
    builder.setInsertionPointAfter(op);
    assumeIndexFits(builder, index, bits, isa<arith::IndexCastOp>(op));
    words = "indices in wide casts fit in " + std::to_string(bits) + " bits";
  }
  return words;
}

/// Equates the dynamic sizes of the tensors of each select.
static std::string promiseEqualShapes(ModuleOp program, const Liberties &) {
  program.getContext()->loadDialect<tensor::TensorDialect>();
  std::string words;
  program.walk([&](arith::SelectOp select) {
    auto type = dyn_cast<RankedTensorType>(select.getType());
    ImplicitLocOpBuilder builder(select.getLoc(), select);
    for (int64_t dim = 0; type && dim < type.getRank(); ++dim) {
      if (!type.isDynamicDim(dim))
        continue;
      Value first = tensor::DimOp::create(builder, select.getTrueValue(), dim);
      assumeEqual(builder, first,
                  tensor::DimOp::create(builder, select.getFalseValue(), dim));
      words = "the tensors of a select have one shape";
    }
  });
  return words;
}

void assay::addArithPromises(PromiseTable &table) {
  table.promises.push_back({[](const Liberties &liberties) {
                              return liberties.widestInteger != 0 &&
                                     liberties.widestInteger <
                                         IndexType::kInternalStorageBitWidth;
                            },
                            promiseNarrowCasts});
  table.promises.push_back(
      {[](const Liberties &liberties) { return liberties.assumesEqualShapes; },
       promiseEqualShapes});
}
