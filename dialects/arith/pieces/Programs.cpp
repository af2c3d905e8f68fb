// Kinds of program made of `arith` ops that only a few passes read.

#include "dialects/arith/Dialect.h"
#include "dialects/arith/pieces/Arithmetic.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

/// One op on `values`, which are all `i64`. Only ops that can be done by halves
/// appear, since the emulation gives up at any other.
static Value computeWide(ProgramBuilder &b, ArrayRef<Value> values) {
  Type wide = b.ops.getI64Type();
  Value left = b.choices.pick(values.take_back(2));
  Value right =
      b.choices.chance(25) ? b.vocabulary->make(wide) : b.choices.pick(values);
  bool isSigned = b.choices.chance(50);
  auto through = [&](Type type) {
    return b.vocabulary->convert(b.vocabulary->convert(left, type, isSigned),
                                 wide, isSigned);
  };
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
    return b.vocabulary->select(test, left, b.choices.pick(values));
  }
  case 3:
    return through(b.ops.getIntegerType(b.choices.pick({32, 16, 8, 1})));
  case 4:
    // The emulation takes an index to be no wider than a half.
    left = b.binary(IntegerOp::And, left, INT32_MAX);
    return through(b.ops.getIndexType());
  case 5:
    return through(
        b.choices.pick<Type>({b.ops.getF64Type(), b.ops.getF32Type()}));
  default:
    return b.binary(IntegerOp::Xor, left, right);
  }
}

/// Arithmetic on `i64`, behind a signature of narrower types.
static void buildWideProgram(ProgramBuilder &b, bool hasBuffer) {
  Type half = b.ops.getI32Type(), wide = b.ops.getI64Type();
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
  b.endEntry(halves);
}

/// Conversions to and from floats of 16 bits and fewer.
static void floatCasts(ProgramBuilder &b) {
  MLIRContext *context = b.context();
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
  b.endEntry(value);
}

static void tensorArithmetic(ProgramBuilder &b) {
  SmallVector<int64_t> shape(b.choices.pick({0, 0, 1, 2}));
  for (int64_t &size : shape)
    size = b.choices.pick<int64_t>({2, 3, 1, ShapedType::kDynamic});
  auto type = RankedTensorType::get(shape, b.ops.getI32Type());
  SmallVector<Value> values = {b.argument(type), b.argument(type)};
  if (type.hasStaticShape() && b.choices.chance(50))
    values.push_back(b.vocabulary->make(type));
  for (int64_t count = b.choices.between(1, 4); count > 0; --count) {
    Value left = values.back(), right = b.choices.pick(values);
    if (b.choices.chance(25)) {
      Value test = b.choices.chance(30)
                       ? b.argument(b.ops.getI1Type())
                       : b.vocabulary->compare(Comparison::Uge, left, right);
      values.push_back(b.vocabulary->select(test, right, left));
    } else if (b.choices.chance(20)) {
      left = b.compute("arith.trunci", left, type.clone(b.ops.getI8Type()));
      values.push_back(b.compute("arith.extsi", left, type));
    } else {
      values.push_back(b.compute(b.choices.pick({"arith.addi", "arith.subi",
                                                 "arith.muli", "arith.maxsi"}),
                                 {left, right}, type));
    }
  }
  b.endEntry(values.back());
}

void assay::addArithPrograms(GeneratorTable &table) {
  table.addKind("wide-integers", [](ProgramBuilder &b) {
    buildWideProgram(b, /*hasBuffer=*/false);
  });
  table.addKind("wide-buffers", [](ProgramBuilder &b) {
    buildWideProgram(b, /*hasBuffer=*/true);
  });
  table.addKind("float-casts", floatCasts);
  table.addKind("tensor-arithmetic", tensorArithmetic);
}
