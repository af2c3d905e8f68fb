// The loops of a NestProgram, and their bounds.

#include "dialects/affine/pieces/NestProgram.h"
#include "dialects/arith/pieces/Arithmetic.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

NestTraits NestTraits::draw(Choices &choices, unsigned oddLoopPercent) {
  auto oddLoops = [&](unsigned percent) {
    return choices.chance(percent * oddLoopPercent / 100);
  };
  return {.shiftedBounds = choices.chance(35),
          .steps = oddLoops(35),
          .symbolicBounds = oddLoops(25),
          .triangularBounds = oddLoops(15),
          .compoundBounds = oddLoops(12),
          .emptyLoops = oddLoops(14),
          .imperfect = oddLoops(15),
          .carriesValues = oddLoops(20),
          .conditions = choices.chance(12),
          .oddSubscripts = choices.chance(20),
          .plainAccesses = choices.chance(10),
          .calls = choices.chance(10),
          .aliases = choices.chance(10),
          .invariants = oddLoops(15),
          .vectorAccesses = choices.chance(8),
          .interludes = choices.chance(20),
          .temporaries = choices.chance(15)};
}

NestProgram::NestProgram(ProgramBuilder &b, const NestTraits &traits)
    : b(b), choices(b.choices), traits(traits), element(b.ops.getI32Type()) {
  b.context()
      ->loadDialect<affine::AffineDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
  b.types.push_back(element);

  entry = b.ops.getInsertionBlock();
  if (traits.prologue) {
    b.policy.riskPercent = 0;
    b.enableSome("arith");
    b.fill(choices.between(7, 14));
  }
  if (traits.symbolicBounds || traits.compoundBounds)
    for (int64_t count : {5, 3}) {
      Value raw = b.argument(b.ops.getIndexType());
      symbols.push_back(
          {b.binary(IntegerOp::UnsignedRem, raw, count), 0, count - 1});
    }
}

int64_t NestProgram::extreme(AffineExpr expression, bool isUpper) const {
  SmallVector<std::optional<int64_t>> lows, highs;
  for (const Variable &variable :
       llvm::concat<const Variable>(counters, symbols)) {
    lows.push_back(variable.low);
    highs.push_back(variable.high);
  }
  return *getBoundForAffineExpr(expression, counters.size(), symbols.size(),
                                lows, highs, isUpper);
}

AffineMap NestProgram::mapOf(ArrayRef<AffineExpr> expressions,
                             SmallVectorImpl<Value> &operands) const {
  for (const Variable &variable :
       llvm::concat<const Variable>(counters, symbols))
    operands.push_back(variable.value);
  AffineMap map =
      AffineMap::get(counters.size(), symbols.size(), expressions, b.context());
  affine::canonicalizeMapAndOperands(&map, &operands);
  return map;
}

Value NestProgram::constant(int64_t number) {
  Value &known = constants[number];
  if (!known) {
    OpBuilder::InsertionGuard guard(b.ops);
    b.ops.setInsertionPointToStart(entry);
    known = b.index(number);
  }
  return known;
}

Value NestProgram::valueOf(AffineExpr expression) {
  SmallVector<Value> operands;
  AffineMap map = mapOf(expression, operands);
  if (map.isSingleConstant())
    return constant(map.getSingleConstantResult());
  if (isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0)))
    return operands.front();
  return b.create<affine::AffineApplyOp>(map, operands);
}

Value NestProgram::valueOf(ArrayRef<AffineExpr> bound, bool isUpper) {
  if (bound.size() == 1)
    return valueOf(bound.front());
  SmallVector<Value> operands;
  AffineMap map = mapOf(bound, operands);
  if (isUpper)
    return b.create<affine::AffineMinOp>(map, operands);
  return b.create<affine::AffineMaxOp>(map, operands);
}

AffineExpr NestProgram::anyCounter() {
  return b.ops.getAffineDimExpr(choices.below(counters.size()));
}

AffineExpr NestProgram::anySymbol() {
  return b.ops.getAffineSymbolExpr(choices.below(symbols.size()));
}

NestProgram::Bounds NestProgram::drawBounds(unsigned numOuter) {
  int64_t low = traits.shiftedBounds ? choices.between(-2, 3) : 0;
  int64_t step = traits.steps ? choices.pick({1, 2, 2, 3}) : 1;
  int64_t span = choices.between(2, numOuter < 2 ? 7 : 4);
  if (traits.emptyLoops && choices.chance(35))
    span = choices.between(-3, 1);
  Bounds bounds{{b.ops.getAffineConstantExpr(low)},
                {b.ops.getAffineConstantExpr(low + span)},
                step};

  SmallVector<AffineExpr> variables;
  if (!symbols.empty())
    variables.push_back(anySymbol());
  if (traits.triangularBounds && numOuter > 0)
    variables.push_back(b.ops.getAffineDimExpr(choices.below(numOuter)));
  if (variables.empty())
    return bounds;
  auto vary = [&](SmallVectorImpl<AffineExpr> &bound, int64_t offset) {
    if (!traits.compoundBounds || choices.chance(30))
      bound.clear();
    bound.push_back(choices.pick(variables) + offset);
  };
  if (choices.chance(25))
    vary(bounds.lower, choices.pick({0, 1, -1}));
  if (choices.chance(60))
    vary(bounds.upper, choices.pick({0, 1, 2, 3}));
  return bounds;
}

void NestProgram::pushCounter(Value counter, const Bounds &bounds) {
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();
  for (AffineExpr bound : bounds.lower)
    low = std::max(low, extreme(bound, /*isUpper=*/false));
  for (AffineExpr bound : bounds.upper)
    high = std::min(high, extreme(bound, /*isUpper=*/true) - 1);
  counters.push_back({counter, low, std::max(low, high)});
}

/// A reduction that a pass may reorder, or one that it must not.
Value NestProgram::reduceInto(Value accumulator) {
  Value term = computeValue();
  if (choices.chance(35))
    return b.mix(accumulator, term);
  if (choices.chance(15))
    term = b.binary(IntegerOp::Xor, term, accumulator);
  if (choices.chance(30))
    std::swap(accumulator, term);
  return b.compute(choices.chance(10) ? "arith.subi"
                                      : pickCombiner(choices, element),
                   {accumulator, term}, element);
}

void NestProgram::buildSequential(const Bounds &bounds) {
  SmallVector<Value> initial;
  if (traits.carriesValues && choices.chance(60))
    initial.push_back(b.value(element));
  LoopRange range{.affineStep = bounds.step};
  if (isAffine()) {
    Values upperOperands;
    range.lower = mapOf(bounds.lower, range.operands);
    range.upper = mapOf(bounds.upper, upperOperands);
    range.operands.append(upperOperands);
  } else {
    range.operands = {valueOf(bounds.lower, /*isUpper=*/false),
                      valueOf(bounds.upper, /*isUpper=*/true),
                      constant(bounds.step)};
  }
  Operation *loop = buildLoop(b, range, initial, [&](ValueRange arguments) {
    pushCounter(arguments[0], bounds);
    Values carried(arguments.drop_front());
    for (Value value : carried)
      b.offer(value);
    buildLevel();
    for (Value &value : carried) {
      // An inner loop's result goes on as it is, which keeps the nest perfect.
      auto inner = dyn_cast<LoopLikeOpInterface>(b.ops.getBlock()->back());
      if (inner && inner->getNumResults() == 1)
        inner.getInitsMutable()[0].set(
            std::exchange(value, inner->getResult(0)));
      else
        value = reduceInto(value);
    }
    counters.pop_back();
    lastStore.reset();
    // A digest would be one more carried value, which stops many a pass.
    b.takeUnused();
    return carried;
  });
  b.defineAll(loop->getResults());
}

Operation *NestProgram::createParallel(ArrayRef<Bounds> bounds, bool reduces) {
  auto steps = llvm::map_to_vector(
      bounds, [](const Bounds &bound) { return bound.step; });
  if (kind == LoopKind::AffineParallel) {
    // The maps of all loops share their operands.
    SmallVector<AffineMap> lower, upper;
    SmallVector<Value> operands;
    for (const Variable &variable :
         llvm::concat<const Variable>(counters, symbols))
      operands.push_back(variable.value);
    for (const Bounds &bound : bounds) {
      lower.push_back(AffineMap::get(counters.size(), symbols.size(),
                                     bound.lower, b.context()));
      upper.push_back(AffineMap::get(counters.size(), symbols.size(),
                                     bound.upper, b.context()));
    }
    using Combiner = arith::AtomicRMWKind;
    Combiner combiner = choices.pick(
        {Combiner::addi, Combiner::muli, Combiner::andi, Combiner::ori});
    return b.create<affine::AffineParallelOp>(
        SmallVector<Type>(reduces, element),
        SmallVector<Combiner>(reduces, combiner), lower, operands, upper,
        operands, steps);
  }
  SmallVector<Value> lower, upper, stepValues;
  for (const Bounds &bound : bounds) {
    lower.push_back(valueOf(bound.lower, /*isUpper=*/false));
    upper.push_back(valueOf(bound.upper, /*isUpper=*/true));
    stepValues.push_back(traits.symbolicBounds && traits.steps &&
                                 choices.chance(25)
                             ? valueOf(anySymbol() + 1)
                             : constant(bound.step));
  }
  if (kind == LoopKind::Forall)
    return b.create<scf::ForallOp>(
        getAsOpFoldResult(lower), getAsOpFoldResult(upper),
        getAsOpFoldResult(stepValues), ValueRange(), std::nullopt);
  SmallVector<Value> initial;
  if (reduces)
    initial.push_back(b.value(element));
  return b.create<scf::ParallelOp>(lower, upper, stepValues, initial);
}

void NestProgram::buildParallel(ArrayRef<Bounds> bounds) {
  bool reduces = traits.carriesValues && kind != LoopKind::Forall &&
                 bounds.size() == nestBounds.size();
  Operation *loop = createParallel(bounds, reduces);
  Block &body = loop->getRegion(0).front();
  body.clear();
  b.enter(&body);
  for (auto [counter, bound] : llvm::zip(body.getArguments(), bounds))
    pushCounter(counter, bound);
  buildLevel();
  SmallVector<Value> terms;
  if (reduces)
    terms.push_back(computeValue());
  if (kind == LoopKind::AffineParallel) {
    b.create<affine::AffineYieldOp>(terms);
  } else if (kind == LoopKind::Forall) {
    b.create<scf::InParallelOp>();
  } else {
    for (Region &combiner : b.create<scf::ReduceOp>(terms).getReductions()) {
      b.enter(&combiner.front());
      b.create<scf::ReduceReturnOp>(
          b.binary(choices.pick({IntegerOp::Add, IntegerOp::Xor}),
                   combiner.getArgument(0), combiner.getArgument(1)));
      b.leave();
    }
  }
  counters.pop_back_n(bounds.size());
  lastStore.reset();
  b.leave();
  b.defineAll(loop->getResults());
}

void NestProgram::buildLevel() {
  ArrayRef<Bounds> left = ArrayRef(nestBounds).drop_front(counters.size());
  if (left.empty()) {
    if (owned)
      ownElement = drawOwnElement();
    for (unsigned count =
             traits.stages &&
                     !choices.chance(traits.calls || traits.plainAccesses ? 80
                                                                          : 20)
                 ? 1
                 : choices.pick({1, 1, 2, 1, 3});
         count > 0; --count)
      buildStatement();
    return;
  }
  if (owned) {
    // A loop whose bounds depend on another must be inside it.
    bool alone =
        traits.triangularBounds || choices.chance(traits.stages ? 5 : 25);
    return buildParallel(alone ? left.take_front() : left);
  }
  bool isInner = traits.imperfect && !counters.empty();
  if (isInner && choices.chance(50))
    buildStatement();
  buildSequential(left.front());
  if (isInner && choices.chance(25))
    buildSequential(drawBounds(counters.size()));
  if (isInner && choices.chance(50))
    buildStatement();
}

void NestProgram::buildNests(LoopKind loopKind, unsigned count) {
  kind = loopKind;
  bool isParallel = kind != LoopKind::AffineFor && kind != LoopKind::For;
  unsigned depth = choices.pick({2, 1, 2, 1, 2, 2, 3});
  // Each iteration of a parallel nest needs an element of its own.
  if (isParallel)
    depth = std::min(depth, 2U);
  // The stages read the first buffer, and write the others in turn.
  unsigned numBuffers = traits.stages
                            ? count + !choices.chance(20)
                            : choices.between(1, 3) + traits.temporaries;
  for (unsigned number = 0; number < numBuffers; ++number)
    addBuffer(isParallel || traits.stages || !choices.chance(30)
                  ? std::min(depth, 2U)
                  : choices.below(3),
              /*isLocal=*/traits.temporaries && number == 1);

  for (unsigned nest = 0; nest < count; ++nest) {
    if (nest == 0 || choices.chance(traits.stages ? 12 : 25)) {
      nestBounds.clear();
      while (nestBounds.size() < depth)
        nestBounds.push_back(drawBounds(nestBounds.size()));
    }
    if (nest > 0 && traits.interludes)
      buildInterlude();
    if (traits.stages) {
      lastWritten = stage;
      if (!stage || !choices.chance(12))
        stage = buffers[(nest + 1) % buffers.size()];
    }
    if (isParallel)
      owned = stage ? stage : choices.pick(buffers);
    buildLevel();
    owned = nullptr;
    ownElement.reset();
  }
}
