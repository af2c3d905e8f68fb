// Pieces whose effect only a function's caller can tell: arguments that may
// alias, state between calls, buffers that leave, poison, and early endings.

#include "dialects/func/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

static MemRefType drawSmallBufferType(ProgramBuilder &b,
                                      bool mayBeScalar = true) {
  Sizes shape;
  if (!mayBeScalar || b.choices.chance(65))
    shape.push_back(b.choices.between(1, 4));
  return MemRefType::get(shape, b.pickIntegerType());
}

/// An argument of `type` that the entry has, or a new one. A global
/// `globalPercent` times in a hundred, and in a callee, whose caller would have
/// to ask for an argument in turn.
static Container sharedBuffer(Containers &c, MemRefType type,
                              unsigned globalPercent, ValueRange taken = {}) {
  if (c.b.isInCallee() || c.choices.chance(globalPercent))
    return c.describe(declareGlobalBuffer(c.b, type));
  Value known = c.b.find([&](Value value) {
    return value.getType() == type && isa<BlockArgument>(value) &&
           value.getParentBlock()->isEntryBlock() &&
           !llvm::is_contained(taken, value);
  });
  return c.describe(known ? known : c.b.argument(type));
}

/// Few places are used over and over, so that a pass has something to forward.
static bool buildTurns(Containers &c) {
  ProgramBuilder &b = c.b;
  MemRefType type = drawSmallBufferType(b);
  Values buffers;
  for (int64_t count = b.choices.between(2, 3); count > 0; --count)
    buffers.push_back(sharedBuffer(c, type, 15, buffers).value);
  if (b.choices.chance(15))
    buffers = b.create<memref::DistinctObjectsOp>(buffers).getResults();
  if (isa<BlockArgument>(buffers[0]) && b.choices.chance(10))
    buffers[0] = b.create<memref::AssumeAlignmentOp>(buffers[0],
                                                     1 << b.choices.below(7));
  Element place = c.drawElement(c.describe(buffers[0]));
  for (int64_t count = b.choices.between(3, 6); count > 0; --count) {
    if (b.choices.chance(20))
      place = c.drawElement(c.describe(buffers[0]));
    c.access(c.describe(b.choices.pick(buffers)), place);
  }
  return true;
}

/// An op that is defined only if the run gets past the one before it.
static bool buildGuarded(Containers &c) {
  ProgramBuilder &b = c.b;
  MemRefType type = drawSmallBufferType(b, /*mayBeScalar=*/false);
  Type element = type.getElementType();
  Value number = b.value(element);
  bool isIndex = b.choices.chance(35);
  if (isIndex)
    number = b.vocabulary->convert(number, b.ops.getIndexType());
  Value limit = b.integer(number.getType(), isIndex ? type.getDimSize(0) : 0);
  Value isSafe = b.vocabulary->compare(
      isIndex ? Comparison::Ult : Comparison::Ugt, number, limit);
  if (b.choices.chance(75))
    b.create<cf::AssertOp>(b.choices.chance(15) ? b.condition() : isSafe,
                           "failed");
  else
    callWith(b, declareExternal(b, isSafe.getType()), isSafe);
  if (isIndex) {
    c.access(sharedBuffer(c, type, 0), {{number}});
    return true;
  }
  Value dividend = b.value(element);
  b.define(b.compute(
      b.choices.pickWord("arith.divui arith.remui arith.divsi arith.remsi"),
      {dividend, number}, element));
  return true;
}

static bool buildPoisonChoice(ProgramBuilder &b) {
  b.define(selectPoison(b));
  return true;
}

/// A buffer is used before and after the outside has seen it.
static bool buildEscape(Containers &c) {
  Container buffer = sharedBuffer(c, drawSmallBufferType(c.b), 50);
  Element place = c.drawElement(buffer);
  for (int64_t count = c.choices.between(1, 2); count > 0; --count) {
    c.access(buffer, place);
    Values shown(c.choices.below(2), buffer.value);
    callWith(c.b, declareExternal(c.b, ValueRange(shown).getTypes()), shown);
  }
  c.access(buffer, place);
  return true;
}

/// A global that another public function uses too.
static bool buildSharedState(Containers &c) {
  auto use = [&](const Container &buffer) {
    for (int64_t count = c.choices.between(1, 2); count > 0; --count)
      c.access(buffer, c.drawElement(buffer));
  };
  Value global = declareGlobalBuffer(c.b, drawSmallBufferType(c.b));
  use(c.describe(global));
  c.b.beginFunction();
  use(c.describe(c.b.ops.clone(*global.getDefiningOp())->getResult(0)));
  c.b.endFunction(c.b.freshName("other"), /*isPublic=*/true);
  return true;
}

/// Returns views of an argument, of a global or of a new buffer, or of a copy.
static bool buildReturnedBuffer(Containers &c) {
  ProgramBuilder &b = c.b;
  if (!b.isAtTop())
    return false;
  MemRefType type = drawSmallBufferType(b, /*mayBeScalar=*/false);
  Value buffer = sharedBuffer(c, type, 25).value;
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    if (b.choices.chance(40)) {
      Value copy = b.create<memref::AllocOp>(type);
      b.create<memref::CopyOp>(std::exchange(buffer, copy), copy);
    }
    Container view = c.apply(piecesNamed("views.slice"), c.describe(buffer));
    if (b.choices.chance(40))
      view = c.apply(piecesNamed("views.cast"), view);
    b.define(view.value);
  }
  return true;
}

void assay::addCallerPieces(GeneratorTable &table) {
  table.addPieces("callers", {{"arguments-in-turn", 8, buildTurns},
                              {"guarded", 8, buildGuarded},
                              {"poison", 5, buildPoisonChoice},
                              {"escape", 4, buildEscape},
                              {"shared-state", 3, buildSharedState},
                              {"returned-buffer", 4, buildReturnedBuffer}});
}
