// Reductions of linalg ops, whose maps, loops and shapes must change together.

#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/reductions/Schedule.h"
#include "passes/ir/Surgery.h"
#include "reducer/reductions/Attributes.h"
#include "reducer/reductions/Function.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;
using linalg::GenericOp;

namespace {

/// A `linalg.generic` apart from its operands, whose types follow from this.
struct LoopNest {
  SmallVector<AffineMap> maps;
  SmallVector<utils::IteratorType> iterators;
  SmallVector<int64_t> extents;
  bool onTensors;
  unsigned numInputs;
};

} // namespace

static SmallVector<GenericOp> genericsOf(Draft &draft) {
  SmallVector<GenericOp> generics;
  draft.program.walk([&](GenericOp op) { generics.push_back(op); });
  return generics;
}

/// The extent that `result`, of a map over loops of `extents`, needs; zero if
/// it can be negative. Exact for small nests; else it looks at their corners.
static int64_t extentNeeded(AffineExpr result, ArrayRef<int64_t> extents) {
  constexpr int64_t maxExactExtent = 16;
  SmallVector<AffineExpr> values = {result};
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    if (!result.isFunctionOfDim(loop))
      continue;
    llvm::SetVector<AffineExpr> next;
    int64_t step = extent > maxExactExtent ? extent - 1 : 1;
    for (AffineExpr value : values)
      for (int64_t index = 0; index < extent; index += step)
        next.insert(
            value.replace(getAffineDimExpr(loop, result.getContext()),
                          getAffineConstantExpr(index, result.getContext())));
    values = next.takeVector();
  }
  int64_t needed = 0;
  for (AffineExpr value : values) {
    auto constant = dyn_cast<AffineConstantExpr>(value);
    if (!constant || constant.getValue() < 0)
      return 0;
    needed = std::max(needed, constant.getValue() + 1);
  }
  return needed;
}

/// Replaces `op` by one that runs `nest`, on new arguments where the types of
/// its operands no longer fit.
static void refit(Draft &draft, GenericOp op, const LoopNest &nest) {
  // Giving up half way would leave new arguments, which looks like progress.
  for (AffineMap map : nest.maps)
    for (AffineExpr result : map.getResults())
      if (extentNeeded(result, nest.extents) == 0)
        return;
  SmallVector<Value> operands(op->getOperands());
  for (auto [operand, map] : llvm::zip_equal(operands, nest.maps)) {
    auto old = dyn_cast<ShapedType>(operand.getType());
    if (!old)
      continue;
    SmallVector<int64_t> shape;
    for (AffineExpr result : map.getResults())
      shape.push_back(extentNeeded(result, nest.extents));
    Type element = old.getElementType();
    Type type = nest.onTensors ? Type(RankedTensorType::get(shape, element))
                               : Type(MemRefType::get(shape, element));
    if (type != old)
      operand = standIn(draft, type, op);
    if (!operand)
      return;
  }
  ValueRange inputs = ValueRange(operands).take_front(op.getNumDpsInputs());
  ValueRange inits = ValueRange(operands).drop_front(inputs.size());
  OpBuilder builder(op);
  auto fitted = GenericOp::create(
      builder, op.getLoc(), nest.onTensors ? TypeRange(inits) : TypeRange(),
      inputs, inits, nest.maps, nest.iterators);
  fitted.getRegion().takeBody(op.getRegion());
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (!attribute.getName().strref().starts_with("linalg."))
      fitted->setAttr(attribute.getName(), attribute.getValue());
  if (op->getNumResults())
    op->replaceAllUsesWith(fitted);
  else if (Function function = Function::around(op))
    for (Operation *exit : function.returns())
      exit->insertOperands(exit->getNumOperands(), fitted.getResults());
  op->erase();
}

/// Turns named ops into `linalg.generic`, which the other reductions can edit.
static void generalizeLinalg(Draft &draft) {
  IRRewriter rewriter(draft.program.getContext());
  draft.program.walk([&](linalg::LinalgOp op) {
    if (isa<GenericOp>(*op) || !draft.take())
      return;
    StringRef name = op->getName().getStringRef();
    DictionaryAttr tags = op->getDiscardableAttrDictionary();
    rewriter.setInsertionPoint(op);
    FailureOr<GenericOp> generic = linalg::generalizeNamedOp(rewriter, op);
    if (failed(generic))
      return;
    for (NamedAttribute tag : tags)
      if (!tag.getName().strref().starts_with("linalg."))
        (*generic)->setAttr(tag.getName(), tag.getValue());
    renameSelectedOp(draft, name, GenericOp::getOperationName());
  });
}

static void dropLinalgOperand(Draft &draft, GenericOp op, unsigned index) {
  Block *body = op.getBody();
  BlockArgument element = body->getArgument(index);
  int result = static_cast<int>(index) - op.getNumDpsInputs();
  if (result >= 0)
    body->getTerminator()->eraseOperand(result);
  if (!element.use_empty()) {
    Value scalar = standIn(draft, element.getType(), op);
    if (!scalar)
      return;
    element.replaceAllUsesWith(scalar);
  }
  body->eraseArgument(index);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.erase(maps.begin() + index);
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  eraseOperand(op, index);
  if (result >= 0 && op->getNumResults())
    eraseResult(op, result);
}

/// Removes an input, or an output whose result is unused.
static void dropLinalgOperands(Draft &draft) {
  for (GenericOp op : genericsOf(draft))
    for (OpOperand &operand : op->getOpOperands()) {
      bool isNeeded =
          op.isDpsInit(&operand) &&
          (op.getNumDpsInits() == 1 ||
           (op->getNumResults() && !op.getTiedOpResult(&operand).use_empty()));
      if (!isNeeded && draft.take())
        return dropLinalgOperand(draft, op, operand.getOperandNumber());
    }
}

/// Fixes the index of `loop` at zero, and removes the loop.
static void dropLoop(Draft &draft, GenericOp op, LoopNest nest, unsigned loop) {
  MLIRContext *context = op.getContext();
  unsigned numLoops = nest.extents.size();
  SmallVector<AffineExpr> loops;
  for (unsigned other : llvm::seq(numLoops))
    loops.push_back(other == loop
                        ? getAffineConstantExpr(0, context)
                        : getAffineDimExpr(other - (other > loop), context));
  for (AffineMap &map : nest.maps) {
    if (auto position = map.getResultPosition(getAffineDimExpr(loop, context)))
      map = map.dropResult(*position);
    map = map.replaceDimsAndSymbols(loops, {}, numLoops - 1, 0);
  }
  nest.iterators.erase(nest.iterators.begin() + loop);
  nest.extents.erase(nest.extents.begin() + loop);
  op.walk([&](linalg::IndexOp index) {
    if (index.getDim() > loop || index.getDim() + 1 == numLoops)
      index.setDim(index.getDim() - 1);
  });
  dropLoopFromRequests(draft, loop);
  refit(draft, op, nest);
}

/// Whether no two parallel iterations write one element through `map`.
static bool keepsWritesApart(AffineMap map, const LoopNest &nest) {
  for (auto [loop, iterator] : llvm::enumerate(nest.iterators))
    if (iterator == utils::IteratorType::parallel && !map.isFunctionOfDim(loop))
      return false;
  return map.isProjectedPermutation();
}

/// The nests that differ from `nest` in one simpler detail.
static SmallVector<LoopNest> simplerNests(const LoopNest &nest) {
  SmallVector<LoopNest> simpler;
  if (!nest.onTensors)
    simpler.emplace_back(nest).onTensors = true;
  for (auto [index, map] : llvm::enumerate(nest.maps))
    for (AffineMap other : simplerMaps(map))
      if (index < nest.numInputs || keepsWritesApart(other, nest))
        simpler.emplace_back(nest).maps[index] = other;
  for (auto [loop, extent] : llvm::enumerate(nest.extents)) {
    if (nest.iterators[loop] != utils::IteratorType::parallel) {
      LoopNest &other = simpler.emplace_back(nest);
      other.iterators[loop] = utils::IteratorType::parallel;
      for (AffineMap &init : llvm::drop_begin(other.maps, nest.numInputs))
        init = init.insertResult(getAffineDimExpr(loop, init.getContext()),
                                 init.getNumResults());
    }
    for (int64_t smaller : simplerNumbers(extent))
      if (smaller)
        simpler.emplace_back(nest).extents[loop] = smaller;
  }
  return simpler;
}

/// Makes the loops of an op static, fewer, parallel or shorter; simplifies its
/// maps; or moves it from buffers to tensors.
static void simplifyLinalgLoops(Draft &draft) {
  for (GenericOp op : genericsOf(draft)) {
    LoopNest nest{op.getIndexingMapsArray(), op.getIteratorTypesArray(),
                  op.getStaticLoopRanges(), op->getNumResults() > 0,
                  static_cast<unsigned>(op.getNumDpsInputs())};
    if (op.hasDynamicShape()) {
      for (int64_t extent : {7, 4, 12, 1}) {
        if (!draft.take())
          continue;
        llvm::replace(nest.extents, ShapedType::kDynamic, extent);
        return refit(draft, op, nest);
      }
      continue;
    }
    for (unsigned loop : llvm::seq(nest.extents.size()))
      if (nest.extents.size() > 1 && draft.take())
        return dropLoop(draft, op, nest, loop);
    for (const LoopNest &simpler : simplerNests(nest))
      if (draft.take())
        return refit(draft, op, simpler);
  }
}

void assay::addLinalgReductions(ReductionTable &table, EditTable &edits) {
  table.add({"generalize-linalg", Reduction::Bulk, 1, 100, generalizeLinalg});
  table.add(
      {"drop-linalg-operands", Reduction::Single, 1, 110, dropLinalgOperands});
  table.add({"simplify-linalg-loops", Reduction::Single, 1, 120,
             simplifyLinalgLoops});
  edits.impliedBodies.push_back([](Operation *op) {
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    return structured && structured.getRegionBuilder();
  });
  // The body of a named op relies on its casts.
  table.protectedAttributes.push_back(
      [](Operation *op, NamedAttribute attribute, Attribute replacement) {
        return !replacement && hasImpliedBody(op) &&
               &attribute.getValue().getDialect() == op->getDialect();
      });
}
