#include "fuzz-targets/targets/Scalar.h"

#include "dialects/memref/pieces/Buffers.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Pieces.h"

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
    if (mixture.indices == 100 || choices.chance(50))
      b.enableSome(indexPieces());
  }
  b.policy.riskPercent = choices.pick({0, 10, 10, 30});
  if (choices.chance(mixture.constants))
    b.policy.constantPercent = choices.pick({15, 30, 60});

  b.enableSome(arithPieces());
  for (auto [percent, pieces] : {std::pair{mixture.math, exactMathPieces()},
                                 {mixture.libm, libmPieces()},
                                 {mixture.ranges, rangePieces()},
                                 {mixture.regions, scfPieces()},
                                 {mixture.branches, branchPieces()},
                                 {mixture.calls, callPieces()},
                                 {mixture.callers, callerPieces()}})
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

static ProgramKind programKindOf(const ScalarKind &kind) {
  return {kind.name, [&kind](Choices &choices, MLIRContext &context) {
            return buildScalarProgram(choices, context, kind.mixture);
          }};
}

std::vector<ProgramKind> assay::scalarKinds() {
  std::vector<ProgramKind> kinds;
  llvm::append_range(kinds, llvm::map_range(scalarKindTable, programKindOf));
  return kinds;
}

void assay::addScalarGenerators(GeneratorRegistry &registry,
                                const PassDrawer &drawer) {
  for (const ScalarKind &kind : scalarKindTable) {
    if (kind.generator.empty())
      continue;
    StringRef target = kind.generator.split('-').first;
    auto generate = [&kind, drawer, passes = passesFed(kind.name, target)](
                        Choices &choices, MLIRContext &context) {
      std::string pipeline =
          drawer.drawSequence(choices, passes, choices.between(1, 3));
      return Case{buildScalarProgram(choices, context, kind.mixture), pipeline};
    };
    registry.add({kind.generator.str(), target.str(), kind.description.str(), 1,
                  generate});
  }
}
