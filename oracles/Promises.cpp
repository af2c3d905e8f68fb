#include "oracles/Promises.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

static void assertFitsIn32Bits(mlir::OpBuilder &builder, mlir::Location place,
                               mlir::Value index) {
  using namespace mlir::arith;
  mlir::Value narrow =
      IndexCastOp::create(builder, place, builder.getI32Type(), index);
  mlir::Value wide =
      IndexCastOp::create(builder, place, index.getType(), narrow);
  mlir::Value fits =
      CmpIOp::create(builder, place, CmpIPredicate::eq, wide, index);
  mlir::cf::AssertOp::create(builder, place, fits, "an index fits in 32 bits");
}

mlir::OwningOpRef<mlir::ModuleOp>
assay::withNarrowVectorIndices(mlir::ModuleOp source) {
  source.getContext()
      ->loadDialect<mlir::arith::ArithDialect, mlir::cf::ControlFlowDialect>();
  mlir::OwningOpRef<mlir::ModuleOp> copy = source.clone();
  copy->walk([](mlir::Operation *op) {
    llvm::StringRef name = op->getName().getStringRef();
    if (name != "vector.create_mask" && !name.starts_with("vector.transfer_"))
      return;
    // A vector.mask holds one op alone.
    mlir::Operation *parent = op->getParentOp();
    mlir::OpBuilder builder(
        parent->getName().getStringRef() == "vector.mask" ? parent : op);
    for (mlir::Value operand : op->getOperands())
      if (operand.getType().isIndex())
        assertFitsIn32Bits(builder, op->getLoc(), operand);
  });
  return copy;
}
