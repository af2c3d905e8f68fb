// Mutations that put some ops into an `scf` region.

#include "dialects/scf/Dialect.h"
#include "generators/mutation/Mutator.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

static void endWithYield(Block *block, Location place, ValueRange values) {
  auto builder = OpBuilder::atBlockEnd(block);
  scf::YieldOp::create(builder, place, values);
}

static bool wrapInIf(Mutator &mutator) {
  mutator.program.getContext()->loadDialect<scf::SCFDialect>();
  Stretch stretch = Stretch::pick(mutator);
  if (!stretch.findStandIns(mutator))
    return false;
  Value condition = stretch.condition(mutator);
  OpBuilder builder = stretch.builder();
  auto branch =
      scf::IfOp::create(builder, stretch.place(), stretch.types(), condition,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  Block *taken = branch.thenBlock(), *other = branch.elseBlock();
  if (!stretch.results.empty() && mutator.choices.chance(30))
    std::swap(taken, other);
  stretch.moveTo(taken, branch.getResults());
  endWithYield(taken, stretch.place(), stretch.results);
  endWithYield(other, stretch.place(), stretch.standIns);
  return true;
}

static bool wrapInLoop(Mutator &mutator) {
  mutator.program.getContext()->loadDialect<scf::SCFDialect>();
  Stretch stretch = Stretch::pick(mutator);
  if (!stretch.findStandIns(mutator))
    return false;
  OpBuilder builder = stretch.builder();
  auto number = [&](int64_t low, int64_t high) {
    return makeConstant(builder, builder.getIndexType(),
                        mutator.choices.between(low, high));
  };
  Value lower = number(0, 1), step = number(1, 2);
  Value upper = mutator.choices.chance(30)
                    ? mutator.obtain(stretch.ops.front(), lower.getType())
                    : number(0, 5);
  auto loop = scf::ForOp::create(
      builder, stretch.place(), lower, upper, step, stretch.standIns,
      [](OpBuilder &, Location, Value, ValueRange) {});
  stretch.moveTo(loop.getBody(), loop.getResults());
  // Where the ops use a first value, they now feed on their own results.
  for (auto [first, carried] :
       llvm::zip_equal(stretch.standIns, loop.getRegionIterArgs()))
    first.replaceUsesWithIf(carried, [&](OpOperand &use) {
      return loop->isProperAncestor(use.getOwner());
    });
  endWithYield(loop.getBody(), stretch.place(), stretch.results);
  return true;
}

static bool wrapInRegion(Mutator &mutator) {
  mutator.program.getContext()->loadDialect<scf::SCFDialect>();
  Stretch stretch = Stretch::pick(mutator);
  if (stretch.ops.empty())
    return false;
  OpBuilder builder = stretch.builder();
  auto region =
      scf::ExecuteRegionOp::create(builder, stretch.place(), stretch.types());
  Block *body = &region.getRegion().emplaceBlock();
  stretch.moveTo(body, region.getResults());
  endWithYield(body, stretch.place(), stretch.results);
  return true;
}

void assay::addSCFMutations(MutationTable &table) {
  table.add({{"wrap-in-if", 3, wrapInIf},
             {"wrap-in-loop", 3, wrapInLoop},
             {"wrap-in-region", 1, wrapInRegion}});
}
