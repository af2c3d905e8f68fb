#include "generators/builder/Regions.h"

#include <deque>

#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

Body::Body(ProgramBuilder &b, TypeRange arguments, FillBody fill,
           bool allowsBranches)
    : b(b) {
  b.enter(b.addBlock(region, arguments), allowsBranches);
  yields = fill(Values(region.getArguments()));
  digest = b.digest(yields);
  last = b.ops.getBlock();
  b.leave();
}

void Body::carryDigest() {
  OpBuilder::InsertionGuard guard(b.ops);
  b.ops.setInsertionPointToEnd(last);
  yields.push_back(
      b.mix(region.addArgument(b.ops.getI64Type(), b.loc), digest));
}

void Body::close(Operation *op, unsigned number, StringRef terminator) {
  OpBuilder::InsertionGuard guard(b.ops);
  b.ops.setInsertionPointToEnd(last);
  if (terminator.empty())
    b.vocabulary->yield(op, yields);
  else
    b.create(terminator, yields);
  op->getRegion(number).takeBody(region);
}

Operation *assay::buildLoop(ProgramBuilder &b, const LoopRange &range,
                            ValueRange initial, FillBody fill) {
  Values carried(initial);
  SmallVector<Type> types{range.isAffine() ? b.ops.getIndexType()
                                           : range.operands[0].getType()};
  llvm::append_range(types, initial.getTypes());
  Body body(b, types, fill);
  if (body.digest) {
    body.carryDigest();
    carried.push_back(b.integer(b.ops.getI64Type(), 1));
  }
  Operation *loop = b.vocabulary->loop(range, carried);
  body.close(loop, 0);
  b.defineAll(loop->getResults().drop_front(types.size() - 1));
  return loop;
}

LoopRange assay::affineRange(ProgramBuilder &b, int64_t end, int64_t step) {
  return {
      {}, b.ops.getConstantAffineMap(0), b.ops.getConstantAffineMap(end), step};
}

Operation *assay::buildAlternatives(ProgramBuilder &b, unsigned count,
                                    function_ref<Values(unsigned)> fill,
                                    function_ref<Operation *(TypeRange)> create,
                                    bool allowsBranches) {
  std::deque<Body> bodies;
  for (unsigned number : llvm::seq(count))
    bodies.emplace_back(
        b, TypeRange(), [&](ValueRange) { return fill(number); },
        allowsBranches);
  bool digests =
      llvm::any_of(bodies, [](const Body &body) { return body.digest; });
  if (digests)
    for (auto [number, body] : llvm::enumerate(bodies)) {
      OpBuilder::InsertionGuard guard(b.ops);
      b.ops.setInsertionPointToEnd(body.last);
      body.yields.push_back(
          body.digest ? body.digest : b.integer(b.ops.getI64Type(), number));
    }
  Operation *op = create(ValueRange(bodies[0].yields).getTypes());
  for (auto [number, body] : llvm::enumerate(bodies))
    body.close(op, number);
  if (digests)
    b.define(op->getResults().back());
  return op;
}

Operation *assay::buildIf(ProgramBuilder &b, Value condition,
                          function_ref<Values(unsigned)> fill,
                          unsigned numArms) {
  return buildAlternatives(b, numArms, fill, [&](TypeRange results) {
    return b.vocabulary->conditional(condition, results);
  });
}

Value assay::chooseAtRunTime(ProgramBuilder &b, Value first, Value second,
                             unsigned flowPercent) {
  Value condition = b.condition();
  if (!b.choices.chance(flowPercent))
    return b.vocabulary->select(condition, first, second);
  if (!b.canBranch())
    return buildIf(
               b, condition,
               [&](unsigned arm) { return Values{arm == 0 ? first : second}; })
        ->getResult(0);
  Region &region = *b.ops.getBlock()->getParent();
  Block *detour = b.addBlock(region);
  Block *merge = b.addBlock(region, first.getType());
  b.vocabulary->branchIf(condition, {merge, {first}}, {detour, {}});
  b.ops.setInsertionPointToEnd(detour);
  b.vocabulary->branch({merge, {second}});
  b.ops.setInsertionPointToEnd(merge);
  return merge->getArgument(0);
}

Operation *assay::buildCallee(ProgramBuilder &b, TypeRange parameters,
                              FillBody fill) {
  b.beginFunction();
  Values results = fill(llvm::map_to_vector(
      parameters, [&](Type type) { return b.argument(type); }));
  return b.endFunction(b.freshName("g"), /*isPublic=*/false, results);
}

Operation *assay::declareExternal(ProgramBuilder &b, TypeRange parameters,
                                  TypeRange results) {
  Operation *callee = nullptr;
  b.atModuleLevel([&] {
    callee = b.vocabulary->function(b.freshName("external"), parameters,
                                    results, /*isPublic=*/false);
  });
  return callee;
}

ValueRange assay::callWith(ProgramBuilder &b, Operation *callee,
                           ValueRange operands, unsigned numTaken) {
  Values arguments(operands);
  if (Region &body = callee->getRegion(0); !body.empty())
    arguments.append(b.values(
        TypeRange(body.getArgumentTypes()).drop_front(operands.size())));
  ValueRange results = b.vocabulary->call(callee, arguments);
  b.defineAll(results.drop_front(numTaken));
  return results;
}
