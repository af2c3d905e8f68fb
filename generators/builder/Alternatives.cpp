#include "generators/builder/Alternatives.h"

using namespace assay;
using namespace mlir;

Value assay::chooseAtRunTime(ProgramBuilder &b, Value first, Value second,
                             unsigned flowPercent) {
  Value condition = b.condition();
  if (!b.choices.chance(flowPercent))
    return b.vocabulary.select(b, condition, first, second);
  if (!b.canBranch()) {
    Operation *choice = b.create("scf.if", condition, first.getType(), {}, 2);
    for (Region &region : choice->getRegions()) {
      b.enter(b.addBlock(region));
      b.create("scf.yield", region.getRegionNumber() == 0 ? first : second);
      b.leave();
    }
    return choice->getResult(0);
  }
  Region &region = *b.ops.getBlock()->getParent();
  Block *detour = b.addBlock(region);
  Block *merge = b.addBlock(region, first.getType());
  b.vocabulary.branchIf(b, condition, {merge, {first}}, {detour, {}});
  b.ops.setInsertionPointToEnd(detour);
  b.vocabulary.branch(b, {merge, {second}});
  b.ops.setInsertionPointToEnd(merge);
  return merge->getArgument(0);
}
