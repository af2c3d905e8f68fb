#include "oracles/judge/Promises.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

/// `truths` is an `i1` or a vector of them.
static mlir::Value allLanesHold(mlir::ImplicitLocOpBuilder &builder,
                                mlir::Value truths) {
  auto type = llvm::dyn_cast<mlir::VectorType>(truths.getType());
  if (!type)
    return truths;
  if (type.getRank() == 0)
    return mlir::vector::ExtractOp::create(builder, truths);
  mlir::Value start =
      mlir::arith::ConstantOp::create(builder, builder.getBoolAttr(true));
  return mlir::vector::MultiDimReductionOp::create(
      builder, truths, start, llvm::SmallVector<bool>(type.getRank(), true),
      mlir::vector::CombiningKind::AND);
}

/// Assumes that `Cast` takes `index`, or each of its lanes, to `bits` and back.
template <typename Cast>
static void assumeIndexFits(mlir::ImplicitLocOpBuilder &builder,
                            mlir::Value index, unsigned bits) {
  mlir::Type narrowType = builder.getIntegerType(bits);
  if (auto lanes = llvm::dyn_cast<mlir::VectorType>(index.getType()))
    narrowType = lanes.clone(narrowType);
  mlir::Value narrow = Cast::create(builder, narrowType, index);
  mlir::Value wide = Cast::create(builder, index.getType(), narrow);
  mlir::Value fits = mlir::arith::CmpIOp::create(
      builder, mlir::arith::CmpIPredicate::eq, wide, index);
  mlir::LLVM::AssumeOp::create(builder, allLanesHold(builder, fits));
}

/// Bounds the masks and the transfers. False if there are none.
static bool promiseNarrowVectorIndices(mlir::ModuleOp program) {
  bool isPromised = false;
  program.walk([&](mlir::Operation *op) {
    llvm::StringRef name = op->getName().getStringRef();
    if (name != "vector.create_mask" && !name.starts_with("vector.transfer_"))
      return;
    // A vector.mask holds one op alone.
    mlir::Operation *parent = op->getParentOp();
    mlir::ImplicitLocOpBuilder builder(
        op->getLoc(), llvm::isa<mlir::vector::MaskOp>(parent) ? parent : op);
    for (mlir::Value operand : op->getOperands())
      if (operand.getType().isIndex())
        assumeIndexFits<mlir::arith::IndexCastOp>(builder, operand, 32);
    isPromised = true;
  });
  return isPromised;
}

/// Bounds the index of each `Cast` whose integer has more than `bits`. False if
/// there is none.
template <typename Cast>
static bool promiseNarrowCasts(mlir::ModuleOp program, unsigned bits) {
  bool isPromised = false;
  program.walk([&](Cast cast) {
    mlir::Value index = cast.getIn();
    mlir::Value integer = cast.getOut();
    if (mlir::getElementTypeOrSelf(integer).isIndex())
      std::swap(index, integer);
    if (!llvm::isa<mlir::IndexType, mlir::VectorType>(index.getType()) ||
        mlir::getElementTypeOrSelf(integer).getIntOrFloatBitWidth() <= bits)
      return;
    mlir::ImplicitLocOpBuilder builder(cast.getLoc(), cast.getContext());
    builder.setInsertionPointAfter(cast);
    assumeIndexFits<Cast>(builder, index, bits);
    isPromised = true;
  });
  return isPromised;
}

/// Equates the dynamic sizes of the tensors of each select. False if there are
/// none.
static bool promiseEqualShapes(mlir::ModuleOp program) {
  bool isPromised = false;
  program.walk([&](mlir::arith::SelectOp select) {
    auto type = llvm::dyn_cast<mlir::RankedTensorType>(select.getType());
    if (!type)
      return;
    mlir::ImplicitLocOpBuilder builder(select.getLoc(), select);
    for (int64_t dim = 0; dim < type.getRank(); ++dim) {
      if (!type.isDynamicDim(dim))
        continue;
      mlir::Value first =
          mlir::tensor::DimOp::create(builder, select.getTrueValue(), dim);
      mlir::Value second =
          mlir::tensor::DimOp::create(builder, select.getFalseValue(), dim);
      mlir::Value isEqual = mlir::arith::CmpIOp::create(
          builder, mlir::arith::CmpIPredicate::eq, first, second);
      mlir::LLVM::AssumeOp::create(builder, isEqual);
      isPromised = true;
    }
  });
  return isPromised;
}

/// Returns the promises that it has put into `program`, in words.
static std::vector<std::string>
statePromises(mlir::ModuleOp program, const assay::Liberties &liberties) {
  program.getContext()
      ->loadDialect<mlir::arith::ArithDialect, mlir::LLVM::LLVMDialect,
                    mlir::tensor::TensorDialect, mlir::vector::VectorDialect>();
  std::vector<std::string> promises;
  unsigned bits = liberties.widestInteger;
  if (bits != 0 && bits < mlir::IndexType::kInternalStorageBitWidth) {
    bool hasCasts = promiseNarrowCasts<mlir::arith::IndexCastOp>(program, bits);
    hasCasts |= promiseNarrowCasts<mlir::arith::IndexCastUIOp>(program, bits);
    if (hasCasts)
      promises.push_back("indices in wide casts fit in " +
                         std::to_string(bits) + " bits");
  }
  if (liberties.assumesNarrowIndices && promiseNarrowVectorIndices(program))
    promises.emplace_back("vector indices fit in 32 bits");
  if (liberties.assumesEqualShapes && promiseEqualShapes(program))
    promises.emplace_back("the tensors of a select have one shape");
  return promises;
}

void assay::judgeAgainUnderPromises(
    llvm::MutableArrayRef<Judgement> judgements, mlir::ModuleOp source,
    const Liberties &liberties,
    llvm::function_ref<Judgement(mlir::ModuleOp, const std::string &)> judge) {
  if (!liberties.assumesNarrowIndices && !liberties.assumesEqualShapes &&
      liberties.widestInteger == 0)
    return;
  for (Judgement &judgement : judgements) {
    if (judgement.verdict != Verdict::Miscompile || !judgement.witness)
      continue;
    mlir::OwningOpRef<mlir::ModuleOp> copy = source.clone();
    std::vector<std::string> promises = statePromises(*copy, liberties);
    if (promises.empty())
      return;
    judgement = judge(*copy, judgement.function);
    llvm::append_range(judgement.assumptions, promises);
  }
}
