// The arithmetic that says nothing of the cause of a failure.

#include "dialects/arith/Dialect.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace assay;

/// Passes on structured ops and on nests over buffers do not look at the
/// arithmetic, which is only there to make an order show.
static bool isIncidentalArithmetic(Operation *op) {
  // A run-time size or tile size.
  if (isa<arith::AddIOp, arith::RemUIOp>(op) &&
      op->getResult(0).getType().isIndex() &&
      !op->getBlock()->getOps<linalg::LinalgOp>().empty())
    return true;
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    if (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap())
      return false;
  if (op->getParentOfType<linalg::LinalgOp>() ||
      op->getParentOfType<tensor::PadOp>())
    return isa_and_nonnull<arith::ArithDialect>(op->getDialect());
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::XOrIOp,
             arith::IndexCastOp, affine::AffineApplyOp>(op) &&
         (op->getParentOfType<affine::AffineForOp>() ||
          op->getParentOfType<scf::ParallelOp>());
}

/// Around the op that a pattern rewrites, scalar ops only supply its operands.
static void dropOperandSuppliers(Shape &shape) {
  std::erase_if(shape, [](StringRef kind) {
    return kind.starts_with("arith.") || kind.starts_with("index.") ||
           kind.starts_with("math.");
  });
}

/// Beside other arithmetic, integer casts only bring a value to a width at
/// which it goes wrong, or back.
static void dropCasts(Shape &shape) {
  auto isCast = [](StringRef kind) {
    return llvm::is_contained({"arith.extsi", "arith.extui", "arith.trunci",
                               "arith.index_cast", "arith.index_castui"},
                              kind);
  };
  if (llvm::any_of(shape, [&](StringRef kind) {
        return kind.starts_with("arith.") && !isCast(kind);
      }))
    std::erase_if(shape, isCast);
}

void assay::addArithSignatures(ShapeTable &shapes, SignatureTable &signatures) {
  shapes.incidentalOps.push_back(isIncidentalArithmetic);
  signatures.refinements.push_back([](Evidence &evidence) {
    dropCasts(evidence.shape);
    if (!evidence.root.empty())
      dropOperandSuppliers(evidence.shape);
  });
}
