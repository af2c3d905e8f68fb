// Chains of tilable ops, with transform schedules that tile, fuse and split.

#include "dialects/transform/Schedule.h"
#include "fuzz-targets/targets/Targets.h"
#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace assay;
using namespace mlir;
using llvm::formatv;

namespace {

class ScheduledTiling : ScheduledChain {
public:
  using ScheduledChain::ScheduledChain;

  // The steps. Each leaves `current` at the ops that took the root's place.
  void tileUsingFor(LoopsToTile which = LoopsToTile::Any);
  void tileUsingForall();
  void fuse();
  void fuseIntoLoop();
  void tileReduction();
  void splitReduction();
  void split();
  void splitIntoTiles();

  /// Now and then, tiles the tiles.
  Case finish(unsigned againPercent);

private:
  Handle runTimeNumber(int64_t least, int64_t most);
  std::string sizeList(ArrayRef<int64_t> sizes, bool mayBeDynamic = true);

  Handle outerLoop;
  /// `current` is one op of a generated function, so one run-time size can go
  /// with it.
  bool isSingle = !isKernel;
};

} // namespace

static unsigned countTiled(ArrayRef<int64_t> sizes) {
  return sizes.size() - llvm::count(sizes, 0);
}

Handle ScheduledTiling::runTimeNumber(int64_t least, int64_t most) {
  OpBuilder::InsertionGuard guard(b.ops);
  b.ops.setInsertionPointToStart(root.op->getBlock());
  Value raw = b.argument(b.ops.getIndexType());
  Value number =
      b.binary(IntegerOp::Add,
               b.binary(IntegerOp::UnsignedRem, raw, most - least + 1), least);
  return schedule.match(number.getDefiningOp(), "size");
}

/// "[2, 0, %size]". Zeros at the end may be left out.
std::string ScheduledTiling::sizeList(ArrayRef<int64_t> sizes,
                                      bool mayBeDynamic) {
  if (choices.chance(25))
    while (sizes.size() > 1 && sizes.back() == 0)
      sizes = sizes.drop_back();
  bool isDynamic = mayBeDynamic && isSingle && choices.chance(12);
  auto spell = [&](int64_t size) {
    return size != 0 && isDynamic && choices.chance(70)
               ? runTimeNumber(1, size + 1)
               : std::to_string(size);
  };
  return listed(llvm::map_to_vector(sizes, spell));
}

void ScheduledTiling::tileUsingFor(LoopsToTile which) {
  SmallVector<int64_t> sizes = root.drawSizes(choices, which);
  std::string step =
      "structured.tile_using_for " + current + " tile_sizes " + sizeList(sizes);
  if (root.numLoops() > 1 && choices.chance(30))
    step += formatv(" interchange = [{0}]",
                    commaSeparated(drawPermutation(choices, root.numLoops())));
  SmallVector<Handle> results = schedule.apply(step, 1 + countTiled(sizes));
  current = results[0];
  outerLoop = results.size() > 1 ? results[1] : "";
}

void ScheduledTiling::tileUsingForall() {
  SmallVector<int64_t> sizes = root.drawSizes(choices, LoopsToTile::Parallel);
  if (countTiled(sizes) == 0)
    return tileUsingFor(LoopsToTile::Parallel);
  StringRef keyword = choices.chance(35) ? " num_threads " : " tile_sizes ";
  SmallVector<Handle> results = schedule.apply(
      "structured.tile_using_forall " + current + keyword + sizeList(sizes), 2);
  current = results[0];
  outerLoop = results[1];
}

void ScheduledTiling::fuse() {
  // The producer of a destination is fused as well. It then runs once a tile,
  // and only where the root writes.
  if (root.hasFusableDestination() && !root.coversResults())
    return tileUsingFor();
  bool usesForall = choices.chance(30);
  SmallVector<int64_t> sizes =
      root.drawSizes(choices, usesForall || root.hasFusableDestination()
                                  ? LoopsToTile::Parallel
                                  : LoopsToTile::Any);
  usesForall &= countTiled(sizes) > 0;
  std::string list = sizeList(sizes, /*mayBeDynamic=*/false);
  std::string step = "structured.fuse " + current + " tile_sizes " + list;
  if (unsigned count = llvm::count(list, ',') + 1;
      count > 1 && choices.chance(25))
    step += formatv(" interchange [{0}]",
                    commaSeparated(drawPermutation(choices, count)));
  SmallVector<StringRef> flags;
  if (choices.chance(program.traits.views ? 70 : 15))
    flags.push_back("apply_cleanup");
  if (usesForall)
    flags.push_back("use_forall");
  current = schedule.apply(step + " {" + commaSeparated(flags) + "}",
                           1 + (usesForall ? 1 : countTiled(sizes)))[0];
}

void ScheduledTiling::fuseIntoLoop() {
  bool usesForall = choices.chance(70);
  usesForall ? tileUsingForall() : tileUsingFor(LoopsToTile::Parallel);
  if (outerLoop.empty())
    return;
  auto isDestination = [](OpOperand &use) {
    auto user = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
    return user && user.isDpsInit(&use);
  };
  SmallPtrSet<Operation *, 4> inside{root.op};
  for (Operation *producer :
       llvm::reverse(program.computations().drop_back())) {
    bool isUsed = false, isRootDestination = false;
    for (OpOperand &use : producer->getUses()) {
      bool startsLoop = use.getOwner() == root.op && isDestination(use);
      isRootDestination |= startsLoop;
      isUsed |= inside.contains(use.getOwner()) && (usesForall || !startsLoop);
    }
    if (!isUsed || (isRootDestination && !root.coversResults()))
      continue;
    inside.insert(producer);
    outerLoop = schedule.apply("structured.fuse_into_containing_op " +
                                   schedule.match(producer, "producer") +
                                   " into " + outerLoop,
                               2)[1];
  }
}

void ScheduledTiling::tileReduction() {
  SmallVector<int64_t> sizes = root.drawSizes(choices, LoopsToTile::Reduction);
  if (countTiled(sizes) == 0)
    return tileUsingFor();
  bool usesForall = choices.chance(50);
  std::string step = "structured.tile_reduction_using_for";
  step += (usesForall ? "all " : " ") + current;
  if (choices.chance(35)) {
    SmallVector<int64_t> loops;
    for (int64_t loop : drawPermutation(choices, root.numLoops()))
      if (sizes[loop] != 0)
        loops.push_back(loop);
    step += " reduction_dims = " + listed(loops);
  }
  step += " by";
  bool countsThreads = usesForall && choices.chance(60);
  if (countsThreads)
    step += " num_threads = " + listed(sizes);
  if (!countsThreads || choices.chance(25)) {
    for (int64_t &size : sizes)
      if (countsThreads && size != 0)
        size = choices.between(1, 3);
    step += " tile_sizes = " + listed(sizes);
  }
  schedule.reassociates = true;
  // Each result has a fill and a merge of its own.
  unsigned numResults = root.op->getNumResults();
  current = schedule.apply(step, 2 * numResults + 2)[numResults];
}

void ScheduledTiling::splitReduction() {
  SmallVector<int64_t> loops = root.reductionLoops();
  int64_t extent = loops.size() == 1 ? root.extent(loops[0]).value_or(0) : 0;
  auto factors = llvm::filter_to_vector(
      llvm::seq<int64_t>(2, std::max<int64_t>(extent + 1, 2)),
      [&](int64_t factor) { return extent % factor == 0; });
  if (factors.empty() || root.op->getNumResults() != 1)
    return tileReduction();
  int64_t rank = cast<ShapedType>(root.op->getResult(0).getType()).getRank();
  std::string options =
      "split_factor = " + std::to_string(choices.pick(factors));
  options +=
      formatv(", insert_split_dimension = {0}", choices.between(0, rank));
  if (choices.chance(12))
    options += ", use_scaling_algorithm";
  else if (choices.chance(40))
    options += ", inner_parallel";
  if (choices.chance(15))
    options += ", use_alloc";
  schedule.reassociates = true;
  current = schedule.apply(
      "structured.split_reduction " + current + " {" + options + "}", 4)[2];
}

void ScheduledTiling::split() {
  if (root.numLoops() == 0)
    return;
  unsigned loop = choices.below(root.numLoops());
  if (root.extent(loop) == 1)
    loop = choices.below(root.numLoops());
  int64_t extent = root.extent(loop).value_or(4);
  int64_t last =
      choices.chance(5) ? extent + 1 : std::max<int64_t>(extent - 1, 1);
  bool isDynamic = isSingle && choices.chance(20);
  std::string point = isDynamic ? runTimeNumber(0, extent + 1)
                                : std::to_string(choices.between(1, last));
  current = schedule.apply(
      formatv("structured.split {0} after {1} {{dimension = {2}}", current,
              point, loop),
      1,
      isDynamic ? "!transform.any_op, !transform.any_op"
                : "!transform.any_op")[0];
  isSingle = false;
}

/// Splits a loop where MLIR computes that tiles of a few sizes fill it.
void ScheduledTiling::splitIntoTiles() {
  if (root.numLoops() == 0)
    return;
  unsigned loop = choices.below(root.numLoops());
  std::optional<int64_t> extent = root.extent(loop);
  if (extent == 0)
    return split();
  std::string sizeType =
      !cast<linalg::LinalgOp>(root.op).hasDynamicShape() && choices.chance(60)
          ? "!transform.param<i64>"
          : "!transform.any_op";
  std::string options = formatv("dimension = {0}, target_size = {1}", loop,
                                choices.between(2, 5));
  bool isMultiway = choices.chance(50);
  if (int64_t divisor = choices.between(1, 3);
      !isMultiway && extent && *extent % divisor == 0)
    options += formatv(", divisor = {0}", divisor);
  SmallVector<Handle> sizes = schedule.apply(
      formatv("structured.{0}_sizes {1} {{{2}}",
              isMultiway ? "continuous_tile" : "multitile", current, options),
      isMultiway ? 2 : 3, "(!transform.any_op) -> " + sizeType);
  current = schedule.apply(
      formatv("structured.split {0} after {1} {{dimension = {2}{3}}", current,
              sizes.back(), loop, isMultiway ? ", multiway" : ""),
      1, "!transform.any_op, " + sizeType)[0];
  isSingle = false;
}

Case ScheduledTiling::finish(unsigned againPercent) {
  if (choices.chance(againPercent))
    choices.chance(30) ? tileUsingForall() : tileUsingFor();
  return ScheduledChain::finish();
}

static Case generateTile(Choices &choices, MLIRContext &context,
                         ModuleOp kernel) {
  ScheduledTiling tiling(choices, context, drawTraitsToTile(choices), "linalg",
                         kernel);
  choices.chance(40) ? tiling.tileUsingForall() : tiling.tileUsingFor();
  return tiling.finish(25);
}

static Case generateFuse(Choices &choices, MLIRContext &context,
                         ModuleOp kernel) {
  TensorTraits traits = drawTraitsToTile(choices);
  traits.onBuffers = false;
  traits.numProducers = choices.between(1, 3);
  ScheduledTiling tiling(choices, context, traits, "linalg", kernel);
  if (!kernel && choices.chance(35)) {
    tiling.fuseIntoLoop();
    return tiling.finish(0);
  }
  for (int levels = choices.chance(15) ? 2 : 1; levels > 0; --levels)
    tiling.fuse();
  return tiling.finish(8);
}

static Case generatePartialReduction(Choices &choices, MLIRContext &context,
                                     ModuleOp kernel) {
  TensorTraits traits = drawTraitsToTile(choices);
  traits.onBuffers = false;
  traits.endsInReduction = true;
  traits.numProducers = 0;
  ScheduledTiling tiling(choices, context, traits, "reducing", kernel);
  bool splits = choices.chance(35);
  if (choices.chance(splits ? 5 : 20))
    tiling.tileUsingFor(LoopsToTile::Parallel);
  splits ? tiling.splitReduction() : tiling.tileReduction();
  return tiling.finish(0);
}

static Case generateSplit(Choices &choices, MLIRContext &context,
                          ModuleOp kernel) {
  TensorTraits traits = drawTraitsToTile(choices);
  traits.numProducers = 0;
  ScheduledTiling tiling(choices, context, traits, "structured", kernel);
  choices.chance(15) ? tiling.splitIntoTiles() : tiling.split();
  if (choices.chance(15))
    tiling.split();
  return tiling.finish(15);
}

void assay::addScheduledTilings(GeneratorRegistry &registry) {
  auto add = [&](const char *name, const char *description, unsigned weight,
                 auto generate) {
    registry.add({name, "tiling", description, weight,
                  [generate](Choices &choices, MLIRContext &context) {
                    return generate(choices, context, nullptr);
                  },
                  [generate](Choices &choices, ModuleOp kernel) {
                    return tilableOpsOf(kernel).empty()
                               ? Case()
                               : generate(choices, *kernel.getContext(),
                                          kernel);
                  }});
  };
  add("tiling-tile", "one op, tiled once or twice into scf.for and scf.forall",
      5, generateTile);
  add("tiling-fuse", "a chain of ops, tiled and fused with its producers", 5,
      generateFuse);
  add("tiling-reduction", "a reduction, tiled or split into partial reductions",
      4, generatePartialReduction);
  add("tiling-split", "a structured op, split along its loops", 2,
      generateSplit);
}
