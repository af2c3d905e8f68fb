// The `llvm` dialect's intrinsics on vectors of a fixed length.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Attributes.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/FixedScale.h"

#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

static Scalar reduceStep(Translator &t, Operation *op, core::Op kind,
                         Scalar soFar, Scalar lane) {
  if (!core::isFloatOp(kind))
    return t.apply(kind, soFar, lane);
  return floatOp(t, kind, t.formatOf(op->getResult(0).getType()),
                 fastMathOf(op), {soFar, lane});
}

/// A start value, where there is one, is the first operand.
static void translateReduce(Translator &t, Operation *op, core::Op kind) {
  Scalars lanes = t.parts(op->getOperands());
  Scalar result = lanes.front();
  for (Scalar lane : llvm::drop_begin(lanes))
    result = reduceStep(t, op, kind, result, lane);
  t.bind(op->getResult(0), result);
}

/// The operands are a start value, the lanes, a mask and a length.
static void translatePredicatedReduce(Translator &t, Operation *op,
                                      core::Op kind) {
  Scalar result = t.scalar(op->getOperand(0));
  Scalars lanes = t.parts(op->getOperand(1)), mask = t.parts(op->getOperand(2));
  Scalar length = t.scalar(op->getOperand(3));
  if (lanes.size() != mask.size() || lanes[0].width != result.width)
    return t.invalid("the operands differ in their lanes");
  t.require(core::Op::ULe, length, t.constant(32, lanes.size()),
            "a length beyond the vector's");
  for (auto [index, lane, isSet] : llvm::enumerate(lanes, mask)) {
    Scalar isWithin = t.ult(t.constant(32, index), length);
    result = t.select(t.select(isWithin, isSet, isWithin),
                      reduceStep(t, op, kind, result, lane), result);
  }
  t.bind(op->getResult(0), result);
}

static void addReductions(SemanticsTable &table) {
  using core::Op;
  static constexpr std::pair<StringLiteral, Op> reductions[] = {
      {"add", Op::Add},          {"mul", Op::Mul},
      {"and", Op::And},          {"or", Op::Or},
      {"xor", Op::Xor},          {"smax", Op::SMax},
      {"smin", Op::SMin},        {"umax", Op::UMax},
      {"umin", Op::UMin},        {"fadd", Op::FAdd},
      {"fmul", Op::FMul},        {"fmax", Op::FMaxNum},
      {"fmin", Op::FMinNum},     {"fmaximum", Op::FMaximum},
      {"fminimum", Op::FMinimum}};
  for (auto [name, kind] : reductions) {
    table.op(
        ("llvm.intr.vector.reduce." + name).str(),
        [kind](Translator &t, Operation *op) { translateReduce(t, op, kind); });
    if (kind != Op::FMaximum && kind != Op::FMinimum)
      table.op(("llvm.intr.vp.reduce." + name).str(),
               [kind](Translator &t, Operation *op) {
                 translatePredicatedReduce(t, op, kind);
               });
  }
}

/// Binds the result to `count` lanes of the operands, laid end to end; lane `i`
/// is their lane `source(i)`.
static void gatherLanes(Translator &t, Operation *op, uint64_t count,
                        function_ref<uint64_t(uint64_t)> source) {
  Scalars all = t.parts(op->getOperands()), result;
  uint64_t lanes = 0;
  for (Type type : op->getOperandTypes())
    lanes += numLanes(type);
  for (uint64_t lane = 0; lane < count; ++lane) {
    if (source(lane) >= lanes)
      return t.invalid("a lane that does not exist is asked for");
    llvm::append_range(result, laneOf(all, lanes, source(lane)));
  }
  if (result.size() != t.info(op->getResult(0).getType()).parts.size())
    return t.invalid("the result has the wrong number of lanes");
  t.bind(op->getResult(0), result);
}

static void translateMatrixMultiply(Translator &t, LLVM::MatrixMultiplyOp op) {
  Scalars left = t.parts(op.getLhs()), right = t.parts(op.getRhs()), result;
  uint64_t rows = op.getLhsRows(), inner = op.getLhsColumns(),
           columns = op.getRhsColumns();
  if (left.size() != rows * inner || right.size() != inner * columns ||
      numLanes(op.getType()) != rows * columns)
    return t.invalid("the matrices do not have the stated shapes");
  core::Format format = t.formatOf(op.getType());
  auto apply = [&](core::Op onIntegers, core::Op onFloats, Scalar a, Scalar b) {
    return format == core::Format::Integer
               ? t.apply(onIntegers, a, b)
               : floatOp(t, onFloats, format, {}, {a, b});
  };
  // Matrices lie column by column.
  for (uint64_t cell = 0; cell < rows * columns; ++cell) {
    Scalar sum;
    for (uint64_t k = 0; k < inner; ++k) {
      Scalar product =
          apply(core::Op::Mul, core::Op::FMul, left[k * rows + cell % rows],
                right[cell / rows * inner + k]);
      sum = sum ? apply(core::Op::Add, core::Op::FAdd, sum, product) : product;
    }
    result.push_back(sum);
  }
  t.bind(op, result);
}

static void addPermutations(SemanticsTable &table) {
  table.op<LLVM::vector_extract>([](Translator &t, LLVM::vector_extract op) {
    gatherLanes(t, op, numLanes(op.getType()),
                [&](uint64_t lane) { return op.getPos() + lane; });
  });
  table.op<LLVM::vector_insert>([](Translator &t, LLVM::vector_insert op) {
    uint64_t lanes = numLanes(op.getType());
    gatherLanes(t, op, lanes, [&](uint64_t lane) {
      uint64_t inner = lane - op.getPos();
      return inner < numLanes(op.getSrcvec().getType()) ? lanes + inner : lane;
    });
  });
  table.op("llvm.intr.vector.interleave2", [](Translator &t, Operation *op) {
    uint64_t half = numLanes(op->getOperand(0).getType());
    gatherLanes(t, op, 2 * half,
                [&](uint64_t lane) { return lane % 2 * half + lane / 2; });
  });
  table.op("llvm.intr.vector.deinterleave2", [](Translator &t, Operation *op) {
    uint64_t half = numLanes(op->getOperand(0).getType()) / 2;
    gatherLanes(t, op, 2 * half,
                [&](uint64_t lane) { return lane % half * 2 + lane / half; });
  });
  table.op<LLVM::MatrixTransposeOp>(
      [](Translator &t, LLVM::MatrixTransposeOp op) {
        uint64_t rows = op.getRows(), columns = op.getColumns();
        gatherLanes(t, op, rows * columns, [&](uint64_t lane) {
          return lane % columns * rows + lane / columns;
        });
      });
  table.op<LLVM::MatrixMultiplyOp>(translateMatrixMultiply);
}

namespace {

/// Where the lanes of a masked access lie.
enum class Spread {
  Consecutive,
  /// Each has a pointer of its own.
  Scattered,
  /// The lanes that the mask selects lie one after the other.
  Compressed,
};

} // namespace

/// Emits `access` for each lane that the mask selects, with its address and its
/// alignment. The mask is the operand after the address.
static void
forEachActiveLane(Translator &t, Operation *op, unsigned addressOperand,
                  Spread spread, Type vector,
                  function_ref<void(unsigned, Pointer, uint64_t)> access) {
  Scalars addresses = t.parts(op->getOperand(addressOperand));
  Scalars mask = t.parts(op->getOperand(addressOperand + 1));
  uint64_t bits = layoutAt(t.module, op).bitsOf(getElementTypeOrSelf(vector));
  if (mask.size() != numLanes(vector) ||
      (spread == Spread::Scattered && addresses.size() != 2 * mask.size()))
    return t.invalid("the operands differ in their number of lanes");
  if (bits % 8 != 0 && spread != Spread::Scattered)
    return t.unsupported("a masked access to lanes that are not whole bytes");
  auto stated = op->getAttrOfType<IntegerAttr>("alignment");
  uint64_t alignment = std::max<uint64_t>(
      stated
          ? stated.getInt()
          : promises::numberOf(promises::argumentAttributes(op, addressOperand),
                               "llvm.align"),
      1);
  int64_t stride = bits / 8;
  Pointer next = {addresses[0], addresses[1]};
  for (auto [lane, isActive] : llvm::enumerate(mask)) {
    if (spread == Spread::Scattered)
      next = {addresses[2 * lane], addresses[2 * lane + 1]};
    t.ifThen(isActive, [&] {
      access(lane, next,
             spread == Spread::Scattered || lane == 0
                 ? alignment
                 : llvm::MinAlign(alignment, stride));
    });
    next = spread == Spread::Compressed ? next + t.zext(isActive, 64) * stride
                                        : next + stride;
  }
}

static void addMaskedAccesses(SemanticsTable &table, StringRef load,
                              StringRef store, Spread spread) {
  table.op(load, [spread](Translator &t, Operation *op) {
    Type type = op->getResult(0).getType();
    Scalars result =
        t.copy(op->getNumOperands() > 2 ? t.parts(op->getOperand(2))
                                        : t.poisonOf(type));
    forEachActiveLane(
        t, op, 0, spread, type,
        [&](unsigned lane, Pointer from, uint64_t alignment) {
          t.assign(laneOf(result, numLanes(type), lane),
                   Representation(t, op).load(from, getElementTypeOrSelf(type),
                                              alignment));
        });
    t.bind(op->getResult(0), result);
  });
  table.op(store, [spread](Translator &t, Operation *op) {
    Type type = op->getOperand(0).getType();
    Scalars value = t.parts(op->getOperand(0));
    forEachActiveLane(t, op, 1, spread, type,
                      [&](unsigned lane, Pointer to, uint64_t alignment) {
                        Representation(t, op).store(
                            to, getElementTypeOrSelf(type),
                            laneOf(value, numLanes(type), lane), alignment);
                      });
  });
}

void llvmir::addVectorIntrinsics(SemanticsTable &table) {
  addReductions(table);
  addPermutations(table);
  addMaskedAccesses(table, "llvm.intr.masked.load", "llvm.intr.masked.store",
                    Spread::Consecutive);
  addMaskedAccesses(table, "llvm.intr.masked.gather",
                    "llvm.intr.masked.scatter", Spread::Scattered);
  addMaskedAccesses(table, "llvm.intr.masked.expandload",
                    "llvm.intr.masked.compressstore", Spread::Compressed);
  table.op("llvm.intr.vscale",
           [](Translator &t, Operation *) { t.unsupported("vscale"); });
  table.op<LLVM::StepVectorOp>([](Translator &t, LLVM::StepVectorOp op) {
    Scalars lanes;
    while (lanes.size() < numLanes(op.getType()))
      lanes.push_back(t.constant(t.widthOf(op.getType()), lanes.size()));
    t.bind(op, lanes);
  });
  table.op<LLVM::GetActiveLaneMaskOp>([](Translator &t,
                                         LLVM::GetActiveLaneMaskOp op) {
    Scalar base = t.scalar(op.getBase()), end = t.scalar(op.getN());
    unsigned width = std::max({base.width, end.width, 32U}) + 1;
    Scalars lanes;
    for (int64_t lane = 0; lane < numLanes(op.getType()); ++lane)
      lanes.push_back(t.ult(t.zext(base, width) + lane, t.zext(end, width)));
    t.bind(op, lanes);
  });
}

void llvmir::addScaling(ScaleTable &table) {
  table.readers["llvm.intr.vscale"] = "llvm.mlir.constant";
  table.attributes["llvm.intr.vector.extract"] = [](Operation *op,
                                                    unsigned vscale) {
    scalePosition(cast<LLVM::vector_extract>(op), op->getResult(0), vscale);
  };
  table.attributes["llvm.intr.vector.insert"] = [](Operation *op,
                                                   unsigned vscale) {
    scalePosition(cast<LLVM::vector_insert>(op), op->getOperand(1), vscale);
  };
  table.attributes["llvm.shufflevector"] = [](Operation *op, unsigned vscale) {
    // A scalable shuffle is a splat.
    auto shuffle = cast<LLVM::ShuffleVectorOp>(op);
    ArrayRef<int32_t> mask = shuffle.getMask();
    if (shuffle.getType().isScalable())
      shuffle.setMask(SmallVector<int32_t>(mask.size() * vscale, mask.front()));
  };
}
