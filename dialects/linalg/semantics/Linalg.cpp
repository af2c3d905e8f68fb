// The one meaning of all structured linalg ops: a loop nest around the body,
// whose indexing maps say which elements it reads and writes.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/arith/semantics/Reduction.h"
#include "dialects/linalg/Dialect.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// `constant` plus, for each loop, its coefficient times its index.
struct LinearForm {
  /// Adds `factor` times `expr`. False if that is not linear, or overflows.
  bool add(AffineExpr expr, int64_t factor);

  int64_t constant = 0;
  SmallVector<int64_t> coefficients;
};

/// How the loop nest goes through one tensor or memref operand.
struct OperandAccess {
  View view;
  AffineMap map;
  /// Null unless the body uses the element.
  Value argument;
  bool isOutput = false;
  /// An input of a target that is an output too, under another map.
  /// Bufferization makes it so where the contents do not matter.
  bool isOverwritten = false;
  /// If the map is linear: the byte offset of the first element accessed, and
  /// what each loop adds to it. Such accesses are checked before the nest.
  Scalar start;
  Scalars steps;

  bool isAccessed() const { return argument || isOutput; }
};

class StructuredOp {
public:
  StructuredOp(Translator &t, linalg::LinalgOp op)
      : t(t), op(op), iterators(op.getIteratorTypesArray()) {}
  void translate();

private:
  void collectOperands();
  void inferLoopSizes();
  void planAccess(OperandAccess &access);
  void requireWithin(const LinearForm &form, Scalar size);
  Scalar mayRace();
  void detectRaces();
  bool hasOrderFreeReductions();
  OrderEffect effectOfParallelOrder(bool bodyWrites);
  void emitNest(View::Indices starts);
  void emitLoops(Scalars &point, View::Indices offsets);
  void emitBody(View::Indices point, View::Indices offsets);
  core::Pointer checkedPlace(const OperandAccess &access, View::Indices point);
  ArrayRef<OperandAccess> outputs() {
    return ArrayRef(accesses).take_back(op.getNumDpsInits());
  }
  bool isIndexedBy(const OperandAccess &access, unsigned loop) {
    return llvm::is_contained(access.map.getResults(),
                              getAffineDimExpr(loop, op.getContext()));
  }
  Scalars yieldedParts(Value value);
  bool isSparse() {
    return llvm::any_of(op->getOperandTypes(),
                        [&](Type type) { return t.info(type).isSparse; });
  }
  bool isParallel(unsigned loop) const {
    return iterators[loop] == utils::IteratorType::parallel;
  }

  Translator &t;
  linalg::LinalgOp op;
  SmallVector<utils::IteratorType> iterators;
  SmallVector<OperandAccess, 3> accesses;
  Scalars loopSizes;
  /// Of the parallel loops.
  std::optional<IterationOrder> order;
};
} // namespace

bool LinearForm::add(AffineExpr expr, int64_t factor) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
    int64_t &sum = coefficients[dim.getPosition()];
    return !llvm::AddOverflow(sum, factor, sum);
  }
  if (auto value = dyn_cast<AffineConstantExpr>(expr))
    return !llvm::MulOverflow(factor, value.getValue(), factor) &&
           !llvm::AddOverflow(constant, factor, constant);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (expr.getKind() == AffineExprKind::Add)
    return add(binary.getLHS(), factor) && add(binary.getRHS(), factor);
  if (expr.getKind() != AffineExprKind::Mul)
    return false;
  auto scale = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return scale && !llvm::MulOverflow(factor, scale.getValue(), factor) &&
         add(binary.getLHS(), factor);
}

void StructuredOp::collectOperands() {
  Block *body = op.getBlock();
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
    unsigned number = operand.getOperandNumber();
    Value argument;
    if (number < body->getNumArguments() &&
        !body->getArgument(number).use_empty())
      argument = body->getArgument(number);
    bool isOutput = op.isDpsInit(&operand);
    auto overwrites = [&](OpOperand &init) {
      return init.get() == operand.get() &&
             op.getMatchingIndexingMap(&init) != map;
    };
    bool isOverwritten = argument && !isOutput && op.hasPureBufferSemantics() &&
                         t.module.interface.target && !t.module.isStrict() &&
                         llvm::any_of(op.getDpsInitsMutable(), overwrites);
    if (t.info(operand.get().getType()).isBuffer())
      accesses.push_back(
          {isOutput ? t.takeView(operand) : t.view(operand.get()), map,
           argument, isOutput, isOverwritten});
    else if (argument)
      t.bind(argument, t.parts(operand.get()));
  }
}

/// A loop has the size of every dimension that it indexes by itself.
void StructuredOp::inferLoopSizes() {
  loopSizes.resize(iterators.size());
  for (const OperandAccess &access : accesses)
    for (auto [expr, size] :
         llvm::zip(access.map.getResults(), access.view.sizes)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      Scalar &known = loopSizes[dim.getPosition()];
      if (known)
        t.require(Op::Eq, size, known, "the operands' shapes do not agree");
      if (!known || t.constantOf(size))
        known = size;
    }
}

/// The values of `form` must lie in a dimension of `size`, even where some
/// unrelated loop is empty.
void StructuredOp::requireWithin(const LinearForm &form, Scalar size) {
  AffineEvaluator exact(t, {}, 0);
  Scalar least = t.i64(form.constant), greatest = least;
  Scalar isEmpty = t.boolean(false);
  // The passes take an empty loop for one of -1 steps. Nothing says what slice
  // goes with it, where that makes its size negative.
  Scalar shortfall = t.i64(0);
  for (auto [coefficient, count] : llvm::zip(form.coefficients, loopSizes)) {
    if (coefficient == 0)
      continue;
    Scalar &end = coefficient < 0 ? least : greatest;
    end = exact.add(end, exact.multiply(count - 1, t.i64(coefficient)));
    isEmpty = isEmpty | t.isZero(count);
    if (t.module.isStrict() && !t.constantOf(count))
      shortfall =
          shortfall + t.zext(t.isZero(count), 64) * (coefficient == 1 ? 1 : 2);
  }
  if (!t.constantOf(shortfall)) {
    t.module.assume("no linalg window is empty by more than one element");
    t.require(Op::SLe, shortfall, t.i64(1), "an empty window");
  }
  t.ifThen(~isEmpty | ~t.isZero(shortfall), [&] {
    t.require(Op::SLe, t.i64(0), least, "an indexing map is out of bounds");
    t.require(Op::SLt, greatest, size, "an indexing map is out of bounds");
  });
}

void StructuredOp::planAccess(OperandAccess &access) {
  const View &view = access.view;
  int64_t bytes = view.element->elementBytes();
  Scalars origin, steps(loopSizes.size(), t.i64(0));
  for (auto [expr, size, stride] :
       llvm::zip(access.map.getResults(), view.sizes, view.strides)) {
    LinearForm form{0, SmallVector<int64_t>(loopSizes.size())};
    if (!form.add(expr, 1))
      continue;
    if (!isa<AffineDimExpr>(expr))
      requireWithin(form, size);
    origin.push_back(t.i64(form.constant));
    for (auto [step, coefficient] : llvm::zip(steps, form.coefficients))
      if (coefficient != 0)
        step = step + stride * (t.i64(coefficient) * bytes);
  }
  if (origin.size() == view.rank() && access.isAccessed()) {
    access.start = view.at(origin).offset;
    access.steps = std::move(steps);
  }
}

core::Pointer StructuredOp::checkedPlace(const OperandAccess &access,
                                         View::Indices point) {
  Scalars indices =
      AffineEvaluator(t, point, point.size()).evaluate(access.map.getResults());
  access.view.requireInBounds(indices);
  return access.view.at(indices);
}

/// Whether two iterations of a parallel loop might meet at an output element.
Scalar StructuredOp::mayRace() {
  Scalar result = t.boolean(false);
  if (!llvm::is_contained(iterators, utils::IteratorType::parallel))
    return result;
  for (const OperandAccess &output : outputs()) {
    for (unsigned loop = 0; loop < iterators.size(); ++loop)
      if (isParallel(loop) && !isIndexedBy(output, loop))
        result = result | t.slt(t.i64(1), loopSizes[loop]);
    if (op.hasPureTensorSemantics())
      continue;
    for (const OperandAccess &other : accesses)
      if (&other != &output && other.isAccessed())
        result = result | t.eq(output.view.block, other.view.block);
  }
  return result;
}

/// Makes the accesses of the loop nest, with the parallel loops outermost, and
/// changes nothing.
void StructuredOp::detectRaces() {
  Scalars parallelSizes, reductionSizes;
  for (auto [loop, size] : llvm::enumerate(loopSizes))
    (isParallel(loop) ? parallelSizes : reductionSizes).push_back(size);
  auto touch = [&](const OperandAccess &access, View::Indices point) {
    // Fusion lets several iterations write one value to one element.
    uint16_t flags = core::Watched;
    if (access.isOverwritten)
      flags |= core::Peek;
    else if (!access.argument && !t.module.isStrict())
      flags |= core::Atomic;
    core::Pointer place = checkedPlace(access, point);
    Scalars element = loadParts(place, *access.view.element, flags);
    if (access.isOutput)
      storeParts(place, element, flags);
  };
  auto iterate = [&](View::Indices parallel) {
    t.beginIteration();
    t.loopNest(reductionSizes, [&](View::Indices reduction) {
      Scalars point;
      const Scalar *nextParallel = parallel.begin();
      const Scalar *nextReduction = reduction.begin();
      for (unsigned loop = 0; loop < iterators.size(); ++loop)
        point.push_back(isParallel(loop) ? *nextParallel++ : *nextReduction++);
      for (const OperandAccess &access : accesses)
        if (access.isAccessed())
          touch(access, point);
    });
  };
  t.inParallel([&] { t.loopNest(parallelSizes, iterate); });
}

bool StructuredOp::hasOrderFreeReductions() {
  for (auto [output, updated] :
       llvm::zip(outputs(), op.getBlock()->getTerminator()->getOperands())) {
    unsigned reducedLoops = 0;
    for (auto [loop, size] : llvm::enumerate(loopSizes))
      reducedLoops += !isParallel(loop) && t.knownInt(size) != 1 &&
                      !isIndexedBy(output, loop);
    if (reducedLoops > 1 &&
        !(output.argument && isOrderFree(output.argument, updated)))
      return false;
  }
  return true;
}

OrderEffect StructuredOp::effectOfParallelOrder(bool bodyWrites) {
  OrderEffect effect = OrderEffect::None;
  for (auto [loop, size] : llvm::enumerate(loopSizes)) {
    if (!isParallel(loop) || t.knownInt(size) == 1)
      continue;
    // Only a target may write an element twice, and only with the same value.
    for (const OperandAccess &output : outputs())
      if (!isIndexedBy(output, loop))
        return OrderEffect::Values;
    effect = OrderEffect::Watched;
  }
  if (effect == OrderEffect::None)
    return effect;
  // The accesses of the body are not watched for races.
  if (bodyWrites)
    return OrderEffect::Values;
  bool peeks =
      llvm::any_of(accesses, std::mem_fn(&OperandAccess::isOverwritten));
  return std::max(orderEffectOf(t, op->getRegion(0)),
                  peeks ? OrderEffect::Watched : OrderEffect::None);
}

/// `offsets` has the byte offset, so far, of each access that has a `start`.
void StructuredOp::emitLoops(Scalars &point, View::Indices offsets) {
  size_t loop = point.size();
  if (loop == loopSizes.size())
    return emitBody(point, offsets);
  uint16_t flags =
      isParallel(loop) ? order->loopFlags() : uint16_t{core::Reduction};
  t.loop(t.upTo(loopSizes[loop], flags), [&](Scalar index) {
    Scalars cursors(offsets);
    for (auto [cursor, access] : llvm::zip(cursors, accesses))
      if (access.start)
        cursor = t.cursor(cursor, index, access.steps[loop]);
    point.push_back(index);
    emitLoops(point, cursors);
    point.pop_back();
  });
}

/// Over sparse tensors, a product with a zero may be taken for +0 unseen.
Scalars StructuredOp::yieldedParts(Value value) {
  Scalars parts = t.parts(value);
  if (!isSparse() || !t.module.isStrict())
    return parts;
  for (auto [number, part] : llvm::zip(parts, t.info(value.getType()).parts)) {
    if (part.format == core::Format::Integer)
      continue;
    t.module.assume("no op over sparse tensors computes a NaN");
    t.excludeIf(t.compareFloats(part.format, core::Unordered, number, number),
                "a NaN over sparse tensors");
    number = t.applyFloat(Op::FNeg, {part.format, core::NoSignedZeros},
                          t.applyFloat(Op::FNeg, {part.format}, number));
  }
  return parts;
}

void StructuredOp::emitBody(View::Indices point, View::Indices offsets) {
  SmallVector<core::Pointer> written;
  for (auto [access, offset] : llvm::zip(accesses, offsets)) {
    if (!access.isAccessed())
      continue;
    core::Pointer place = offset ? core::Pointer{access.view.block, offset}
                                 : checkedPlace(access, point);
    if (access.argument)
      t.bind(access.argument, loadParts(place, *access.view.element));
    if (access.isOutput)
      written.push_back(place);
  }
  for (auto index : op.getBlock()->getOps<linalg::IndexOp>())
    t.bind(index, point[index.getDim()]);
  Operation *yield = t.runBlock(*op.getBlock());
  if (t.module.failure)
    return;
  for (auto [place, value] : llvm::zip(written, yield->getOperands()))
    storeParts(place, yieldedParts(value));
  t.endUses(yield);
}

/// The whole nest, with the freedom that its order leaves.
void StructuredOp::emitNest(View::Indices starts) {
  Scalars point;
  std::optional<ReassociationScope> anyOrder;
  if (llvm::count(iterators, utils::IteratorType::reduction) > 1) {
    anyOrder.emplace(t);
    if (!hasOrderFreeReductions())
      leaveOrderOpen(t, "a linalg reduction over several dimensions");
  } else if (isSparse()) {
    anyOrder.emplace(t);
  }
  // No order is promised for the effects of the body. Calls have them or not
  // by what they call, which marking the nest as parallel finds out.
  auto bodyHas = [&](function_ref<bool(Operation *)> property) {
    return op.getBlock()
        ->walk([&](Operation *nested) {
          return property(nested) ? WalkResult::interrupt()
                                  : WalkResult::advance();
        })
        .wasInterrupted();
  };
  bool writes = bodyHas([](Operation *nested) {
    return hasEffect<MemoryEffects::Write>(nested);
  });
  if (writes)
    leaveOrderOpen(t, "the writes in a linalg body");
  order.emplace(t, effectOfParallelOrder(writes));
  bool hasCalls = bodyHas(llvm::IsaPred<CallOpInterface>) &&
                  (t.module.isStrict() || !order->isFixed());
  if (hasCalls)
    t.inParallel([&] { emitLoops(point, starts); });
  else
    emitLoops(point, starts);
}

void StructuredOp::translate() {
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
    const TypeInfo &type = t.info(operand.get().getType());
    if (map.getNumSymbols() || type.isUnranked ||
        (type.isBuffer() ? type.element->isBuffer() : op.isDpsInit(&operand)))
      return t.unsupported("operand " + Twine(operand.getOperandNumber()) +
                           " of " + op->getName().getStringRef());
  }
  collectOperands();
  inferLoopSizes();
  if (!llvm::all_of(loopSizes, [](Scalar size) { return bool(size); }))
    return t.unsupported("a linalg loop whose size no operand gives");
  Scalars starts;
  for (OperandAccess &access : accesses) {
    planAccess(access);
    starts.push_back(access.start);
  }
  t.ifThen(mayRace(), [&] { detectRaces(); });

  emitNest(starts);

  auto result = op->result_begin();
  for (auto [init, access] : llvm::zip(op.getDpsInits(), outputs()))
    if (isa<TensorType>(init.getType()) && result != op->result_end())
      t.bind(*result++, access.view);
}

static bool translateStructured(Translator &t, Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured)
    StructuredOp(t, structured).translate();
  return bool(structured);
}

template <typename... OpTs>
static void addStructuredOps(SemanticsTable &table) {
  for (StringRef name : {OpTs::getOperationName()...})
    table.op(name, translateStructured);
}

void addLinalgTraits(TraitTable &traits) {
  traits.add(Trait::ImplicitLoop, {"linalg."},
             [](Operation *op) { return isa<linalg::LinalgOp>(op); });
}

void addLinalgSemantics(SemanticsTable &table) {
  // The dialect's own ops go by name, so that they are listed.
  addStructuredOps<
#define GET_OP_LIST
#include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.cpp.inc"
      >(table);
  table.fallback(translateStructured);
  // The op around it has bound its result.
  table.op("linalg.index", [](Translator &, Operation *) {});
  table.yield("linalg.yield");
}

} // namespace assay
