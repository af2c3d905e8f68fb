// The `arith` ops that mutations build.

#include "dialects/arith/Dialect.h"
#include "generators/mutation/Mutator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;
using namespace mlir;

static bool insertArithmetic(Mutator &mutator) {
  OpOperand *operand = mutator.pickOperand();
  if (!operand || isa<BaseMemRefType>(operand->get().getType()))
    return false;
  Operation *user = operand->getOwner();
  Type type = operand->get().getType(), element = getElementTypeOrSelf(type);
  if (!element.isSignlessIntOrIndexOrFloat())
    return false;
  StringRef name =
      isa<FloatType>(element)
          ? mutator.choices.pick(
                {"arith.addf", "arith.subf", "arith.mulf", "arith.maximumf"})
          : mutator.choices.pick({"arith.addi", "arith.subi", "arith.muli",
                                  "arith.andi", "arith.xori", "arith.minsi",
                                  "arith.maxui", "arith.divsi", "arith.remui"});
  Value other = mutator.obtain(user, type);
  if (!other)
    return false;
  user->getContext()->loadDialect<arith::ArithDialect>();
  OperationState state(user->getLoc(), name, {operand->get(), other}, type);
  operand->set(OpBuilder(user).create(state)->getResult(0));
  return true;
}

void assay::addArithMutations(MutationTable &table) {
  table.add({{"insert-arithmetic", 3, insertArithmetic}});
  table.makeConstant = [](OpBuilder &builder, Location place,
                          TypedAttr value) -> Value {
    builder.getContext()->loadDialect<arith::ArithDialect>();
    return arith::ConstantOp::create(builder, place, value);
  };
}
