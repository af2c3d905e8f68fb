// What tells the faults of passes on structured ops apart.

#include "dialects/linalg/Dialect.h"
#include "passes/ir/Surgery.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace assay;

/// In a shape: the schedule asks for more threads than a loop has work for.
static constexpr StringRef idleThread = "idle thread";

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

/// The steps that tile an op share the code that slices its operands. A feature
/// that breaks that code is the cause, whatever the step and the symptom.
static StringRef causeInSlicing(const Evidence &evidence) {
  StringRef step = evidence.pattern;
  const Shape &shape = evidence.shape;
  if (!step.consume_front("transform.structured.") ||
      !(step.starts_with("tile") || step.starts_with("fuse") ||
        step == "split"))
    return "";
  for (StringRef feature : {"decreasing index", "divided index"})
    if (shape.contains(feature.str()))
      return feature;
  if (evidence.symptom == Symptom::Undefined &&
      shape.contains(idleThread.str()))
    return idleThread;
  return shape.contains("shifted index") ? "shifted index" : "";
}

static void refineTilingEvidence(Evidence &evidence) {
  if (StringRef cause = causeInSlicing(evidence); !cause.empty())
    evidence.cause = ("by tiling; on " + cause).str();
  evidence.shape.erase(idleThread.str());
  // The steps that differ in the kind of loop alone share their code.
  StringRef &step = evidence.pattern;
  if (step.starts_with("transform.") && !step.consume_back("_using_for"))
    step.consume_back("_using_forall");
}

void assay::addLinalgSignatures(ShapeTable &shapes,
                                SignatureTable &signatures) {
  shapes.opTraits.push_back([](Operation *op, Shape &shape) {
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      for (AffineMap map : structured.getIndexingMapsArray())
        addIndexingTraits(map, shape);
  });
  shapes.focuses.push_back([](ModuleOp program, Shape &shape) {
    keepOddestFeature(shape);
    if (hasIdleThread(program))
      shape.insert(idleThread.str());
  });
  signatures.refinements.push_back(refineTilingEvidence);
}
