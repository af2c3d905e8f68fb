// Pieces of the `llvm` dialect: its arithmetic, and `llvm.invoke`.

#include "generators/builder/Operands.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace mlir;

/// Now and then gives `value`'s op a flag that can make it poison.
static Value withLLVMFlags(ProgramBuilder &b, Value value) {
  if (!b.risks())
    return value;
  Operation *op = value.getDefiningOp();
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    wraps.setOverflowFlags(
        static_cast<LLVM::IntegerOverflowFlags>(b.choices.between(1, 3)));
  else if (auto exact = dyn_cast<LLVM::ExactFlagInterface>(op))
    exact.setIsExact(true);
  else if (auto disjoint = dyn_cast<LLVM::DisjointFlagInterface>(op))
    disjoint.setIsDisjoint(true);
  else if (auto nonNegative = dyn_cast<LLVM::NonNegFlagInterface>(op))
    nonNegative.setNonNeg(true);
  return value;
}

static bool buildLLVMSelect(ProgramBuilder &b) {
  Type type = b.pickType();
  Value condition = b.condition();
  SmallVector<Value> arms = b.values({type, type});
  b.define(b.compute("llvm.select", {condition, arms[0], arms[1]}, type));
  return true;
}

static bool buildLLVMCast(ProgramBuilder &b) {
  Type from = b.pickType(holdsIntegers);
  if (!from)
    return false;
  Type to = pickCastType(b, from, b.choices.chance(15));
  StringRef name;
  if (integerWidth(from) == integerWidth(to))
    name = "llvm.bitcast";
  else if (holdsFloats(to))
    name = b.choices.pick({"llvm.sitofp", "llvm.uitofp"});
  else if (integerWidth(from) < integerWidth(to))
    name = b.choices.pick({"llvm.zext", "llvm.sext"});
  else
    name = "llvm.trunc";
  b.define(withLLVMFlags(b, b.compute(name, b.value(from), to)));
  return true;
}

bool assay::buildInvoke(ProgramBuilder &b, function_ref<void()> fill) {
  if (!b.canNest() || !b.canBranch())
    return false;
  b.beginFunction();
  Type type = b.pickType();
  auto callee = cast<LLVM::LLVMFuncOp>(
      b.endFunction(b.freshName("g"), false, b.value(type)));
  SmallVector<Value> arguments = b.values(callee.getArgumentTypes());
  Value fallback = b.value(type);
  Region &region = *b.ops.getBlock()->getParent();
  Block *unwind = b.addBlock(region), *normal = b.addBlock(region),
        *join = b.addBlock(region, type);
  Value result = b.create<LLVM::InvokeOp>(callee, arguments, normal,
                                          ValueRange(), unwind, ValueRange())
                     .getResult();
  for (Block *block : {unwind, normal}) {
    b.enter(block);
    if (block == unwind)
      b.compute("llvm.landingpad", {}, b.ops.getI32Type(),
                {{"cleanup", b.ops.getUnitAttr()}});
    Value passed = b.offer(block == unwind ? fallback : result);
    fill();
    b.vocabulary.branch(b, {join, {passed}});
    b.leave();
  }
  b.ops.setInsertionPointToEnd(join);
  b.define(join->getArgument(0));
  return true;
}

void assay::addPersonality(ProgramBuilder &b) {
  if (!b.module()
           .walk([](LLVM::LandingpadOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    return;
  StringRef personality = "__gcc_personality_v0";
  for (auto function : b.module().getOps<LLVM::LLVMFuncOp>())
    function.setPersonality(personality);
  b.vocabulary.function(b, personality, {}, b.ops.getI32Type(), true);
}

ArrayRef<Piece> assay::llvmPieces() {
  static constexpr StringLiteral plain[] = {"llvm.add", "llvm.sub", "llvm.mul",
                                            "llvm.xor", "llvm.and", "llvm.or"};
  static constexpr StringLiteral shifts[] = {"llvm.shl", "llvm.lshr",
                                             "llvm.ashr"};
  static constexpr StringLiteral divisions[] = {"llvm.udiv", "llvm.sdiv",
                                                "llvm.urem", "llvm.srem"};
  static constexpr StringLiteral field[] = {"llvm.fadd", "llvm.fsub",
                                            "llvm.fmul", "llvm.fdiv"};
  constexpr auto binary = binaryPiece<withLLVMFlags>;
  static const Piece pieces[] = {
      binary("llvm-integer", 25, holdsIntegers, plain, pickAnyOperand),
      binary("llvm-shift", 6, holdsIntegers, shifts, pickShiftAmount),
      binary("llvm-division", 3, holdsIntegers, divisions, pickDivisor),
      binary("llvm-float", 10, holdsFloats, field, pickAnyOperand),
      {"llvm-select", 6, buildLLVMSelect},
      {"llvm-cast", 8, buildLLVMCast},
  };
  return pieces;
}
