// The func dialect. A function as a value is its position among the module's.

#include "dialects/func/Dialect.h"
#include "oracles/translate/outside/Calls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace assay;
using namespace mlir;

static void translateIndirectCall(Translator &t, func::CallIndirectOp op) {
  Scalar callee = t.scalar(op.getCallee());
  Scalars results = t.variables(op.getResultTypes());
  core::Target end = t.newTarget();
  for (auto [index, function] : llvm::enumerate(t.module.symbols.functions)) {
    auto candidate = dyn_cast<func::FuncOp>(function);
    if (!candidate || candidate.getFunctionType() != op.getCallee().getType())
      continue;
    t.ifThen(t.eq(callee, t.constant(32, index)), [&] {
      t.assign(results, callFunction(t, op, candidate, op.getArgOperands()));
      t.jump(end);
    });
  }
  t.undefinedIf(t.boolean(true), "call of an invalid function");
  t.place(end);
  t.bindAll(op.getResults(), results);
}

void assay::addFuncSemantics(SemanticsTable &table) {
  table.function("func.func");
  table.yield("func.return");
  table.op<func::CallOp>([](Translator &t, func::CallOp op) {
    callSymbol(t, op, op.getCalleeAttr(), op.getOperands());
  });

  table.type("builtin.function",
             [](ModuleTranslator &, Type) { return TypeInfo::handle(32); });
  table.op<func::ConstantOp>([](Translator &t, func::ConstantOp op) {
    const SymbolIndex &symbols = t.module.symbols;
    const auto *found =
        llvm::find(symbols.functions, symbols.lookup(op, op.getValueAttr()));
    t.bind(op, t.constant(32, found - symbols.functions.begin()));
  });
  table.op<func::CallIndirectOp>(translateIndirectCall);
}
