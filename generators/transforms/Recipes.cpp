#include "generators/transforms/Recipes.h"

#include "generators/linalg/Schedule.h"
#include "generators/transforms/Programs.h"

using namespace assay;
using namespace assay::programs;
using namespace mlir;

namespace {

/// A pass, with its options, and the programs that it changes.
struct PassRecipe {
  StringRef target;
  /// For drawAlternatives. Its first pass names the generator.
  StringRef pipeline;
  SmallVector<Kind, 4> kinds;
  unsigned weight = 1;
};

/// A step of a schedule, for the last op of a chain.
struct StepRecipe {
  StringRef name;
  /// For drawAlternatives.
  StringRef options;
  StringRef producer;
};

} // namespace

static SmallVector<PassRecipe, 0> passRecipes() {
  return {
      {"linalg", "linalg-fuse-elementwise-ops", {tensorChain, viewChain}, 4},
      {"linalg",
       "linalg-fold-unit-extent-dims{use-rank-reducing-slices=<false|true>}",
       {unitChain},
       3},
      {"linalg",
       "linalg-generalize-named-ops<|,linalg-specialize-generic-ops>",
       {tensorChain, bufferChain},
       2},
      {"linalg", "linalg-specialize-generic-ops", {tensorChain}, 2},
      {"linalg",
       "linalg-morph-ops{named-to-category=true},linalg-fold-into-elementwise",
       {tensorChain}},
      {"linalg", "linalg-inline-scalar-operands", {tensorChain, unitChain}},
      {"linalg", "convert-linalg-to-loops", {bufferChain}},
      {"linalg", "convert-linalg-to-affine-loops", {bufferChain}},
      {"linalg", "convert-linalg-to-parallel-loops", {bufferChain}},
      {"linalg", "convert-tensor-to-linalg", {tensorChain}},
      {"linalg", "fold-tensor-subset-ops", {viewChain, tensorUpdates}},
      {"linalg",
       "canonicalize",
       {tensorChain, viewChain, unitChain, bufferChain, tensorUpdates},
       4},

      {"bufferization",
       "one-shot-bufferize{bufferize-function-boundaries=true "
       "allow-return-allocs-from-loops=true "
       "function-boundary-type-conversion=<infer|identity|fully-dynamic>-"
       "layout-map "
       "analysis-heuristic=<bottom-up|top-down>"
       "<||| copy-before-write=true>}<||,buffer-hoisting|,buffer-loop-hoisting|"
       ",promote-buffers-to-stack|,buffer-deallocation-pipeline>",
       {tensorUpdates, tensorUpdates, tensorChain, viewChain},
       6},
      {"bufferization", "eliminate-empty-tensors", {tensorUpdates, viewChain}},

      {"affine",
       "affine-loop-fusion{mode=<greedy|producer|sibling> "
       "maximal=<false|false|true> compute-tolerance=<0.3|0|100>}",
       {affineNests},
       5},
      {"affine", "affine-scalrep", {affineNest, affineNests}, 3},
      {"affine", "affine-loop-invariant-code-motion", {affineNest}, 2},
      {"affine",
       "affine-loop-unroll{unroll-factor=<2|3|4|-1> "
       "cleanup-unroll=<false|true> "
       "unroll-up-to-factor=<false|true> unroll-num-reps=<1|1|2>}",
       {affineNest},
       2},
      {"affine",
       "affine-loop-unroll-jam{unroll-jam-factor=<2|3|4>}",
       {affineNest}},
      {"affine",
       "affine-loop-normalize{promote-single-iter=<false|true>}",
       {affineNest, affineParallelNests}},
      {"affine", "affine-loop-coalescing", {affineNest, forNests}},
      {"affine",
       "affine-parallelize{parallel-reductions=<false|true> max-nested=<9|1>}",
       {affineNest},
       2},
      {"affine",
       "affine-data-copy-generate{generate-dma=false fast-mem-space=0 "
       "skip-non-unit-stride-loops=<false|true><|| fast-mem-capacity=1>}",
       {affineNest, affineNests},
       2},
      {"affine", "affine-raise-from-memref", {affineNest}},
      {"affine",
       "affine-simplify-structures",
       {affineArithmetic, affineNest},
       2},
      {"affine", "affine-simplify-min-max", {affineArithmetic}},
      {"affine", "affine-expand-index-ops<|-as-affine>", {affineArithmetic}},
      {"affine",
       "lower-affine",
       {affineNest, affineParallelNests, affineArithmetic}},
      {"affine",
       "canonicalize",
       {affineArithmetic, affineNest, affineParallelNests},
       3},

      {"loops",
       "scf-for-loop-peeling{peel-front=<false|true> "
       "skip-partial=<true|false>}",
       {forNests, scalarLoops},
       2},
      {"loops", "scf-for-loop-range-folding", {scalarLoops}, 2},
      {"loops", "scf-for-loop-specialization", {forNests}},
      {"loops", "scf-for-loop-canonicalization", {forNests}},
      {"loops", "scf-for-to-while", {forNests, scalarLoops}},
      {"loops", "scf-forall-to-<for|parallel>", {forallNests}},
      {"loops", "scf-parallel-for-to-nested-fors", {parallelNests}},
      {"loops", "scf-parallel-loop-fusion", {parallelNests}, 3},
      {"loops", "scf-parallel-loop-specialization", {parallelNests}},
      {"loops",
       "convert-scf-to-cf",
       {forNests, parallelNests, forallNests, scalarLoops}},
      {"loops",
       "loop-invariant-code-motion",
       {scalarLoops, tensorUpdates, forNests},
       2},
      {"loops", "loop-invariant-subset-hoisting", {tensorUpdates}, 2},
      {"loops", "canonicalize", {forNests, parallelNests, forallNests}, 2},
  };
}

static constexpr StepRecipe stepRecipes[] = {
    {"decompose", "", "windowed"},
    {"transpose_matmul", "", "matmul"},
    {"scalarize", "", "generic"},
    {"pack", " packed_sizes = [<2|0|3>, <2|0|3>, <0|2|3>]", "matmul"},
    {"rewrite_in_destination_passing_style", "", "pad"},
};

/// The names of pattern sets, without `transform.apply_patterns.`.
static constexpr StringLiteral patternSets[] = {
    "linalg.erase_unnecessary_inputs",
    "linalg.decompose_pack_unpack",
    "linalg.decompose_pad",
    "linalg.fold_pack_unpack_into_empty",
    "tensor.bubble_up_extract_slice",
    "tensor.decompose_concat",
    "tensor.fold_into_pack_and_unpack",
    "tensor.fold_tensor_empty",
    "tensor.merge_consecutive_insert_extract_slice",
    "tensor.reassociative_reshape_folding",
};

std::string assay::drawAlternatives(Choices &choices, StringRef pattern) {
  std::string drawn;
  while (pattern.contains('|')) {
    size_t bar = pattern.find('|');
    size_t open = pattern.rfind('<', bar), close = pattern.find('>', bar);
    SmallVector<StringRef> alternatives;
    pattern.slice(open + 1, close).split(alternatives, '|');
    drawn += pattern.take_front(open);
    drawn += choices.pick(alternatives);
    pattern = pattern.drop_front(close + 1);
  }
  return drawn + pattern.str();
}

static Case generateStep(Choices &choices, MLIRContext &context) {
  const StepRecipe recipe = choices.pick(stepRecipes);
  ProgramBuilder b(choices, context);
  Operation *last = chainEndingIn(b, recipe.producer);
  Schedule schedule(b);
  schedule.reassociates = recipe.name == "pack";
  Handle root = schedule.match(last, "root");
  schedule.apply("structured." + recipe.name + " " + root +
                     drawAlternatives(choices, recipe.options),
                 1);
  return schedule.finish();
}

static Case generatePatterns(Choices &choices, MLIRContext &context) {
  ProgramBuilder b(choices, context);
  choices.pick<Kind>({viewChain, unitChain})(b);
  Schedule schedule(b);
  Handle function = schedule.function();
  schedule.apply("apply_patterns to " + function +
                     " { transform.apply_patterns." +
                     choices.pick(patternSets) + " }",
                 0, "!transform.any_op");
  return schedule.finish();
}

void assay::addTransformGenerators(GeneratorRegistry &registry) {
  for (const PassRecipe &recipe : passRecipes()) {
    StringRef pass =
        recipe.pipeline.take_front(recipe.pipeline.find_first_of("{<,"))
            .rtrim('-');
    auto generate = [recipe](Choices &choices, MLIRContext &context) {
      ProgramBuilder b(choices, context);
      choices.pick(recipe.kinds)(b);
      return Case{b.finish(), drawAlternatives(choices, recipe.pipeline)};
    };
    registry.add({(recipe.target + "/" + pass).str(), recipe.target.str(),
                  ("programs for " + pass).str(), recipe.weight, generate});
  }
  registry.add({"linalg/steps", "linalg",
                "one op, with a transform op that rewrites it", 2,
                generateStep});
  registry.add({"linalg/patterns", "linalg",
                "a chain of ops, with a set of patterns of a schedule", 4,
                generatePatterns});
}
