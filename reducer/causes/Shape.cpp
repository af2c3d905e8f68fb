#include "reducer/causes/Shape.h"

#include "passes/ir/Surgery.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace assay;

static void forEachProgramOp(ModuleOp program,
                             function_ref<void(Operation *)> visit) {
  program->walk([&](Operation *op) {
    if (!isa<ModuleOp>(op) && !isScheduleOp(op))
      visit(op);
  });
}

unsigned assay::countOps(ModuleOp program) {
  unsigned count = 0;
  forEachProgramOp(program, [&](Operation *) { ++count; });
  return count;
}

/// What `op` counts as in a shape; "" if it only makes, moves or observes.
static StringRef kindOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  StringRef last = name.rsplit('.').second;
  if (op->getNumSuccessors())
    return "branch";
  if (name.contains("memcpy") || name.contains("memmove"))
    return "memory copy";
  if (name.contains("memset"))
    return "memory fill";
  bool isPlumbing =
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      llvm::is_contained({"func", "def", "return", "constant", "const", "alloc",
                          "alloca", "load", "store", "getelementptr", "empty",
                          "extractvalue", "insertvalue", "global", "get_global",
                          "addressof", "bitcast"},
                         last);
  return isPlumbing ? "" : name;
}

static void addIndexingTraits(AffineMap map, Shape &shape) {
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr part) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(part);
      if (!binary)
        return;
      auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
      if (binary.getKind() == AffineExprKind::Mul)
        shape.insert(constant && constant.getValue() < 0 ? "decreasing index"
                                                         : "strided index");
      else if (binary.getKind() != AffineExprKind::Add)
        shape.insert("divided index");
      else if (!constant)
        shape.insert("summed index");
      else
        shape.insert("shifted index");
    });
}

static void addTypeTraits(Type whole, Shape &shape) {
  whole.walk([&](Type type) {
    if (auto record = dyn_cast<LLVM::LLVMStructType>(type);
        record && record.isPacked())
      shape.insert("packed struct");
    else if (isa<VectorType>(type))
      shape.insert("vector");
    else if (type.isF32())
      shape.insert("float");
    else if (type.isInteger() && type.getIntOrFloatBitWidth() % 8)
      shape.insert("part of a byte");
  });
}

/// What sets a program with Enzyme's handles apart is the control flow around
/// them: which values they hold is incidental. Empty for any other program.
static Shape shapeOfHandles(ModuleOp program) {
  Shape shape;
  bool hasCache = false, hasGradient = false;
  forEachProgramOp(program, [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    hasCache |= name == "enzyme.pop";
    hasGradient |= name == "enzyme.get";
    if (op->getNumRegions() && !kindOf(op).empty())
      shape.insert(name.str());
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop)
      return;
    if (op->getParentOfType<LoopLikeOpInterface>())
      shape.insert("nested loop");
    if (auto step = loop.getSingleStep(); step && !isOneInteger(*step))
      shape.insert("stepped loop");
  });
  if (!hasCache && !hasGradient)
    return {};
  shape.insert(hasCache ? "cache" : "gradient");
  return shape;
}

/// Passes on structured ops and on nests over buffers do not look at the
/// arithmetic, which is only there to make an order show.
static bool isIncidentalArithmetic(Operation *op) {
  // A run-time size or tile size.
  if (isa<arith::AddIOp, arith::RemUIOp>(op) &&
      op->getResult(0).getType().isIndex() &&
      !op->getBlock()->getOps<linalg::LinalgOp>().empty())
    return true;
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    if (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap())
      return false;
  if (op->getParentOfType<linalg::LinalgOp>() ||
      op->getParentOfType<tensor::PadOp>())
    return isa_and_nonnull<arith::ArithDialect>(op->getDialect());
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::XOrIOp,
             arith::IndexCastOp, affine::AffineApplyOp>(op) &&
         (op->getParentOfType<affine::AffineForOp>() ||
          op->getParentOfType<scf::ParallelOp>());
}

static bool hasPadding(LLVM::LLVMStructType record, const DataLayout &layout) {
  uint64_t bytes = 0;
  for (Type member : record.getBody())
    bytes += layout.getTypeSize(member).getKnownMinValue();
  return bytes < layout.getTypeSize(record).getKnownMinValue();
}

/// A reduction takes the padding out of a slot, unless the fault lies in it.
static bool hasPaddedSlot(ModuleOp program) {
  DataLayout layout(program);
  bool isPadded = false;
  program.walk([&](LLVM::AllocaOp slot) {
    slot.getElemType().walk([&](LLVM::LLVMStructType record) {
      isPadded |= record.getBody().size() > 1 && hasPadding(record, layout);
    });
  });
  return isPadded;
}

/// A program with stack slots needs some way to fill a slot, to reach it and to
/// see its value. So only the first of these kinds that it has counts.
static void dropCompanions(Shape &shape) {
  for (StringRef telling : {"llvm.intr.dbg", "memory copy", "memory fill"})
    if (llvm::any_of(
            shape, [&](StringRef kind) { return kind.starts_with(telling); })) {
      shape = {telling.str()};
      return;
    }
}

/// What goes wrong with a few structured ops lies in their oddest feature. The
/// rest is how the sizes and the values happen to be made.
static void keepOddestFeature(Shape &shape) {
  auto isStructured = [](StringRef kind) {
    return kind.starts_with("linalg.") || kind == "tensor.pad";
  };
  auto isCompanion = [&](StringRef kind) {
    return isStructured(kind) || kind.starts_with("arith.") ||
           kind.ends_with(" index") ||
           llvm::is_contained({"tensor.extract", "tensor.cast", "tensor.dim"},
                              kind);
  };
  if (llvm::none_of(shape, isStructured) || !llvm::all_of(shape, isCompanion))
    return;
  if (shape.erase("strided index") + shape.erase("summed index"))
    shape.insert("windowed index");
  for (StringRef telling :
       {"linalg.softmax", "linalg.index", "decreasing index", "divided index",
        "linalg.unpack", "linalg.pack", "tensor.pad", "shifted index",
        "windowed index"})
    if (llvm::is_contained(shape, telling)) {
      shape = {telling.str()};
      return;
    }
}

/// Whether tiling `op` for `threads` may leave one of them an empty tile.
static bool leavesThreadIdle(Operation *op, ArrayRef<int64_t> threads) {
  SmallVector<int64_t> extents;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    extents = structured.getStaticLoopRanges();
  else if (isa<TilingInterface>(op) && op->getNumResults() == 1)
    if (auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType()))
      llvm::append_range(extents, type.getShape());
  for (auto [extent, count] : llvm::zip(extents, threads))
    if (count > 1 &&
        (ShapedType::isDynamic(extent) ||
         llvm::divideCeilSigned(extent, count) * (count - 1) >= extent))
      return true;
  return false;
}

static bool hasIdleThread(ModuleOp program) {
  bool isIdle = false;
  program->walk([&](Operation *step) {
    if (!isScheduleOp(step))
      return;
    for (StringRef name : {"static_num_threads", "num_threads"})
      if (auto threads = step->getAttrOfType<DenseI64ArrayAttr>(name))
        forEachProgramOp(program, [&](Operation *op) {
          isIdle |= leavesThreadIdle(op, threads);
        });
  });
  return isIdle;
}

Shape assay::shapeOf(ModuleOp program) {
  if (Shape handles = shapeOfHandles(program); !handles.empty())
    return handles;
  Shape shape, types;
  forEachProgramOp(program, [&](Operation *op) {
    if (StringRef kind = kindOf(op);
        !kind.empty() && !isIncidentalArithmetic(op))
      shape.insert(kind.str());
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        op->getParentOfType<affine::AffineForOp>())
      shape.insert("access that is not affine");
    if (auto loop = dyn_cast<scf::ParallelOp>(op);
        loop && !llvm::all_of(getAsOpFoldResult(loop.getStep()), isOneInteger))
      shape.insert("stepped loop");
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      for (AffineMap map : structured.getIndexingMapsArray())
        addIndexingTraits(map, shape);
    for (Type type : op->getResultTypes())
      addTypeTraits(type, types);
    if (auto element = op->getAttrOfType<TypeAttr>("elem_type"))
      addTypeTraits(element.getValue(), types);
  });
  dropCompanions(shape);
  if (shape.contains("memory copy") && hasPaddedSlot(program))
    shape.insert("padding");
  keepOddestFeature(shape);
  if (hasIdleThread(program))
    shape.insert(idleThread.str());
  return shape.empty() ? types : shape;
}

std::vector<std::string> assay::scheduleSteps(ModuleOp program) {
  std::vector<std::string> steps;
  program->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    // The ops directly under `transform.` only steer.
    if (isScheduleOp(op) && name.count('.') > 1 && !name.contains(".match") &&
        !name.contains(".param.") && !llvm::is_contained(steps, name))
      steps.push_back(name.str());
  });
  return steps;
}
