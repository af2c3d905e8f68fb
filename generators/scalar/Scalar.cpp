#include "generators/scalar/Scalar.h"

#include "generators/Literals.h"
#include "generators/pieces/Buffers.h"
#include "generators/pieces/Pieces.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace assay;
using namespace mlir;

namespace {

/// In how many programs of a hundred each kind of thing appears.
struct Mixture {
  unsigned floats = 30, vectors = 8, indices = 30, math = 20, libm = 10;
  unsigned regions = 50, branches = 25, buffers = 25, calls = 20;
  /// Many constant operands, which give folders and analyses their facts.
  unsigned constants = 50;
  /// False for a pass that requires every block to be reachable.
  bool unreachableBlocks = true;
};

struct ScalarRecipe {
  StringRef name, target, description;
  unsigned weight;
  Mixture mixture;
  std::vector<StringRef> pipelines;
};

} // namespace

static OwningOpRef<ModuleOp> buildScalarProgram(Choices &choices,
                                                MLIRContext &context,
                                                const Mixture &mixture) {
  ProgramBuilder b(choices, context);
  for (int64_t count = choices.between(1, 2); count > 0; --count)
    b.types.push_back(drawIntegerType(choices, &context));
  if (choices.chance(mixture.floats))
    b.types.push_back(drawFloatType(choices, &context));
  if (choices.chance(mixture.vectors))
    b.types.push_back(VectorType::get({choices.between(1, 4)}, b.pickType()));
  if (choices.chance(mixture.indices)) {
    b.types.push_back(b.ops.getIndexType());
    if (choices.chance(50))
      b.enableSome(indexPieces());
  }
  b.policy.riskPercent = choices.pick({0, 10, 10, 30});
  if (choices.chance(mixture.constants))
    b.policy.constantPercent = choices.pick({15, 30, 60});

  b.enableSome(arithPieces());
  for (auto [percent, pieces] : {std::pair{mixture.math, exactMathPieces()},
                                 {mixture.libm, libmPieces()},
                                 {mixture.regions, scfPieces()},
                                 {mixture.branches, branchPieces()},
                                 {mixture.calls, callPieces()}})
    // What every program has is what its passes work on, so it weighs more.
    if (choices.chance(percent))
      b.enableSome(pieces, percent == 100 ? 300 : 100);
  std::optional<Buffers> buffers;
  if (choices.chance(mixture.buffers))
    buffers.emplace(b, BufferPolicy());

  b.beginFunction();
  if (buffers)
    buffers->declare(/*isWild=*/true);
  b.fill(choices.between(4, 20));
  b.endFunction("f");
  if (!mixture.unreachableBlocks) {
    IRRewriter rewriter(&context);
    (void)eraseUnreachableBlocks(rewriter, b.module()->getRegions());
  }
  return b.finish();
}

static std::vector<ScalarRecipe> scalarRecipes() {
  return {
      {"canonicalize-arithmetic",
       "canonicalize",
       "straight-line arithmetic of every op, flag and width",
       1,
       {.floats = 40,
        .math = 35,
        .regions = 0,
        .branches = 0,
        .buffers = 0,
        .calls = 0,
        .constants = 75},
       {"canonicalize", "canonicalize", "canonicalize{top-down=false}"}},
      {"canonicalize-mixed",
       "canonicalize",
       "arithmetic in regions and graphs, with buffers and calls",
       1,
       {.regions = 70, .branches = 40},
       {"canonicalize", "canonicalize{region-simplify=aggressive}",
        "canonicalize{top-down=false}"}},
      {"dataflow-values",
       "dataflow",
       "redundant, constant and dead values, also in memory",
       3,
       {.branches = 40, .buffers = 40, .calls = 35},
       {"cse", "sccp", "sccp", "control-flow-sink", "remove-dead-values"}},
      {"dataflow-ranges",
       "dataflow",
       "integers whose ranges an analysis can tell",
       3,
       {.floats = 5, .indices = 50, .libm = 0, .buffers = 5, .constants = 90},
       {"int-range-optimizations", "int-range-optimizations",
        "arith-unsigned-when-equivalent",
        "arith-int-range-narrowing{int-bitwidths-supported=32}",
        "arith-int-range-narrowing{int-bitwidths-supported=8,16,32}"}},
      {"dataflow-calls",
       "dataflow",
       "private, recursive and external functions",
       2,
       {.buffers = 35, .calls = 100},
       {"inline", "inline{default-pipeline=cse}", "sccp", "remove-dead-values",
        "duplicate-function-elimination"}},
      {"loops-scf",
       "loops",
       "scf loops that may be empty, reversed, narrow or not divisible",
       3,
       {.indices = 60,
        .regions = 100,
        .branches = 5,
        .calls = 10,
        .constants = 25},
       {"loop-invariant-code-motion", "loop-invariant-code-motion",
        "scf-for-loop-peeling", "scf-for-loop-peeling{peel-front=true}",
        "scf-for-loop-peeling{skip-partial=false}",
        "scf-for-loop-range-folding", "scf-for-to-while", "convert-scf-to-cf"}},
      {"loops-cf",
       "loops",
       "graphs of blocks, irreducible ones among them",
       1,
       {.regions = 15,
        .branches = 100,
        .constants = 10,
        .unreachableBlocks = false},
       {"lift-cf-to-scf"}},
      {"lowering-scalar",
       "lowering",
       "mixed scalar programs on their way to the llvm dialect",
       1,
       {.libm = 0, .buffers = 40, .constants = 15},
       {"arith-expand", "arith-expand,convert-arith-to-llvm",
        "convert-index-to-llvm,convert-math-to-llvm",
        "convert-scf-to-cf,arith-expand,expand-strided-metadata,lower-affine,"
        "convert-to-llvm,reconcile-unrealized-casts"}},
  };
}

void assay::registerScalarGenerators(GeneratorRegistry &registry) {
  for (const ScalarRecipe &recipe : scalarRecipes())
    registry.add(
        {recipe.name.str(), recipe.target.str(), recipe.description.str(),
         recipe.weight, [recipe](Choices &choices, MLIRContext &context) {
           StringRef pipeline = choices.pick(recipe.pipelines);
           return Case{buildScalarProgram(choices, context, recipe.mixture),
                       pipeline.str()};
         }});
}
