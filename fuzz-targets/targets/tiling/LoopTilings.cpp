// Loop nests, with the passes that tile them.

#include "dialects/affine/pieces/NestProgram.h"
#include "dialects/transform/Schedule.h"
#include "fuzz-targets/targets/Targets.h"

using namespace assay;
using namespace mlir;

static OwningOpRef<ModuleOp>
buildNestsToTile(Choices &choices, MLIRContext &context, LoopKind kind) {
  ProgramBuilder b(choices, context);
  NestTraits traits = NestTraits::draw(choices);
  traits.prologue = true;
  NestProgram(b, traits).buildNests(kind, choices.chance(15) ? 2 : 1);
  b.endEntry();
  return b.finish();
}

static std::string drawLoopTileSizes(Choices &choices) {
  SmallVector<int64_t> sizes(choices.pick({2, 1, 3}));
  for (int64_t &size : sizes)
    size = choices.pick({2, 3, 2, 4, 1, 5, 16});
  return commaSeparated(sizes, ",");
}

static Case generateAffineTiling(Choices &choices, MLIRContext &context) {
  std::string options;
  switch (choices.weighted({5, 5, 1})) {
  case 0:
    options = "tile-size=" + std::to_string(choices.pick({2, 3, 4, 1, 32}));
    break;
  case 1:
    options = "tile-sizes=" + drawLoopTileSizes(choices);
    break;
  default:
    options = "cache-size=" + std::to_string(choices.pick({1, 0, 512}));
  }
  if (choices.chance(30))
    options += " separate=true";
  return {buildNestsToTile(choices, context, LoopKind::AffineFor),
          "func.func(affine-loop-tile{" + options + "})"};
}

static Case generateParallelTiling(Choices &choices, MLIRContext &context) {
  std::string options =
      "parallel-loop-tile-sizes=" + drawLoopTileSizes(choices);
  if (choices.chance(40))
    options += " no-min-max-bounds=true";
  return {buildNestsToTile(choices, context, LoopKind::Parallel),
          "func.func(scf-parallel-loop-tiling{" + options + "})"};
}

void assay::addLoopTilings(GeneratorRegistry &registry) {
  registry.add({"tiling-affine", "tiling",
                "affine nests with dependences, for affine-loop-tile", 4,
                generateAffineTiling});
  registry.add({"tiling-parallel", "tiling",
                "scf.parallel nests, for scf-parallel-loop-tiling", 1,
                generateParallelTiling});
}
