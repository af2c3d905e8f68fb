// The `llvm` dialect's functions, calls and branches.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Attributes.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/outside/Calls.h"
#include "oracles/translate/outside/Endings.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

/// A `byval` argument is the callee's own copy of what the caller points to.
static void copyByValueArguments(Translator &t, Operation *generic) {
  auto function = cast<LLVM::LLVMFuncOp>(generic);
  if (!function.getArgAttrs())
    return;
  Representation bits(t, function);
  for (BlockArgument argument : function.getArguments()) {
    unsigned position = argument.getArgNumber();
    auto type = function.getArgAttrOfType<TypeAttr>(position, "llvm.byval");
    if (!type || !bits.requireSized(type.getValue()))
      continue;
    TypeExtent extent = bits.layout.extentOf(type.getValue());
    Scalar size = t.i64(extent.allocSize);
    uint64_t alignment = std::max(
        promises::numberOf(promises::argumentAttributes(function, position),
                           "llvm.align"),
        extent.abiAlignment);
    core::Pointer copy = {
        t.alloc(core::BlockKind::Stack, size, llvm::bit_floor(alignment)),
        t.i64(0)};
    t.copyBytes(copy, t.pointer(argument), size);
    t.bind(argument, copy);
  }
}

/// Calls whichever function of the right type `operands[0]` points to.
static void callIndirectly(Translator &t, Operation *op,
                           OperandRange operands) {
  core::Pointer callee = t.pointer(operands.front());
  OperandRange arguments = operands.drop_front();
  Scalars results = t.variables(op->getResultTypes());
  Scalar isKnown = t.boolean(false);
  for (Operation *function : t.module.symbols.addressed().functions) {
    Signature signature(function);
    if (!llvm::equal(signature.arguments, arguments.getTypes()) ||
        !llvm::equal(signature.results, op->getResultTypes()))
      continue;
    Scalar matches =
        t.eq(callee.block, t.constant(32, t.module.functionBlock(function))) &
        t.isZero(callee.offset);
    isKnown = isKnown | matches;
    t.ifThen(matches, [&] {
      t.assign(results, callFunction(t, op, function, arguments));
    });
  }
  t.giveUpIf(~isKnown, "a call of a function that the module does not have");
  t.bindAll(op->getResults(), results);
}

static void callLLVMFunction(Translator &t, Operation *op,
                             FlatSymbolRefAttr callee, OperandRange operands) {
  if (!callee)
    return callIndirectly(t, op, operands);
  // A body cannot reach its variadic arguments, since `va_start` has no
  // meaning.
  auto function =
      dyn_cast_or_null<LLVM::LLVMFuncOp>(t.module.symbols.lookup(op, callee));
  if (function && !function.isExternal())
    operands = operands.take_front(function.getNumArguments());
  callSymbol(t, op, callee, operands);
}

static void translateLLVMSwitch(Translator &t, LLVM::SwitchOp op) {
  llvm::SmallDenseSet<APInt> seen;
  if (DenseIntElementsAttr values = op.getCaseValuesAttr())
    for (const APInt &expected : values)
      if (!seen.insert(expected).second)
        return t.invalid("llvm.switch has two cases for one value");
  t.branchOn(op, t.scalar(op.getValue()), op.getCaseValuesAttr());
}

void llvmir::addControl(SemanticsTable &table) {
  table.function("llvm.func", copyByValueArguments);
  table.yield("llvm.return");
  table.op<LLVM::CallOp>([](Translator &t, LLVM::CallOp op) {
    callLLVMFunction(t, op, op.getCalleeAttr(), op.getCalleeOperands());
    catchUnwinding(t, op);
    if (op.getNumResults() == 1 && !t.module.failure)
      bindUnderFlags(t, op.getResult(), t.parts(op.getResult()));
  });
  table.op<LLVM::BrOp>([](Translator &t, LLVM::BrOp op) { t.branch(op, 0); });
  table.op<LLVM::CondBrOp>([](Translator &t, LLVM::CondBrOp op) {
    t.branch(op, 0, t.scalar(op.getCondition()));
    t.branch(op, 1);
  });
  table.op<LLVM::SwitchOp>(translateLLVMSwitch);

  table.op<LLVM::InvokeOp>([](Translator &t, LLVM::InvokeOp op) {
    callLLVMFunction(t, op, op.getCalleeAttr(), op.getCalleeOperands());
    catchUnwinding(t, op, [&] { t.branch(op, 1); });
    t.branch(op, 0);
  });
  table.op<LLVM::LandingpadOp>([](Translator &t, LLVM::LandingpadOp op) {
    // What the exception holds is the thrower's choice.
    Scalars parts;
    for (const Part &part : t.info(op.getType()).parts)
      parts.push_back(
          part.kind == Part::PointerBlock
              ? t.constant(part.width, 0)
              : t.read(t.module.interface.addSlot({core::InputSlot::Scalar,
                                                   part.width,
                                                   part.format,
                                                   {},
                                                   "an exception"})));
    t.bind(op, parts);
  });
  table.op("llvm.resume", emitUnwinding);
  table.op("llvm.unreachable", [](Translator &t, Operation *) {
    t.undefinedIf(t.boolean(true), "llvm.unreachable is reached");
  });
  for (StringRef name : {"llvm.intr.trap", "llvm.intr.ubsantrap"})
    table.op(name, [](Translator &t, Operation *) { emitTrap(t); });
}
