// Pieces of structured control flow. Every loop is short.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/scf/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

/// Fills a body whose `arguments` join the values in scope.
static Values fillWith(ProgramBuilder &b, ValueRange arguments,
                       TypeRange yielded) {
  for (Value argument : arguments)
    b.offer(argument);
  return b.fillBody(yielded);
}

/// The op `name`, which runs one of `count` regions that are full of pieces.
static Operation *buildChoice(ProgramBuilder &b, StringRef name,
                              ValueRange operands, unsigned count,
                              bool allowsBranches = false) {
  SmallVector<Type> types = b.pickTypes(2);
  Operation *op = buildAlternatives(
      b, count, [&](unsigned) { return b.fillBody(types); },
      [&](TypeRange results) {
        return b.create(name, operands, results, {}, count);
      },
      allowsBranches);
  b.defineAll(op->getResults().take_front(types.size()));
  return op;
}

static bool buildScfIf(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Operation *op = buildChoice(b, "scf.if", b.condition(), 2);
  Region &otherwise = op->getRegion(1);
  if (op->getNumResults() == 0 && llvm::hasSingleElement(otherwise.front()))
    otherwise.front().erase();
  return true;
}

static bool buildIndexSwitch(ProgramBuilder &b) {
  if (!b.canNest() || !b.vocabulary->indexType().isIndex())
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
      buildChoice(b, "scf.index_switch", flag, cases.size() + 1))
      .setCases(cases);
  return true;
}

static bool buildExecuteRegion(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Operation *op = buildChoice(b, "scf.execute_region", {}, 1,
                              /*allowsBranches=*/true);
  cast<scf::ExecuteRegionOp>(op).setNoInline(b.choices.chance(15));
  return true;
}

static Type pickCounterType(ProgramBuilder &b) {
  Type type = b.pickIntegerType();
  unsigned width = integerWidth(type);
  return width >= 8 && width <= 64 && b.choices.chance(50)
             ? type
             : b.vocabulary->indexType();
}

/// The lower bound, the upper bound and the step of a loop of a few trips. It
/// may be empty or reversed, or span most of its type.
static SmallVector<Value, 3> drawLoopBounds(ProgramBuilder &b, Type type,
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
  LoopRange range{drawLoopBounds(b, counterType, isUnsigned)};
  SmallVector<Type> types = b.pickTypes(2);
  Operation *loop =
      buildLoop(b, range, b.values(types), [&](ValueRange arguments) {
        return fillWith(b, arguments, types);
      });
  cast<scf::ForOp>(loop).setUnsignedCmp(isUnsigned);
  b.defineAll(loop->getResults().take_front(types.size()));
  return true;
}

/// Both regions take a counter first and a digest last. What lies between
/// differs from one to the other.
static bool buildScfWhile(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  Type counterType = pickCounterType(b);
  SmallVector<Value, 3> bounds = drawLoopBounds(b, counterType, false);
  SmallVector<Type> carried = b.pickTypes(2);
  SmallVector<Type> forwarded = b.choices.chance(50) ? b.pickTypes(2) : carried;
  SmallVector<Value> initial = b.values(carried);
  initial.insert(initial.begin(), bounds[0]);

  Body before(b, ValueRange(initial).getTypes(), [&](ValueRange arguments) {
    Values yields = fillWith(b, arguments, forwarded);
    Value goesOn =
        b.vocabulary->compare(Comparison::Slt, arguments[0], bounds[1]);
    if (b.choices.chance(30))
      goesOn = b.binary(IntegerOp::And, goesOn, b.condition());
    yields.insert(yields.begin(), {goesOn, arguments[0]});
    return yields;
  });
  forwarded.insert(forwarded.begin(), counterType);
  Body after(b, forwarded, [&](ValueRange arguments) {
    Values yields = fillWith(b, arguments, carried);
    yields.insert(yields.begin(),
                  b.binary(IntegerOp::Add, arguments[0], bounds[2]));
    return yields;
  });
  if (before.digest || after.digest) {
    initial.push_back(b.integer(b.ops.getI64Type(), 1));
    before.carryDigest();
    after.carryDigest();
  }
  Operation *loop =
      b.create("scf.while", initial, after.region.getArgumentTypes(), {}, 2);
  before.close(loop, 0, "scf.condition");
  after.close(loop, 1);
  b.offer(loop->getResult(0));
  b.defineAll(loop->getResults().drop_front());
  return true;
}

/// A loop that sums the terms which `term` makes of its counter.
static bool buildSum(ProgramBuilder &b, const LoopRange &range,
                     function_ref<Value(Value)> term) {
  Value initial = b.value(range.operands[0].getType());
  b.define(buildLoop(b, range, initial, [&](ValueRange arguments) {
             return Values{b.mix(arguments[1], term(arguments[0]))};
           })->getResult(0));
  return true;
}

/// A loop whose counter is only scaled and shifted by invariant values.
static bool buildScaledLoop(ProgramBuilder &b) {
  Type type = pickCounterType(b);
  Values factors(b.choices.between(1, 2));
  for (Value &factor : factors)
    factor = b.choices.chance(50) ? b.value(type)
                                  : b.integer(type, b.choices.between(-2, 5));
  LoopRange range{{b.integer(type, b.choices.between(-2, 2)),
                   b.bounded(type, 8),
                   b.integer(type, b.choices.between(1, 3))}};
  return buildSum(b, range, [&](Value term) {
    for (Value factor : factors)
      term = b.binary(b.choices.pick({IntegerOp::Add, IntegerOp::Mul}), term,
                      factor);
    return term;
  });
}

/// An invariant op that is defined only where the loop around it runs.
static bool buildGuardingLoop(ProgramBuilder &b) {
  Type type = pickCounterType(b);
  Value trips = b.bounded(type, 4), dividend = b.value(type);
  // Without a trip, it is zero or minus one.
  Value divisor =
      b.choices.chance(70)
          ? trips
          : b.binary(IntegerOp::Sub, b.binary(IntegerOp::Mul, trips, 2), 1);
  StringRef name =
      b.choices.pickWord(type.isIndex() && b.choices.chance(50)
                             ? "index.divs index.divu index.rems index.remu "
                               "index.ceildivs index.ceildivu index.floordivs"
                             : StringRef(arithDivisions));
  return buildSum(
      b, {{b.integer(type, 0), trips, b.integer(type, 1)}},
      [&](Value) { return b.compute(name, {dividend, divisor}, type); });
}

/// Scalar arithmetic in `scf` control flow.
static void scalarLoops(ProgramBuilder &b) {
  b.drawTypes();
  b.types.push_back(b.ops.getIndexType());
  b.enableSome("arith");
  b.enable("invariant-loops");
  b.enable("scf", 50);
  b.enable("scf.for", 450);
  b.fillEntry(4, 12);
}

void assay::addSCFPieces(GeneratorTable &table) {
  table.addPieces("scf", {{"if", 8, buildScfIf},
                          {"for", 8, buildScfFor},
                          {"while", 3, buildScfWhile},
                          {"index-switch", 2, buildIndexSwitch},
                          {"execute-region", 2, buildExecuteRegion}});
  table.addPieces("invariant-loops", {{"guarding", 8, buildGuardingLoop},
                                      {"scaled", 15, buildScaledLoop}});
  table.addKind("scalar-loops", scalarLoops);
  table.addKind("one-result", [](ProgramBuilder &b) {
    b.policy.maxResults = 1;
    scalarLoops(b);
  });
}
