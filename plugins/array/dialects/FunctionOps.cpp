// The syntax and the verifiers of functions, calls and returns.

#include "plugins/array/dialects/Syntax.h"

#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace assay::llzk;

ParseResult DefOp::parse(OpAsmParser &parser, OperationState &state) {
  auto buildType = [](Builder &builder, ArrayRef<Type> arguments,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(arguments, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, state, /*allowVariadic=*/false,
      getFunctionTypeAttrName(state.name), buildType,
      getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name));
}

void DefOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

LogicalResult ReturnOp::verify() {
  if (!llvm::equal(getValues().getTypes(), getParentOp().getResultTypes()))
    return emitOpError("does not match its function's type ")
           << getParentOp().getFunctionType();
  return success();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<DefOp>(*this, getCallee());
  if (!callee)
    return emitOpError("calls ") << getCallee() << ", which is no function";
  if (!llvm::equal(getArgOperands().getTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(getResultTypes(), callee.getResultTypes()))
    return emitOpError("does not match its callee's type ")
           << callee.getFunctionType();
  return verifyMapOperands(*this, getMapOperands().size(), getNumDimsPerMap(),
                           getMapOpGroupSizes());
}
