#include "reducer/reductions/Reduction.h"

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Reductions.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

ArrayRef<Reduction> assay::allReductions() {
  using enum Reduction::Kind;
  static constexpr Reduction table[] = {
      {"drop-passes", Bulk, 0, dropPasses},
      {"drop-symbols", Bulk, 0, dropSymbols},
      {"drop-handles", Bulk, 0, dropHandles},
      {"share-ranges", Bulk, 0, shareRanges},
      {"inline-mirrored-ops", Single, 0, inlineMirroredOps},
      {"drop-results", Bulk, 0, dropResults},
      {"drop-dead-ops", Bulk, 0, dropDeadOps},
      {"cut-ops", Bulk, 0, cutOps},
      {"drop-arguments", Bulk, 0, dropArguments},
      {"drop-options", Bulk, 0, dropOptions},
      {"plain-functions", Bulk, 0, plainFunctions},
      {"inline-calls", Bulk, 0, inlineCalls},
      {"fold-branches", Bulk, 0, foldBranches},
      {"merge-blocks", Bulk, 0, mergeBlocks},
      {"inline-regions", Single, 0, inlineRegions},
      {"plain-tiling", Single, 1, plainTiling, /*changesRequest=*/true},
      {"drop-block-arguments", Single, 1, dropBlockArguments},
      {"drop-carried-values", Single, 1, dropCarriedValues},
      {"promote-regions", Single, 1, promoteRegions},
      {"bypass-ops", Single, 1, bypassOps},
      {"drop-ops", Bulk, 1, dropOps},
      {"fold-ops", Bulk, 1, foldOps},
      {"return-early", Single, 1, returnEarly},
      {"simplify-schedule", Single, 1, simplifySchedule},
      {"generalize-linalg", Bulk, 1, generalizeLinalg},
      {"drop-linalg-operands", Single, 1, dropLinalgOperands},
      {"simplify-linalg-loops", Single, 1, simplifyLinalgLoops},
      {"drop-attributes", Single, 2, dropAttributes},
      {"drop-operands", Single, 2, dropOperands},
      {"reuse-values", Single, 2, reuseValues},
      {"simplify-maps", Single, 2, simplifyMaps},
      {"simplify-types", Single, 2, simplifyTypes},
      {"shrink-extents", Single, 3, shrinkExtents},
      {"shrink-options", Single, 3, shrinkOptions},
      {"shrink-numbers", Single, 3, shrinkNumbers},
      {"merge-arguments", Single, 3, mergeArguments},
      {"plain-pass", Single, 4, plainPass, /*changesRequest=*/true},
  };
  return table;
}

void Reduction::apply(Draft &draft) const {
  edit(draft);
  for (Function function : functionsOf(draft))
    function.updateType();
}

bool Draft::isReferenced(Operation *op) {
  // MLIR's own search gives up at an unregistered op.
  if (!referenced) {
    referenced.emplace();
    for (Operation *user : ops())
      referenced->insert_range(symbolsUsedBy(user));
  }
  return referenced->contains(symbolName(op));
}

SmallVector<Operation *> Draft::ops() const {
  SmallVector<Operation *> all;
  program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != program)
      all.push_back(op);
    return hasImpliedBody(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return all;
}
