// Pieces whose effect only a function's caller can tell: arguments that may
// alias, state between calls, buffers that leave, poison, and early endings.

#include "dialects/memref/pieces/Buffers.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace assay;
using namespace mlir;

static MemRefType drawSmallBufferType(ProgramBuilder &b) {
  SmallVector<int64_t, 1> shape;
  if (b.choices.chance(65))
    shape.push_back(b.choices.between(1, 4));
  return MemRefType::get(shape, b.pickIntegerType());
}

static SmallVector<Value, 1> drawPlaceIn(ProgramBuilder &b, Value buffer) {
  SmallVector<Value, 1> indices;
  for (int64_t size : cast<MemRefType>(buffer.getType()).getShape())
    indices.push_back(b.choices.chance(20)
                          ? b.bounded(b.ops.getIndexType(), size)
                          : b.index(b.choices.below(size)));
  return indices;
}

static void readOrWrite(ProgramBuilder &b, Value buffer, ValueRange place) {
  if (b.choices.chance(45)) {
    b.define(b.create<memref::LoadOp>(buffer, place));
    return;
  }
  Value value = b.value(cast<MemRefType>(buffer.getType()).getElementType());
  using enum arith::AtomicRMWKind;
  unsigned width = value.getType().getIntOrFloatBitWidth();
  if (width >= 8 && llvm::isPowerOf2_32(width) && b.choices.chance(12))
    b.define(b.create<memref::AtomicRMWOp>(
        b.choices.pick({addi, assign, maxs, minu, ori, andi}), value, buffer,
        place));
  else
    b.create<memref::StoreOp>(value, buffer, place);
}

/// An argument of `type` that the function has, or a new one. Null in a callee,
/// whose caller would have to ask for one in turn.
static Value bufferArgument(ProgramBuilder &b, MemRefType type,
                            ValueRange taken = {}) {
  if (b.isInCallee())
    return nullptr;
  Value known = b.find([&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument && value.getType() == type &&
           !argument.getOwner()->getParentOp() &&
           argument.getOwner()->isEntryBlock() &&
           !llvm::is_contained(taken, value);
  });
  return known ? known : b.argument(type);
}

/// Few places are used over and over, so that a pass has something to forward.
static bool buildTurns(ProgramBuilder &b) {
  if (b.isInCallee())
    return false;
  MemRefType type = drawSmallBufferType(b);
  SmallVector<Value> buffers;
  for (int64_t count = b.choices.between(2, 3); count > 0; --count)
    buffers.push_back(b.choices.chance(15) ? declareGlobalBuffer(b, type)
                                           : bufferArgument(b, type, buffers));
  if (b.choices.chance(15))
    buffers = b.create<memref::DistinctObjectsOp>(buffers).getResults();
  if (isa<BlockArgument>(buffers[0]) && b.choices.chance(10))
    buffers[0] = b.create<memref::AssumeAlignmentOp>(buffers[0],
                                                     1 << b.choices.below(7));
  SmallVector<Value, 1> place = drawPlaceIn(b, buffers[0]);
  for (int64_t count = b.choices.between(3, 6); count > 0; --count) {
    if (b.choices.chance(20))
      place = drawPlaceIn(b, buffers[0]);
    readOrWrite(b, b.choices.pick(buffers), place);
  }
  return true;
}

/// Calls an external function, which need not return, and may use `operands`.
static void callOutside(ProgramBuilder &b, ValueRange operands) {
  Operation *callee = nullptr;
  b.atModuleLevel([&] {
    callee = b.vocabulary.function(b, b.freshName("external"),
                                   operands.getTypes(), {}, /*isPublic=*/false);
  });
  b.vocabulary.call(b, callee, operands);
}

/// An op that is defined only if the run gets past the one before it.
static bool buildGuarded(ProgramBuilder &b) {
  Type type = b.pickIntegerType();
  Value number = b.value(type), buffer;
  if (b.choices.chance(35))
    buffer = bufferArgument(b, MemRefType::get(b.choices.between(1, 4), type));
  if (buffer)
    number = b.vocabulary.resize(b, number, b.ops.getIndexType());
  Value limit = buffer
                    ? b.index(cast<MemRefType>(buffer.getType()).getDimSize(0))
                    : b.integer(type, 0);
  Value isSafe = b.vocabulary.compare(
      b, buffer ? Comparison::Ult : Comparison::Ugt, number, limit);
  if (b.choices.chance(75))
    b.create<cf::AssertOp>(b.choices.chance(15) ? b.condition() : isSafe,
                           "failed");
  else
    callOutside(b, isSafe);
  if (buffer) {
    readOrWrite(b, buffer, number);
    return true;
  }
  Value dividend = b.value(type);
  b.define(b.compute(b.choices.pick({"arith.divui", "arith.remui",
                                     "arith.divsi", "arith.remsi"}),
                     {dividend, number}, type));
  return true;
}

static bool buildPoisonChoice(ProgramBuilder &b) {
  Type type = b.choices.chance(25) ? b.ops.getI1Type() : b.pickType();
  Value condition = b.condition();
  Value arms[] = {b.value(type), b.create<ub::PoisonOp>(type)};
  if (b.choices.chance(50))
    std::swap(arms[0], arms[1]);
  b.define(b.vocabulary.select(b, condition, arms[0], arms[1]));
  return true;
}

/// A buffer is used before and after the outside has seen it.
static bool buildEscape(ProgramBuilder &b) {
  MemRefType type = drawSmallBufferType(b);
  Value buffer = b.choices.chance(50) ? bufferArgument(b, type) : nullptr;
  if (!buffer)
    buffer = declareGlobalBuffer(b, type);
  SmallVector<Value, 1> place = drawPlaceIn(b, buffer);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    readOrWrite(b, buffer, place);
    callOutside(b, b.choices.chance(50) ? ValueRange(buffer) : ValueRange());
  }
  readOrWrite(b, buffer, place);
  return true;
}

/// A global that another public function uses too.
static bool buildSharedState(ProgramBuilder &b) {
  MemRefType type = drawSmallBufferType(b);
  Value buffer = declareGlobalBuffer(b, type);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count)
    readOrWrite(b, buffer, drawPlaceIn(b, buffer));
  b.beginFunction();
  Value same = b.ops.clone(*buffer.getDefiningOp())->getResult(0);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count)
    readOrWrite(b, same, drawPlaceIn(b, same));
  b.endFunction(b.freshName("other"));
  return true;
}

/// Returns views of an argument, of a global or of a new buffer, or of a copy.
static bool buildReturnedBuffer(ProgramBuilder &b) {
  if (b.isInCallee() || b.ops.getBlock()->getParentOp())
    return false;
  auto type = MemRefType::get(b.choices.between(1, 4), b.pickIntegerType());
  Value buffer = b.choices.chance(25) ? declareGlobalBuffer(b, type)
                                      : bufferArgument(b, type);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    if (b.choices.chance(40)) {
      Value copy = b.create<memref::AllocOp>(type);
      b.create<memref::CopyOp>(std::exchange(buffer, copy), copy);
    }
    int64_t size = b.choices.between(1, type.getDimSize(0));
    int64_t offset = b.choices.below(type.getDimSize(0) - size + 1);
    Value view = b.create<memref::SubViewOp>(
        buffer, ArrayRef(offset), ArrayRef(size), ArrayRef<int64_t>(1));
    if (b.choices.chance(40))
      view = b.create<memref::CastOp>(
          cast<MemRefType>(view.getType()).clone(ShapedType::kDynamic), view);
    b.define(view);
  }
  return true;
}

ArrayRef<Piece> assay::callerPieces() {
  static const Piece pieces[] = {{"arguments-in-turn", 8, buildTurns},
                                 {"guarded", 8, buildGuarded},
                                 {"poison-choice", 5, buildPoisonChoice},
                                 {"escape", 4, buildEscape},
                                 {"shared-state", 3, buildSharedState},
                                 {"returned-buffer", 4, buildReturnedBuffer}};
  return pieces;
}
