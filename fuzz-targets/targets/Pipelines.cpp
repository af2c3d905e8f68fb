// Generators of whole pipelines. A campaign judges them after every pass.

#include "llvm/ADT/StringExtras.h"

#include "fuzz-targets/targets/Targets.h"

using namespace assay;
using namespace mlir;

// The stages of a lowering, for PassDrawer::draw.

static constexpr StringLiteral onGraphs =
    "<|canonicalize>,<|tosa-infer-shapes>,<|tosa-layerwise-constant-fold>,"
    "tosa-optional-decompositions,tosa-to-scf,tosa-to-linalg-named,"
    "tosa-to-linalg,tosa-to-tensor,tosa-to-arith{include-apply-rescale=true},"
    "canonicalize,";

static constexpr StringLiteral onTensors =
    "<|||linalg-fuse-elementwise-ops|linalg-generalize-named-ops|"
    "linalg-fold-unit-extent-dims|fold-tensor-subset-ops>,"
    "<||canonicalize|cse>,<||eliminate-empty-tensors>,"
    "one-shot-bufferize{bufferize-function-boundaries=true},"
    "<||buffer-hoisting|buffer-loop-hoisting|promote-buffers-to-stack>,"
    "<||ownership-based-buffer-deallocation,canonicalize,"
    "buffer-deallocation-simplification,bufferization-lower-deallocations>,"
    "convert-bufferization-to-memref,";

static constexpr StringLiteral throughLoops =
    "<convert-linalg-to-loops|convert-linalg-to-parallel-loops>,";
static constexpr StringLiteral throughAffine =
    "convert-linalg-to-affine-loops,";

static constexpr StringLiteral onAffine =
    "<|affine-fold-memref-alias-ops|affine-loop-normalize>,"
    "<|affine-loop-fusion|affine-loop-tile|affine-loop-unroll|"
    "affine-parallelize|affine-loop-coalescing>,"
    "<|affine-scalrep|affine-loop-invariant-code-motion|"
    "affine-simplify-structures>,lower-affine,";

static constexpr StringLiteral throughVectors =
    "convert-linalg-to-affine-loops,affine-super-vectorize,lower-affine,";

static constexpr StringLiteral onLoops =
    "scf-forall-to-<for|parallel>,"
    "<||scf-parallel-loop-fusion|scf-parallel-loop-tiling|"
    "scf-for-loop-peeling|scf-for-to-while|loop-invariant-code-motion>,"
    "<||canonicalize|cse|int-range-optimizations|sccp>,";

static constexpr StringLiteral onVectors =
    "lower-vector-mask,lower-vector-multi-reduction,<|canonicalize>,"
    "convert-vector-to-scf,";

static constexpr StringLiteral toLLVM =
    "<||fold-memref-alias-ops>,expand-realloc,expand-strided-metadata,"
    "affine-expand-index-ops,lower-affine,convert-scf-to-cf,"
    "<||mem2reg|canonicalize|cse>,arith-expand,convert-vector-to-llvm,"
    "<convert-to-llvm|convert-complex-to-llvm,convert-math-to-llvm,"
    "finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,"
    "convert-ub-to-llvm,"
    "convert-func-to-llvm{use-bare-ptr-memref-call-conv=false},convert-cf-to-"
    "llvm>,"
    "reconcile-unrealized-casts,<||canonicalize|cse|sroa,mem2reg|inline>";

namespace {
struct LoweringPath {
  StringRef name, programs;
  /// The stages before `toLLVM`.
  std::array<StringRef, 5> stages;
  StringRef target = "pipelines";
};

/// Kinds of program, for sequences of the passes that they are fed to.
struct SequenceFamily {
  StringRef name, programs;
};
} // namespace

static constexpr LoweringPath loweringPaths[] = {
    {"tensors-to-loops",
     "tensor-chain view-chain unit-chain tensor-updates",
     {onTensors, throughLoops, onLoops, onVectors}},
    {"tensors-to-affine",
     "tensor-chain view-chain unit-chain",
     {onTensors, throughAffine, onAffine, onLoops}},
    {"tensors-to-vectors",
     "tensor-chain unit-chain",
     {onTensors, throughVectors, onVectors}},
    {"to-llvm",
     "tosa tosa-flow",
     {onGraphs, onTensors, throughLoops, "<|math-expand-ops>,", onLoops},
     "tosa"},
    {"affine-to-llvm",
     "affine-nest affine-nests affine-parallel-nests affine-arithmetic "
     "buffer-views",
     {onAffine, onLoops, onVectors}},
    {"vectors-to-llvm",
     "vectors vector-transfers mixed",
     {onVectors, onTensors, throughLoops, onVectors}},
    {"scalars-to-llvm",
     "lowerable calls complex math-functions for-nests forall-nests",
     {"convert-complex-to-standard,", onLoops}},
};

static constexpr SequenceFamily sequenceFamilies[] = {
    {"scalar", "values ranges calls scf-loops scalar-loops math-functions"},
    {"tensor", "tensor-chain view-chain unit-chain tensor-updates tensor-dims"},
    {"nest", "affine-nest affine-nests affine-arithmetic for-nests "
             "parallel-nests buffer-views"},
    {"mixed", "mixed vectors vector-transfers llvm-slots"},
};

/// They may follow any pass, on any program.
static constexpr StringRef generalPasses[] = {"canonicalize", "cse", "sccp",
                                              "loop-invariant-code-motion",
                                              "int-range-optimizations"};

static void addSequences(GeneratorRegistry &registry, const PassDrawer &drawer,
                         const SequenceFamily &family) {
  std::vector<std::pair<const ProgramKind *, std::vector<StringRef>>> ways;
  for (const ProgramKind *kind : kindsNamed(family.programs)) {
    ways.emplace_back(kind, passesFed(kind->name));
    llvm::append_range(ways.back().second, generalPasses);
  }
  auto generate = [drawer, ways](Choices &choices, MLIRContext &context) {
    const auto &[kind, passes] = ways[choices.below(ways.size())];
    std::string pipeline =
        drawer.drawSequence(choices, passes, choices.between(2, 6));
    return Case{buildProgram(choices, context, kind->recipe), pipeline};
  };
  registry.add(
      {("pipelines/" + family.name + "-sequences").str(), "pipelines",
       ("random passes in a row, on " + family.name + " programs").str(), 2,
       generate});
}

static void addPath(GeneratorRegistry &registry, const PassDrawer &drawer,
                    const LoweringPath &path) {
  auto generate = [drawer, kinds = kindsNamed(path.programs),
                   passes = llvm::join(path.stages, "") + toLLVM.str()](
                      Choices &choices, MLIRContext &context) {
    std::string pipeline = drawer.draw(choices, passes);
    return Case{buildProgram(choices, context, choices.pick(kinds)->recipe),
                pipeline};
  };
  registry.add({(path.target + "/" + path.name).str(), path.target.str(),
                "a whole lowering to the llvm dialect, with variants", 1,
                generate});
}

void assay::addPipelineTarget(GeneratorRegistry &registry,
                              const PassDrawer &drawer) {
  for (const SequenceFamily &family : sequenceFamilies)
    addSequences(registry, drawer, family);
  for (const LoweringPath &path : loweringPaths)
    addPath(registry, drawer, path);
}
