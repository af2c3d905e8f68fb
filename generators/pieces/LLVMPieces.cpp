// Pieces of the `llvm` dialect's arithmetic.

#include "generators/pieces/Operands.h"
#include "generators/pieces/Pieces.h"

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
