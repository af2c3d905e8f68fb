// Kinds of program that mix dialects, for the passes that work on any code.

#include "dialects/memref/pieces/Containers.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "fuzz-targets/targets/Targets.h"
#include "generators/builder/Literals.h"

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
  /// Ops on integers of known ranges.
  unsigned ranges = 10;
  /// Aliasing, shared state, assertions and the like.
  unsigned callers = 25;
  /// False for a pass that requires every block to be reachable.
  bool unreachableBlocks = true;
};

struct ScalarKind {
  StringRef name;
  Mixture mixture;
  /// TARGET-WORD, which runs a few of the passes of that target on this kind.
  StringRef generator, description;
};

} // namespace

static void buildScalarProgram(ProgramBuilder &b, const Mixture &mixture) {
  Choices &choices = b.choices;
  for (int64_t count = choices.between(1, 2); count > 0; --count)
    b.types.push_back(drawIntegerType(choices, b.context()));
  if (choices.chance(mixture.floats))
    b.types.push_back(drawFloatType(choices, b.context()));
  if (choices.chance(mixture.vectors))
    b.types.push_back(VectorType::get({choices.between(1, 4)}, b.pickType()));
  if (choices.chance(mixture.indices)) {
    b.types.push_back(b.ops.getIndexType());
    if (mixture.indices == 100 || choices.chance(50))
      b.enableSome("index");
  }
  b.policy.riskPercent = choices.pick({0, 10, 10, 30});
  if (choices.chance(mixture.constants))
    b.policy.constantPercent = choices.pick({15, 30, 60});

  b.enableSome("arith");
  for (auto [percent, pieces] :
       {std::pair<unsigned, StringRef>{mixture.math, "math"},
        {mixture.libm, "libm"},
        {mixture.ranges, "ranges"},
        {mixture.regions, "scf"},
        {mixture.branches, "cf"},
        {mixture.calls, "calls"},
        {mixture.callers, "callers"}})
    // What every program has is what its passes work on, so it weighs more.
    if (choices.chance(percent))
      b.enableSome(pieces, percent == 100 ? 300 : 100);
  if (choices.chance(mixture.buffers))
    enableVariables(
        b, {.localPercent = 64, .stackPercent = 62, .scalarPercent = 30})
        .declare(/*isWild=*/true);
  b.fillEntry(4, 20);
  if (!mixture.unreachableBlocks) {
    IRRewriter rewriter(b.context());
    (void)eraseUnreachableBlocks(rewriter, b.module()->getRegions());
  }
}

static constexpr ScalarKind scalarKindTable[] = {
    {"arithmetic",
     {.floats = 40,
      .math = 35,
      .regions = 0,
      .branches = 0,
      .buffers = 0,
      .calls = 0,
      .constants = 75,
      .callers = 5},
     "canonicalize-arithmetic",
     "straight-line arithmetic of every op, flag and width"},
    {"regions",
     {.regions = 70, .branches = 40},
     "canonicalize-mixed",
     "arithmetic in regions and graphs, with buffers and calls"},
    {"values",
     {.branches = 40, .buffers = 40, .calls = 35, .callers = 40},
     "dataflow-values",
     "redundant, constant and dead values, also in memory"},
    {"ranges",
     {.floats = 5,
      .indices = 50,
      .libm = 0,
      .buffers = 5,
      .constants = 90,
      .ranges = 70,
      .callers = 10},
     "dataflow-ranges",
     "integers whose ranges an analysis can tell"},
    {"calls",
     {.buffers = 35, .calls = 100},
     "dataflow-calls",
     "private, recursive and external functions"},
    {"scf-loops",
     {.indices = 60,
      .regions = 100,
      .branches = 5,
      .calls = 10,
      .constants = 25},
     "loops-scf",
     "scf loops that may be empty, reversed, narrow or not divisible"},
    {"graphs",
     {.regions = 15,
      .branches = 100,
      .constants = 10,
      .unreachableBlocks = false},
     "loops-cf",
     "graphs of blocks, irreducible ones among them"},
    {"lowerable",
     {.libm = 0, .buffers = 40, .constants = 15},
     "lowering-scalar",
     "mixed scalar programs on their way to the llvm dialect"},
    {"indices",
     {.floats = 0, .indices = 100, .buffers = 0, .callers = 0},
     "",
     ""},
};

/// Scalars, vectors, tensors and memrefs together, in loops, graphs and calls.
static void buildMixedProgram(ProgramBuilder &b) {
  ContainerTraits traits = ContainerTraits::draw(b, 50);
  traits.affine = b.choices.chance(50);
  auto &vectors = b.state<VectorValues>(traits.element);
  llvm::append_range(vectors.producers, piecesNamed("vector.transfer-read"));
  b.drawTypes();
  b.types.push_back(VectorType::get(vectors.drawSize(), traits.element));
  b.policy.riskPercent = b.choices.pick({0, 0, 5});
  b.state<Containers>(traits).enableFlow(/*ofTensors=*/true, 60);
  b.enableSome("tensors");
  b.enableSome("vectors transfers", 80);
  b.enableSome("arith", 30);
  if (b.choices.chance(40))
    b.enableSome("calls");
  if (b.choices.chance(15))
    b.enableSome("cf");
  b.fillEntry(4, 10);
}

std::vector<ProgramKind> assay::mixedKinds() {
  std::vector<ProgramKind> kinds{{"mixed", buildMixedProgram}};
  for (const ScalarKind &kind : scalarKindTable)
    kinds.push_back({kind.name, [&kind](ProgramBuilder &b) {
                       buildScalarProgram(b, kind.mixture);
                     }});
  return kinds;
}

void assay::addScalarSequences(GeneratorRegistry &registry,
                               const PassDrawer &drawer) {
  for (const ScalarKind &kind : scalarKindTable) {
    if (kind.generator.empty())
      continue;
    StringRef target = kind.generator.split('-').first;
    auto generate = [&kind, drawer, passes = passesFed(kind.name, target)](
                        Choices &choices, MLIRContext &context) {
      std::string pipeline =
          drawer.drawSequence(choices, passes, choices.between(1, 3));
      ProgramBuilder b(choices, context);
      buildScalarProgram(b, kind.mixture);
      return Case{b.finish(), pipeline};
    };
    registry.add({kind.generator.str(), target.str(), kind.description.str(), 1,
                  generate});
  }
}
