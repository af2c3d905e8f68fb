// The reduction that builds ops of the func dialect.

#include "dialects/func/Dialect.h"
#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// Makes an uncalled function a public `func.func`, which the oracles judge and
/// which may have several results.
static void plainFunctions(Draft &draft) {
  MLIRContext *context = draft.program.getContext();
  context->loadDialect<func::FuncDialect>();
  for (Function function : functionsOf(draft)) {
    auto plain = dyn_cast<func::FuncOp>(function.op);
    bool canChange =
        plain ? !plain.isPublic() : isa<LLVM::LLVMFuncOp>(function.op);
    if (!canChange || draft.isReferenced(function.op) || !draft.take())
      continue;
    if (plain) {
      plain.setPublic();
      continue;
    }
    OpBuilder builder(function.op);
    plain = func::FuncOp::create(builder, function.op->getLoc(),
                                 symbolName(function.op),
                                 FunctionType::get(context, {}, {}));
    plain.getBody().takeBody(function.body());
    function.op->erase();
    function = Function::from(plain);
    for (Operation *exit : function.returns()) {
      appendReturn(function, exit->getBlock(), exit->getOperands());
      exit->erase();
    }
  }
}

void assay::addFuncReductions(ReductionTable &table) {
  table.add({"plain-functions", Reduction::Bulk, 0, 110, plainFunctions});
}
