// The kinds of NarrowPrograms.h that compute with scalars and vectors.

#include "fuzz-targets/targets/NarrowPrograms.h"
#include "generators/builder/Operands.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

/// One op on `values`, which are all `i64`. Only ops that can be done by halves
/// appear, since the emulation gives up at any other.
static Value computeWide(ProgramBuilder &b, ArrayRef<Value> values) {
  Type wide = b.ops.getI64Type();
  Value left = b.choices.pick(values.take_back(2));
  Value right = b.choices.chance(25) ? b.vocabulary.make(b, wide)
                                     : b.choices.pick(values);
  auto through = [&](StringRef there, Type type, StringRef back) {
    return b.compute(back, b.compute(there, left, type), wide);
  };
  bool isSigned = b.choices.chance(50);
  switch (b.choices.weighted({8, 4, 3, 2, 1, 1, 2})) {
  case 0:
    return b.compute(
        b.choices.pick({"arith.addi", "arith.subi", "arith.muli", "arith.andi",
                        "arith.ori", "arith.xori", "arith.maxsi", "arith.maxui",
                        "arith.minsi", "arith.minui"}),
        {left, right}, wide);
  case 1:
    right = b.binary(IntegerOp::And, right, 63);
    return b.compute(
        b.choices.pick({"arith.shli", "arith.shrui", "arith.shrsi"}),
        {left, right}, wide);
  case 2: {
    Value test = compareAnyhow(b, left, right);
    return b.vocabulary.select(b, test, left, b.choices.pick(values));
  }
  case 3:
    return through("arith.trunci",
                   b.ops.getIntegerType(b.choices.pick({32, 16, 8, 1})),
                   isSigned ? "arith.extsi" : "arith.extui");
  case 4: {
    StringRef cast = isSigned ? "arith.index_cast" : "arith.index_castui";
    // The emulation takes an index to be no wider than a half.
    left = b.binary(IntegerOp::And, left, INT32_MAX);
    return through(cast, b.ops.getIndexType(), cast);
  }
  case 5:
    return through(
        isSigned ? "arith.sitofp" : "arith.uitofp",
        b.choices.pick<Type>({b.ops.getF64Type(), b.ops.getF32Type()}),
        isSigned ? "arith.fptosi" : "arith.fptoui");
  default:
    return b.binary(IntegerOp::Xor, left, right);
  }
}

static void buildWideProgram(ProgramBuilder &b, bool hasBuffer) {
  Type half = b.ops.getI32Type(), wide = b.ops.getI64Type();
  b.beginFunction();
  SmallVector<Value> values;
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    Value low = b.compute("arith.extui", b.argument(half), wide);
    Value high = b.compute("arith.extui", b.argument(half), wide);
    high = b.compute("arith.shli", {high, b.integer(wide, 32)}, wide);
    values.push_back(b.binary(IntegerOp::Or, high, low));
  }
  for (int64_t count = b.choices.between(1, 4); count > 0; --count)
    values.push_back(computeWide(b, values));
  if (hasBuffer) {
    Value buffer = b.create<memref::AllocOp>(MemRefType::get({2}, wide));
    Value place = b.index(b.choices.below(2));
    b.create<memref::StoreOp>(values.back(), buffer, place);
    values.push_back(b.create<memref::LoadOp>(buffer, place));
  }
  SmallVector<Value> halves;
  for (Value value : values)
    if (value.use_empty())
      for (Value part : {value, b.binary(IntegerOp::ShiftRight, value, 32)})
        halves.push_back(b.compute("arith.trunci", part, half));
  b.endFunction("f", /*isPublic=*/true, halves);
}

void programs::wideIntegers(ProgramBuilder &b) {
  buildWideProgram(b, /*hasBuffer=*/false);
}

void programs::wideBuffers(ProgramBuilder &b) {
  buildWideProgram(b, /*hasBuffer=*/true);
}

static bool buildMultiplyAdd(ProgramBuilder &b) {
  Type type = b.pickType(holdsFloats);
  auto apply = [&](StringRef name, ValueRange operands) {
    auto flags = b.choices.pick({arith::FastMathFlags::contract,
                                 arith::FastMathFlags::contract,
                                 arith::FastMathFlags::none});
    return b.compute(
        name, operands, type,
        {{"fastmath", arith::FastMathFlagsAttr::get(b.context(), flags)}});
  };
  Value product = apply("arith.mulf", b.values({type, type}));
  Value addend = b.value(type);
  if (b.choices.chance(50))
    std::swap(product, addend);
  b.define(apply(
      b.choices.pick({"arith.addf", "arith.addf", "arith.subf", "arith.divf"}),
      {product, addend}));
  return true;
}

static bool buildSineAndCosine(ProgramBuilder &b) {
  Value angle = b.value(b.pickType(holdsFloats));
  StringRef first = "math.sin", second = "math.cos";
  if (b.choices.chance(50))
    std::swap(first, second);
  Value earlier = b.compute(first, angle, angle.getType());
  // A use between the two shows where their fusion is put.
  if (b.choices.chance(50))
    earlier = b.compute("arith.negf", earlier, angle.getType());
  b.define(earlier);
  b.define(b.compute(second, angle, angle.getType()));
  return true;
}

static bool buildIntegerPower(ProgramBuilder &b) {
  Type integer = b.pickIntegerType();
  Type type = b.choices.chance(50) ? b.pickType(holdsFloats) : integer;
  Value base = b.value(type);
  Type powerType = withElement(type, integer);
  Value power = b.choices.chance(50)
                    ? b.integer(powerType, b.choices.between(-3, 9))
                    : b.value(powerType);
  b.define(b.compute(holdsFloats(type) ? "math.fpowi" : "math.ipowi",
                     {base, power}, type));
  return true;
}

static bool buildRareFunction(ProgramBuilder &b) {
  Value operand = b.value(b.pickType(holdsFloats));
  b.define(b.compute(b.choices.pick({"math.rsqrt", "math.sinh", "math.cosh",
                                     "math.asin", "math.acos", "math.asinh",
                                     "math.acosh", "math.atanh", "math.erfc"}),
                     operand, operand.getType()));
  return true;
}

static bool buildGuardedPoison(ProgramBuilder &b) {
  Type type = b.pickType();
  Value poison = b.compute("ub.poison", {}, type);
  Value value = b.value(type);
  b.define(b.vocabulary.select(b, b.condition(), value, poison));
  return true;
}

void programs::mathFunctions(ProgramBuilder &b) {
  static const Piece pieces[] = {{"multiply-add", 8, buildMultiplyAdd},
                                 {"sine-and-cosine", 5, buildSineAndCosine},
                                 {"integer-power", 6, buildIntegerPower},
                                 {"rare-function", 3, buildRareFunction},
                                 {"guarded-poison", 3, buildGuardedPoison}};
  Builder &types = b.ops;
  b.types.push_back(drawIntegerType(b.choices, b.context()));
  b.types.push_back(b.choices.pick<Type>(
      {types.getF32Type(), types.getF32Type(), types.getF64Type(),
       types.getF16Type(), types.getBF16Type()}));
  if (b.choices.chance(20))
    b.types.push_back(VectorType::get(
        b.choices.pick<SmallVector<int64_t>>({{2}, {1}, {2, 2}}),
        b.pickType()));
  b.policy.constantPercent = b.choices.pick({0, 0, 40});
  b.enableSome(pieces);
  b.enableSome(exactMathPieces());
  if (b.choices.chance(30))
    b.enableSome(libmPieces());
  if (b.choices.chance(30))
    b.enableSome(arithPieces(), 30);
  b.beginFunction();
  b.fill(b.choices.between(1, 6));
  b.endFunction("f");
}

void programs::floatCasts(ProgramBuilder &b) {
  MLIRContext *context = b.context();
  b.beginFunction();
  Type shape = b.ops.getF32Type();
  if (b.choices.chance(25))
    shape = VectorType::get({b.choices.between(1, 4)}, shape);
  auto drawWide = [&] {
    return withElement(
        shape, b.choices.pick<Type>({b.ops.getF32Type(), b.ops.getF32Type(),
                                     b.ops.getF64Type(), b.ops.getF16Type()}));
  };
  Type narrow = withElement(
      shape, b.choices.pick<Type>(
                 {BFloat16Type::get(context), Float4E2M1FNType::get(context),
                  Float8E8M0FNUType::get(context), Float8E5M2Type::get(context),
                  Float8E4M3FNType::get(context)}));
  auto isWider = [&](Type type) {
    return getElementTypeOrSelf(type).getIntOrFloatBitWidth() >
           getElementTypeOrSelf(narrow).getIntOrFloatBitWidth();
  };
  Type from = drawWide(), to = drawWide();
  Value value = b.choices.chance(60) && isWider(from)
                    ? b.compute("arith.truncf", b.argument(from), narrow)
                    : b.argument(narrow);
  value = b.compute("arith.extf", value, isWider(to) ? to : shape);
  b.endFunction("f", /*isPublic=*/true, value);
}

/// Swaps the operands of one op of `function`, if one has two of a type.
static void alterSlightly(Choices &choices, Operation *function) {
  SmallVector<Operation *> candidates;
  function->walk([&](Operation *op) {
    if (isa<arith::ArithDialect>(op->getDialect()) &&
        op->getNumOperands() == 2 && llvm::all_equal(op->getOperandTypes()))
      candidates.push_back(op);
  });
  if (candidates.empty())
    return;
  Operation *op = choices.pick(candidates);
  op->setOperands({op->getOperand(1), op->getOperand(0)});
}

void programs::twinFunctions(ProgramBuilder &b) {
  b.drawTypes();
  b.enableSome(arithPieces());
  for (const Piece &piece : callPieces())
    b.enable({piece.name, piece.weight * 5, piece.build});
  b.beginFunction();
  b.fill(b.choices.between(4, 12));
  auto entry = cast<func::FuncOp>(b.endFunction("f"));

  SymbolTable symbols(b.module());
  for (func::CallOp call : entry.getOps<func::CallOp>()) {
    if (b.choices.chance(30))
      continue;
    auto twin = symbols.lookup<func::FuncOp>(call.getCallee()).clone();
    twin.setName(b.freshName("twin"));
    if (b.choices.chance(40))
      alterSlightly(b.choices, twin);
    if (!twin.isDeclaration() && b.choices.chance(25))
      twin.setPublic();
    symbols.insert(twin);
    call.setCallee(twin.getName());
  }
}

void programs::shuffledElements(ProgramBuilder &b) {
  Type element = drawIntegerType(b.choices, b.context());
  int64_t length = b.choices.between(1, 5);
  b.beginFunction();
  SmallVector<Value> elements;
  for (int64_t count = b.choices.between(1, 5); count > 0; --count)
    llvm::append_range(elements,
                       b.create("vector.to_elements",
                                b.argument(VectorType::get({length}, element)),
                                SmallVector<Type>(length, element))
                           ->getResults());
  SmallVector<Value> picked(b.choices.between(1, 10));
  for (Value &value : picked)
    value = b.choices.pick(elements);
  auto type = VectorType::get({static_cast<int64_t>(picked.size())}, element);
  b.endFunction("f", /*isPublic=*/true,
                b.compute("vector.from_elements", picked, type));
}

OwningOpRef<ModuleOp>
programs::withLinkOnceFunctions(OwningOpRef<ModuleOp> program) {
  for (LLVM::LLVMFuncOp function : program->getOps<LLVM::LLVMFuncOp>())
    if (!function.isExternal())
      function.setLinkage(LLVM::Linkage::LinkonceODR);
  return program;
}
