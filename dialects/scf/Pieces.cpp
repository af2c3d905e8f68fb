// Pieces of structured control flow. A body is built before its op, since only
// then is it known whether the op must pass on a digest.

#include "generators/builder/Pieces.h"
#include "generators/builder/Literals.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

namespace {
/// A region that is complete but for its terminator.
struct OpenBody {
  Region region;
  Block *last = nullptr;
  SmallVector<Value> yields;
  Value digest;
};
} // namespace

/// Fills `body`, whose block exists, so that it yields `types`. `amend` may
/// add yields while the body's values are in scope.
static void fillOpenBody(ProgramBuilder &b, OpenBody &body, TypeRange types,
                         bool allowsBranches = false,
                         function_ref<void()> amend = nullptr) {
  b.enter(&body.region.front(), allowsBranches);
  for (Value argument : body.region.getArguments())
    b.offer(argument);
  b.fillBody();
  b.finishScope();
  body.yields = b.values(types);
  if (amend)
    amend();
  // A stand-in for the terminator marks the yields as used.
  Operation *user = b.create<scf::YieldOp>(body.yields);
  b.ops.setInsertionPoint(user);
  body.digest = b.digest();
  body.last = user->getBlock();
  user->erase();
  b.leave();
}

/// Builds a region for each of `count` alternatives, and the op `name` that
/// chooses between them.
static Operation *buildAlternatives(ProgramBuilder &b, StringRef name,
                                    ValueRange operands, unsigned count,
                                    bool allowsBranches = false) {
  SmallVector<Type> types = b.pickTypes(2);
  std::vector<OpenBody> bodies(count);
  for (OpenBody &body : bodies) {
    b.addBlock(body.region);
    fillOpenBody(b, body, types, allowsBranches);
  }
  bool digests =
      llvm::any_of(bodies, [](const OpenBody &body) { return body.digest; });
  if (digests)
    types.push_back(b.ops.getI64Type());
  Operation *op = b.create(name, operands, types, {}, count);
  for (auto [position, body] : llvm::enumerate(bodies)) {
    b.enter(body.last);
    if (digests)
      body.yields.push_back(body.digest ? body.digest
                                        : b.integer(types.back(), position));
    b.create<scf::YieldOp>(body.yields);
    b.leave();
    op->getRegion(position).takeBody(body.region);
  }
  b.defineAll(op->getResults());
  return op;
}

static bool buildScfIf(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Operation *op = buildAlternatives(b, "scf.if", b.condition(), 2);
  Region &otherwise = op->getRegion(1);
  if (op->getNumResults() == 0 && llvm::hasSingleElement(otherwise.front()))
    otherwise.front().erase();
  return true;
}

static bool buildIndexSwitch(ProgramBuilder &b) {
  if (!b.canNest() || !b.vocabulary.indexType(b).isIndex())
    return false;
  SmallVector<int64_t> cases(b.choices.below(4));
  int64_t next = b.choices.between(-1, 1);
  for (int64_t &value : cases)
    value = std::exchange(next, next + b.choices.between(1, 2));
  // A case that agrees with another in its low half only.
  if (!cases.empty() && b.choices.chance(10))
    cases.back() += int64_t{1} << b.choices.pick({8, 16, 32});
  if (b.choices.chance(30))
    std::reverse(cases.begin(), cases.end());
  Type type = b.ops.getIndexType();
  Value flag = b.choices.chance(30) ? b.value(type) : b.bounded(type, 4);
  cast<scf::IndexSwitchOp>(
      buildAlternatives(b, "scf.index_switch", flag, cases.size() + 1))
      .setCases(cases);
  return true;
}

static bool buildExecuteRegion(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Operation *op = buildAlternatives(b, "scf.execute_region", {}, 1,
                                    /*allowsBranches=*/true);
  cast<scf::ExecuteRegionOp>(op).setNoInline(b.choices.chance(15));
  return true;
}

static Type pickCounterType(ProgramBuilder &b) {
  Type type = b.pickIntegerType();
  unsigned width = integerWidth(type);
  return width >= 8 && width <= 64 && b.choices.chance(50)
             ? type
             : b.vocabulary.indexType(b);
}

/// The lower bound, the upper bound and the step of a loop of a few trips. It
/// may be empty or reversed, or span most of its type.
static SmallVector<Value> drawLoopBounds(ProgramBuilder &b, Type type,
                                         bool isUnsigned) {
  if (b.policy.allowsExtremeLoops && b.choices.chance(10)) {
    // Work in sixteenths of the type's range, and stop before the step wraps.
    uint64_t unit = uint64_t{1} << (integerWidth(type) - 4);
    int64_t step = b.choices.between(2, 5);
    int64_t low = b.choices.between(0, 4) - (isUnsigned ? 0 : 8);
    int64_t high = low + b.choices.between(1, 11 - step);
    if (b.choices.chance(50))
      high = (isUnsigned ? 16 : 8) - step;
    return {b.integer(type, low * unit), b.integer(type, high * unit),
            b.integer(type, step * unit)};
  }
  auto around = [&](int64_t least, unsigned dynamicPercent) {
    if (!b.choices.chance(dynamicPercent))
      return b.integer(type, least + b.choices.below(4));
    Value offset = b.bounded(type, 4);
    return least == 0 ? offset : b.binary(IntegerOp::Add, offset, least);
  };
  int64_t low = 0;
  if (b.choices.chance(30))
    low = b.choices.between(isUnsigned ? 0 : -5, 3);
  Value lower = b.choices.chance(50) ? around(low, 40) : b.integer(type, low);
  Value upper = around(low + b.choices.pick({2, 0, 1, 3, 4}), 45);
  Value step = b.choices.chance(45) ? around(1, 25) : b.integer(type, 1);
  return {lower, upper, step};
}

static bool buildScfFor(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Type counterType = pickCounterType(b);
  bool isUnsigned = b.policy.allowsExtremeLoops && b.choices.chance(12);
  SmallVector<Value> operands = drawLoopBounds(b, counterType, isUnsigned);
  SmallVector<Type> types = b.pickTypes(2);
  llvm::append_range(operands, b.values(types));

  OpenBody body;
  Block *block = b.addBlock(body.region, counterType);
  for (Type type : types)
    block->addArgument(type, b.loc);
  fillOpenBody(b, body, types);
  if (body.digest) {
    types.push_back(body.digest.getType());
    operands.push_back(b.integer(types.back(), 1));
  }
  b.enter(block);
  if (body.digest)
    body.yields.push_back(
        b.mix(block->addArgument(types.back(), b.loc), body.digest));
  b.create<scf::YieldOp>(body.yields);
  b.leave();

  auto loop = cast<scf::ForOp>(b.create("scf.for", operands, types, {}, 1));
  loop.setUnsignedCmp(isUnsigned);
  loop.getRegion().takeBody(body.region);
  b.defineAll(loop.getResults());
  return true;
}

/// Both regions take a counter first and a digest last. What lies between
/// differs from one to the other.
static bool buildScfWhile(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Type counterType = pickCounterType(b), wordType = b.ops.getI64Type();
  SmallVector<Value> bounds = drawLoopBounds(b, counterType, false);
  SmallVector<Type> carried = b.pickTypes(2);
  SmallVector<Type> forwarded = b.choices.chance(50) ? b.pickTypes(2) : carried;
  SmallVector<Value> initial = b.values(carried);
  initial.insert(initial.begin(), bounds[0]);

  OpenBody before, after;
  Block *test = b.addBlock(before.region, ValueRange(initial).getTypes());
  Block *step = b.addBlock(after.region, counterType);
  for (Type type : forwarded)
    step->addArgument(type, b.loc);
  fillOpenBody(b, before, forwarded, false, [&] {
    Value counter = test->getArgument(0);
    Value goesOn = b.vocabulary.compare(b, Comparison::Slt, counter, bounds[1]);
    if (b.choices.chance(30))
      goesOn = b.binary(IntegerOp::And, goesOn, b.condition());
    before.yields.insert(before.yields.begin(), {goesOn, counter});
  });
  fillOpenBody(b, after, carried, false, [&] {
    after.yields.insert(
        after.yields.begin(),
        b.binary(IntegerOp::Add, step->getArgument(0), bounds[2]));
  });

  bool digests = before.digest || after.digest;
  if (digests)
    initial.push_back(b.integer(wordType, 1));
  for (OpenBody *body : {&before, &after}) {
    b.enter(body->last);
    if (digests)
      body->yields.push_back(
          b.mix(body->last->addArgument(wordType, b.loc), body->digest));
    b.create(body == &before ? "scf.condition" : "scf.yield", body->yields);
    b.leave();
  }
  Operation *loop =
      b.create("scf.while", initial, step->getArgumentTypes(), {}, 2);
  loop->getRegion(0).takeBody(before.region);
  loop->getRegion(1).takeBody(after.region);
  b.offer(loop->getResult(0));
  b.defineAll(loop->getResults().drop_front());
  return true;
}

ArrayRef<Piece> assay::scfPieces() {
  static const Piece pieces[] = {
      {"scf-if", 8, buildScfIf},
      {"scf-for", 8, buildScfFor},
      {"scf-while", 3, buildScfWhile},
      {"scf-index-switch", 2, buildIndexSwitch},
      {"scf-execute-region", 2, buildExecuteRegion},
  };
  return pieces;
}
