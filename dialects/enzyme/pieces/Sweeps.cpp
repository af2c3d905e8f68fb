#include "dialects/enzyme/pieces/Sweeps.h"

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/enzyme/pieces/Handles.h"
#include "dialects/enzyme/pieces/Ranges.h"
#include "dialects/func/pieces/StandardVocabulary.h"
#include "dialects/llvm/pieces/LLVMVocabulary.h"

#include "mlir/IR/Matchers.h"

using namespace assay;
using namespace mlir;

namespace {

/// How the reverse sweep gets a value of the forward one.
struct SavedValue {
  /// Null if the value is still in scope there, or is a constant.
  EnzymeHandle cache;
  Value value;
};

/// What the forward sweep did in one place, for the reverse sweep to mirror.
struct TapeEntry {
  enum Kind : uint8_t { Push, Loop, If } kind;
  /// The pushed value, the operands of the range, or the condition.
  SmallVector<SavedValue, 3> saved;
  SweepRange range;
  /// The body of a loop, or the arms of an if.
  std::vector<std::vector<TapeEntry>> bodies;
};
using Tape = std::vector<TapeEntry>;

/// What lies around the block that is being built.
struct SweepNest {
  /// The block that holds both sweeps.
  Block *home = nullptr;
  unsigned depth = 0;
  bool inLoop = false, inIf = false, inConstantLoop = false;
  /// The buffer kind, which all loops of a nest share.
  bool usesTensors = false;
};

class SweepBuilder {
public:
  SweepBuilder(ProgramBuilder &b, const CacheShapes &shapes)
      : b(b), shapes(shapes), handles(b, shapes), ranges(b, shapes),
        entry(b.ops.getInsertionBlock()),
        maxDepth(b.choices.pick({1U, 2U, 2U, 3U, 4U})),
        loopWeight(b.choices.pick({30U, 30U, 15U, 30U, 5U})),
        ifWeight(b.choices.pick({0U, 10U, 25U})),
        gradientWeight(b.choices.pick({0U, 15U, 30U})),
        packWeight(b.choices.pick({0U, 0U, 0U, 8U})),
        isLarge(b.choices.chance(35)),
        regionsLeft(b.choices.between(1, isLarge ? 6 : 2)) {
    if (shapes.dynamicInner || shapes.localGradient) {
      maxDepth = std::max(maxDepth, 2U);
      regionsLeft = std::max(regionsLeft, 2U);
    }
    if (shapes.dynamicInner)
      loopWeight = 60;
    if (shapes.localGradient)
      gradientWeight = ifWeight = 25;
    if (shapes.tensorGradient)
      gradientWeight = 25;
    if (shapes.dynamicBuffer)
      packWeight = 20;
  }

  void build() {
    SweepNest nest;
    if (gradientWeight)
      handles.declareGradient();
    if (b.choices.chance(8)) {
      // As with checkpointing, both sweeps run in each iteration of a loop.
      SweepRange range = drawRange(nest);
      sweepLoop(range, range.operands, nest, /*isForward=*/true,
                [&](SweepNest inner) { buildRound(inner); });
    } else {
      buildRound(nest);
    }
    if (isLarge && b.choices.chance(20))
      buildRound(nest);
    handles.readWords();
  }

private:
  using BodyBuilder = function_ref<void(SweepNest)>;

  void buildRound(SweepNest nest) {
    nest.home = b.ops.getInsertionBlock();
    Tape tape = sweepForward(nest);
    sweepBack(tape, nest);
  }

  // The forward sweep.

  Tape sweepForward(const SweepNest &nest) {
    Tape tape;
    bool isHome = b.ops.getInsertionBlock() == nest.home;
    for (int64_t left = isLarge ? b.choices.between(1, 4)
                                : b.choices.pick({1, 1, 2});
         left > 0; --left) {
      b.fill(isLarge || shapes.pureRegions ? b.choices.below(3)
                                           : b.choices.chance(25));
      unsigned nests = nest.depth < maxDepth && regionsLeft > 0;
      // A loop that holds both sweeps would have all its pops under the if.
      unsigned branches = !(isHome && nest.inLoop);
      // A home without a loop or an if would test little.
      unsigned plain = !(isHome && nests && left == 1 && !hasRegions(tape));
      switch (b.choices.weighted(
          {40 * plain, packWeight * plain, gradientWeight / 2 * plain,
           loopWeight * nests, ifWeight * nests * branches})) {
      case 0:
        pushValue(pickPushable(), tape, nest);
        break;
      case 1:
        pushValue(
            packValues(b, nest.inLoop ? nest.usesTensors : b.choices.chance(50),
                       shapes.dynamicBuffer),
            tape, nest);
        break;
      case 2:
        handles.touchGradient(/*mayDeclare=*/!nest.inIf);
        break;
      case 3:
        tape.push_back(forwardLoop(nest));
        break;
      default:
        tape.push_back(forwardIf(nest));
      }
    }
    return tape;
  }

  static bool hasRegions(const Tape &tape) {
    return llvm::any_of(
        tape, [](const TapeEntry &step) { return !step.bodies.empty(); });
  }

  Value pickPushable() {
    Block *block = b.ops.getInsertionBlock();
    bool wantsLocal = !b.choices.chance(20);
    Value found = b.find([&](Value value) {
      return handles.mayPush(value) &&
             !isa<TensorType, MemRefType>(value.getType()) &&
             (!wantsLocal || value.getParentBlock() == block);
    });
    if (found)
      return found;
    Type type = b.pickType();
    return b.define(mixScalars(b, b.values({type, type}), type));
  }

  void pushValue(Value value, Tape &tape, const SweepNest &nest) {
    EnzymeHandle cache;
    // Only straight-line code may push a cache twice, or never pop it.
    if (nest.depth == 0 && b.choices.chance(50))
      for (const TapeEntry &earlier : tape)
        if (earlier.kind == TapeEntry::Push &&
            earlier.saved.front().cache.element == value.getType())
          cache = earlier.saved.front().cache;
    if (!cache.value)
      cache = handles.cache(value.getType(), nest.home);
    handles.push(cache, value);
    if (nest.depth > 0 || !b.choices.chance(10))
      tape.push_back({TapeEntry::Push, {{cache, value}}});
  }

  /// `value` must be pushable, unless it is in scope in the reverse sweep.
  SavedValue save(Value value, const SweepNest &nest, unsigned cachePercent) {
    bool isInScope =
        matchPattern(value, m_Constant()) ||
        llvm::is_contained({entry, nest.home}, value.getParentBlock());
    if (isInScope &&
        !(handles.mayPush(value) && b.choices.chance(cachePercent)))
      return {{}, value};
    EnzymeHandle cache = handles.cache(value.getType(), nest.home);
    handles.push(cache, value);
    return {cache, value};
  }

  SweepRange drawRange(SweepNest &nest) {
    if (!nest.inLoop)
      nest.usesTensors = b.choices.chance(25);
    return ranges.draw((nest.inLoop && nest.usesTensors) ||
                       (nest.inConstantLoop && !shapes.dynamicInner));
  }

  TapeEntry forwardLoop(SweepNest nest) {
    --regionsLeft;
    TapeEntry step{TapeEntry::Loop, {}, drawRange(nest)};
    // A popped value is an affine symbol only at the top of a function.
    bool mayCache = !step.range.isAffine() || nest.depth == 0;
    unsigned cachePercent = mayCache ? b.choices.pick({0, 0, 30, 100}) : 0;
    for (Value operand : step.range.operands)
      step.saved.push_back(save(operand, nest, cachePercent));
    sweepLoop(
        step.range, step.range.operands, nest, /*isForward=*/true,
        [&](SweepNest inner) { step.bodies.push_back(sweepForward(inner)); });
    return step;
  }

  TapeEntry forwardIf(const SweepNest &nest) {
    --regionsLeft;
    Value condition = b.condition();
    if (!handles.mayPush(condition))
      condition =
          b.binary(IntegerOp::Xor, condition, b.argument(condition.getType()));
    // A reverse loop needs a pop that is not under an if.
    TapeEntry step{TapeEntry::If,
                   {save(condition, nest, nest.inLoop ? 100 : 50)}};
    Operation *branch = sweepIf(condition, b.choices.chance(55) ? 2 : 1, nest,
                                [&](SweepNest inner, unsigned) {
                                  step.bodies.push_back(sweepForward(inner));
                                });
    if (b.choices.chance(30))
      branch->setAttr("enzyme.disable_mincut", b.ops.getUnitAttr());
    return step;
  }

  // The reverse sweep.

  void sweepBack(Tape &tape, const SweepNest &nest) {
    // Caches are independent, so any order is right.
    if (tape.size() > 1 && b.choices.chance(15))
      std::swap(tape.front(), tape.back());
    for (TapeEntry &step : llvm::reverse(tape)) {
      SmallVector<Value> values;
      for (const SavedValue &saved : step.saved)
        values.push_back(restore(saved));
      if (step.kind == TapeEntry::Loop)
        sweepLoop(step.range, values, nest, /*isForward=*/false,
                  [&](SweepNest inner) { sweepBack(step.bodies[0], inner); });
      else if (step.kind == TapeEntry::If)
        sweepIf(values.front(), step.bodies.size(), nest,
                [&](SweepNest inner, unsigned arm) {
                  sweepBack(step.bodies[arm], inner);
                });
      else if (isa<TensorType, MemRefType>(values.front().getType()))
        unpackValues(b, values.front());
      else if (b.choices.chance(4))
        b.offer(values.front());
      else
        b.define(values.front());
      b.fill(b.choices.chance(isLarge ? 35 : 10));
      if (b.choices.chance(2 * gradientWeight))
        handles.touchGradient(/*mayDeclare=*/!nest.inIf);
    }
  }

  Value restore(const SavedValue &saved) {
    if (saved.cache.value)
      return handles.pop(saved.cache);
    if (matchPattern(saved.value, m_Constant()))
      return b.ops.clone(*saved.value.getDefiningOp())->getResult(0);
    return saved.value;
  }

  // Loops and ifs. The values that a body leaves unused go into a word, which
  // leaves the body as its last result or else through a gradient.

  void sweepLoop(SweepRange range, ValueRange operands, SweepNest nest,
                 bool isForward, BodyBuilder buildBody) {
    SmallVector<Type> types = b.pickTypes(isLarge ? 2 : isForward);
    if (types.empty() && isForward && !b.choices.chance(30))
      types.push_back(b.pickType());
    range.operands = operands;
    ++nest.depth;
    nest.inLoop = true;
    nest.inConstantLoop |= range.isConstant;
    unsigned counterPercent = !isForward ? 15
                              : shapes.steppedCounter || shapes.affineCounter
                                  ? 90
                                  : 50;
    Operation *loop =
        buildLoop(b, range, b.values(types), [&](ValueRange arguments) {
          b.defineAll(arguments.drop_front());
          if ((!isForward || range.exposesCounter) &&
              b.choices.chance(counterPercent))
            b.define(mixScalars(b, arguments[0], b.pickType([](Type type) {
              return !isa<VectorType>(type);
            })));
          if (shapes.localGradient && !nest.inIf && b.choices.chance(60))
            handles.declareGradient();
          buildBody(nest);
          return endBody(types, /*yieldsWord=*/!b.choices.chance(25));
        });
    if (isForward)
      setLoopAttributes(loop, nest);
    b.defineAll(loop->getResults());
  }

  void setLoopAttributes(Operation *loop, const SweepNest &nest) {
    if (nest.usesTensors)
      loop->setAttr("enzyme.cache_use_tensor", b.ops.getUnitAttr());
    if (b.choices.chance(25))
      loop->setAttr("enzyme.disable_mincut", b.ops.getUnitAttr());
    if (b.choices.chance(15))
      loop->setAttr("enzyme.disable_licm", b.ops.getUnitAttr());
  }

  Operation *sweepIf(Value condition, unsigned numArms, SweepNest nest,
                     function_ref<void(SweepNest, unsigned)> buildArm) {
    bool hasResults = !b.choices.chance(30);
    SmallVector<Type> types = b.pickTypes(hasResults ? 1 + isLarge : 0);
    ++nest.depth;
    nest.inIf = true;
    auto fill = [&](unsigned arm) {
      if (arm < numArms)
        buildArm(nest, arm);
      return endBody(types, hasResults);
    };
    Operation *branch = buildIf(b, condition, fill, hasResults ? 2 : numArms);
    b.defineAll(branch->getResults());
    return branch;
  }

  Values endBody(TypeRange types, bool yieldsWord) {
    b.finishScope();
    Values yields = b.values(types);
    if (Value digest = yieldsWord ? Value() : b.digest(yields))
      handles.keepWord(digest);
    return yields;
  }

  ProgramBuilder &b;
  const CacheShapes &shapes;
  HandleBuilder handles;

  RangeDrawer ranges;
  Block *entry;
  unsigned maxDepth, loopWeight, ifWeight, gradientWeight, packWeight;
  /// Most programs are small: a failure then has one cause, and reduces fast.
  bool isLarge;
  unsigned regionsLeft;
};

/// Enzyme's tool has `llvm`, but no `vector` dialect.
struct SweepVocabulary : StandardVocabulary {
  using StandardVocabulary::StandardVocabulary;

  SmallVector<Value> partsOf(Value value) override {
    if (!isa<VectorType>(value.getType()))
      return {};
    if (laneOf(value.getType()).isIndex())
      value = convert(value, withElement(value.getType(), b.ops.getI64Type()));
    return extractLanes(b, value);
  }
};

} // namespace

void assay::buildSweeps(ProgramBuilder &b, const CacheShapes &shapes) {
  b.vocabulary = std::make_unique<SweepVocabulary>(b);
  enableSweepComputations(b, shapes);
  SweepBuilder sweeps(b, shapes);
  sweeps.build();
  b.endEntry();
}
