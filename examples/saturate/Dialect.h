// The `sat` dialect: signed integer arithmetic that never wraps. Each op takes
// two integers, or vectors or tensors of them, and gives one of the same type.

#ifndef SATURATE_DIALECT_H
#define SATURATE_DIALECT_H

#include "mlir/IR/OpImplementation.h"

namespace sat {

/// Written as `%sum = sat.add %a, %b : i8`.
template <typename Self>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as in mlir::Op
class BinaryOp
    : public mlir::Op<Self, mlir::OpTrait::ZeroRegions,
                      mlir::OpTrait::OneResult, mlir::OpTrait::ZeroSuccessors,
                      mlir::OpTrait::NOperands<2>::Impl,
                      mlir::OpTrait::SameOperandsAndResultType,
                      mlir::OpTrait::OperandsAreSignlessIntegerLike> {
public:
  using BinaryOp::Op::Op;

  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }

  static mlir::ParseResult parse(mlir::OpAsmParser &parser,
                                 mlir::OperationState &state) {
    llvm::SmallVector<mlir::OpAsmParser::UnresolvedOperand> operands;
    mlir::Type &type = state.types.emplace_back();
    return mlir::failure(
        parser.parseOperandList(operands, 2) || parser.parseColonType(type) ||
        parser.resolveOperands(operands, type, state.operands));
  }
  void print(mlir::OpAsmPrinter &printer) {
    printer << ' ' << (*this)->getOperands() << " : " << this->getType();
  }

private:
  mlir::Type getType() { return (*this)->getResult(0).getType(); }
};

/// The sum, or the nearest value that the type can hold.
struct AddOp : BinaryOp<AddOp> {
  using BinaryOp::BinaryOp;
  static llvm::StringLiteral getOperationName() { return "sat.add"; }
};

/// The mean, rounded down.
struct MeanOp : BinaryOp<MeanOp> {
  using BinaryOp::BinaryOp;
  static llvm::StringLiteral getOperationName() { return "sat.mean"; }
};

/// The quotient, rounded towards zero, or the nearest value that the type can
/// hold. Division by zero is undefined behaviour.
struct DivOp : BinaryOp<DivOp> {
  using BinaryOp::BinaryOp;
  static llvm::StringLiteral getOperationName() { return "sat.div"; }
};

} // namespace sat

#endif // SATURATE_DIALECT_H
