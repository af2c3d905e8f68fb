// Chains of tilable ops, with options of the bundled pass `assay-tile`.

#include "dialects/transform/Schedule.h"
#include "fuzz-targets/targets/Targets.h"
#include "generators/builder/Dimensions.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

/// Traits that plain tiling copes with or that bear on the options here. What
/// the others break, a schedule shows with stock tools.
static TensorTraits drawInterfaceTraits(Choices &choices) {
  TensorTraits traits = drawTraitsToTile(choices);
  traits.onBuffers = traits.overflowFlags = false;
  traits.emptyExtents = traits.localConstants = false;
  traits.inputForm = traits.outputForm = std::nullopt;
  return traits;
}

/// The options that say what is cut into which tiles.
static std::string drawLoopOptions(Choices &choices, const TiledOp &root,
                                   LoopsToTile which, bool usesForall,
                                   unsigned interchangePercent = 30) {
  root.op->setAttr("root", UnitAttr::get(root.op->getContext()));
  std::string options = usesForall ? "tag=root loop=forall" : "tag=root";
  if (root.numLoops() == 0)
    return options;
  options +=
      usesForall && choices.chance(20) ? " num-threads=" : " tile-sizes=";
  options += commaSeparated(root.drawSizes(choices, which), ",");
  if (root.numLoops() > 1 && choices.chance(interchangePercent))
    options += " interchange=" +
               commaSeparated(drawPermutation(choices, root.numLoops()), ",");
  if (choices.chance(12))
    options += " dynamic-sizes=true";
  return options;
}

static Case interfaceCase(TensorProgram &program, const std::string &options,
                          bool reassociates = false) {
  program.finish();
  return {program.b.finish(), "assay-tile{" + options + "}", reassociates};
}

static Case generateConsumerFusion(Choices &choices, MLIRContext &context) {
  TensorTraits traits = drawInterfaceTraits(choices);
  traits.views = false;
  traits.numProducers = choices.between(1, 3);
  Chain chain(choices, context, traits, "linalg");
  auto producers =
      llvm::filter_to_vector(chain.program.computations(), [](Operation *op) {
        return llvm::any_of(op->getUses(), [](OpOperand &use) {
          auto user = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
          return user && user.isDpsInput(&use);
        });
      });
  TiledOp root(producers.empty() ? chain.root.op : choices.pick(producers));
  std::string options =
      drawLoopOptions(choices, root, LoopsToTile::Parallel, choices.chance(25));
  options += " fuse-consumers=" + std::to_string(choices.pick({1, 1, 2}));
  if (choices.chance(40))
    options += " consumers-by-slice=true";
  if (choices.chance(15))
    options += " fuse-producers=all";
  return interfaceCase(chain.program, options);
}

static Case generateYieldingFusion(Choices &choices, MLIRContext &context) {
  TensorTraits traits = drawInterfaceTraits(choices);
  traits.numProducers = choices.between(1, 3);
  Chain chain(choices, context, traits, "structured");
  const TiledOp &root = chain.root;
  bool usesForall = choices.chance(30), fusesDestinations = choices.chance(50);
  std::string options =
      drawLoopOptions(choices, root,
                      usesForall || fusesDestinations ? LoopsToTile::Parallel
                                                      : LoopsToTile::Any,
                      usesForall);
  options +=
      fusesDestinations ? " fuse-producers=all" : " fuse-producers=inputs";
  options += " yield-producers=true";
  if (choices.chance(25))
    options += " cleanup=true";
  return interfaceCase(chain.program, options);
}

/// A schedule has `outer-reduction` with scf.for and `outer-parallel` with
/// scf.forall, but neither with an interchange or with fusion.
static Case generateStrategies(Choices &choices, MLIRContext &context) {
  TensorTraits traits = drawInterfaceTraits(choices);
  traits.endsInReduction = true;
  traits.readsPosition = traits.dynamicShapes = traits.hiddenSizes = false;
  Chain chain(choices, context, traits, "reducing");
  const TiledOp &root = chain.root;
  bool isOuterParallel = choices.chance(60);
  bool usesForall = isOuterParallel && choices.chance(40);
  std::string options =
      drawLoopOptions(choices, root, LoopsToTile::Reduction, usesForall, 6);
  options += isOuterParallel ? " reduction=outer-parallel"
                             : " reduction=outer-reduction";
  SmallVector<int64_t> loops = root.reductionLoops();
  if (!usesForall && loops.size() > 1 && choices.chance(50))
    options += " reduction-dims=" + std::to_string(choices.pick(loops));
  if (traits.numProducers > 0)
    options += " fuse-producers=inputs";
  return interfaceCase(chain.program, options, /*reassociates=*/true);
}

/// Any op, with any subscripts: only the contracts are checked.
static Case generateContractCheck(Choices &choices, MLIRContext &context) {
  TensorTraits traits = drawTraitsToTile(choices);
  traits.emptyExtents = traits.localConstants = false;
  Chain chain(choices, context, traits,
              choices.chance(50) ? "unstructured" : "linalg");
  const TiledOp &root = chain.root;
  bool usesForall = choices.chance(30);
  std::string options = drawLoopOptions(
      choices, root, usesForall ? LoopsToTile::Parallel : LoopsToTile::Any,
      usesForall);
  if (chain.program.traits.numProducers > 0)
    options += " fuse-producers=inputs";
  return interfaceCase(chain.program, options + " dry-run=true");
}

void assay::addInterfaceTilings(GeneratorRegistry &registry) {
  registry.add({"tiling-consumers", "tiling",
                "a tiled op, into whose loops its consumers are fused", 3,
                generateConsumerFusion});
  registry.add({"tiling-yield", "tiling",
                "producers that are fused, and returned by the loops", 2,
                generateYieldingFusion});
  registry.add({"tiling-strategies", "tiling",
                "partial reductions with any loop, interchange and fusion", 2,
                generateStrategies});
  registry.add({"tiling-contracts", "tiling",
                "any tilable op, for the contract of SCFTilingResult alone", 1,
                generateContractCheck});
}
