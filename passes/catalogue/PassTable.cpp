// The rows of the passes that are judged for refinement.

#include "passes/catalogue/PassTable.h"

using namespace assay;

// Pipelines that prepare a program. Their passes get random options, too.
#define BUFFERIZED "one-shot-bufferize{bufferize-function-boundaries=true}"
#define OWNED BUFFERIZED ",ownership-based-buffer-deallocation"
#define LOWERED                                                                \
  "convert-scf-to-cf,arith-expand,expand-strided-metadata,lower-affine,"       \
  "convert-to-llvm,reconcile-unrealized-casts"

#define TENSORS "tensor-updates tensor-views tensor-chain view-chain"
#define VECTORS "vectors vector-transfers"
#define INEXACT_IN_LLVM                                                        \
  "math.expm1 math.log1p math.rsqrt math.fpowi complex.mul"

// The default of `widest-int-supported`.
static constexpr Liberties emulatesWideIntegers{.widestInteger = 32};

static constexpr llvm::StringRef noDeallocations =
    "the program frees no buffer yet";
static constexpr llvm::StringRef lowersSignatures =
    "memrefs become descriptors or bare pointers";

// clang-format off
static constexpr PassRow judgedPassRows[] = {
    // Passes for any dialect.
    PassRow{"canonicalize"}
        .on("canonicalize", "arithmetic regions math-functions mixed", 4)
        .on("canonicalize", "llvm-slots complex ranges", 1)
        .on("memref", "buffer-views memref-views owned-buffers deallocations", 3)
        .on("linalg", "tensor-chain view-chain unit-chain buffer-chain "
                      "tensor-updates tensor-dims tensor-views relayout-chain", 6)
        .on("affine", "affine-arithmetic affine-nest affine-parallel-nests", 3)
        .on("loops", "for-nests parallel-nests forall-nests scf-loops", 2)
        .on("vector", VECTORS, 8)
        .on("bufferization", TENSORS, 1, "<" BUFFERIZED "|" OWNED ">")
        .on("lowering", "lowerable", 1, LOWERED)
        .with("test-convergence= max-iterations=|||1"),
    PassRow{"composite-fixed-point-pass"}
        .on("dataflow", "values").with("pipeline=cse|sccp max-iterations=|2"),
    PassRow{"control-flow-sink"}.on("dataflow", "values regions mixed"),
    PassRow{"cse"}
        .on("dataflow", "values regions mixed llvm-slots tensor-updates "
                        "vector-transfers affine-nests memref-views", 2),
    PassRow{"duplicate-function-elimination"}.on("dataflow", "twin-functions"),
    PassRow{"inline"}
        .on("dataflow", "calls calls llvm-slots mixed affine-nests", 2)
        .with("default-pipeline=|cse|cse max-iterations=||1 "
              "inlining-threshold=|||50"),
    PassRow{"loop-invariant-code-motion"}
        .on("loops", "scalar-loops scf-loops tensor-updates for-nests mixed "
                     "affine-nest parallel-nests", 3),
    PassRow{"loop-invariant-subset-hoisting"}
        .on("loops", "tensor-updates tensor-views tensor-transfers", 2),
    PassRow{"mem2reg"},
    PassRow{"sroa"},
    PassRow{"remove-dead-values"}
        .on("dataflow", "values calls regions mixed", 2),
    PassRow{"sccp"}.on("dataflow", "values calls ranges llvm-slots mixed", 3),
    PassRow{"symbol-dce"}.on("dataflow", "twin-functions"),
    PassRow{"symbol-privatize"}.grant({.hidesSymbols = true})
        .on("dataflow", "twin-functions").with("exclude=f")
        .needs("the entry is excluded").changes("functions become private"),
    PassRow{"generate-runtime-verification"}
        .on("memref", "values buffer-views buffer-chain view-chain "
                      "tensor-updates tensor-views memref-views", 2)
        .with("verbose-level=0"),
    PassRow{"transform-interpreter"},

    // arith, math and complex
    PassRow{"int-range-optimizations"}
        .on("dataflow", "ranges ranges scf-loops affine-arithmetic vectors", 4),
    PassRow{"arith-unsigned-when-equivalent"}.on("dataflow", "ranges", 2),
    PassRow{"arith-int-range-narrowing"}
        .on("dataflow", "ranges", 3)
        .with("int-bitwidths-supported=32|8,16,32|8|16,64"),
    PassRow{"arith-expand"}
        .on("math", "arithmetic float-casts", 3).on("lowering", "lowerable")
        .with("include-bf16=true|true| include-f4e2m1=true|true| "
              "include-f8e8m0=true|true|"),
    PassRow{"arith-emulate-wide-int"}
        .on("math", "wide-integers", 2).with("widest-int-supported=32")
        .grant(emulatesWideIntegers)
        .changes("a wide integer becomes a vector of its halves"),
    PassRow{"arith-emulate-unsupported-floats"}
        .on("math", "math-functions").approximates("arith.*f math.* vector.*")
        .with("source-types=f16,bf16 target-type=f32|f64"),
    PassRow{"math-expand-ops"}
        .on("math", "math-functions", 2)
        .approximates("math.sinh math.cosh math.tan math.tanh math.asinh math.acosh "
                      "math.atanh math.exp2 math.powf math.fpowi math.rsqrt math.fma"),
    PassRow{"math-extend-to-supported-types"}
        .on("math", "math-functions").approximates("math.*")
        .with("extra-types=|||f16 target-type=f32|f64"),
    PassRow{"math-sincos-fusion"}.on("math", "math-functions"),
    PassRow{"math-uplift-to-fma"}.on("math", "math-functions"),
    PassRow{"convert-math-to-funcs"}
        .on("math", "math-functions").approximates("math.fpowi")
        .with("min-width-of-fpowi-exponent=|1|32"),
    PassRow{"convert-math-to-libm"}
        .on("math", "math-functions").approximates("math.rsqrt math.fma"),
    PassRow{"convert-complex-to-standard convert-complex-to-libm"}
        .on("math", "complex", 2).approximates("complex.mul"),

    // linalg and tensor
    PassRow{"linalg-fuse-elementwise-ops"}
        .on("linalg", "tensor-chain view-chain", 4),
    PassRow{"linalg-fold-unit-extent-dims"}.on("linalg", "unit-chain", 3),
    PassRow{"linalg-generalize-named-ops"}
        .on("linalg", "tensor-chain buffer-chain"),
    PassRow{"linalg-specialize-generic-ops"}
        .on("linalg", "tensor-chain", 2)
        .on("linalg", "tensor-chain buffer-chain", 1,
            "linalg-generalize-named-ops"),
    // With an option that undoes the others, it never ends.
    PassRow{"linalg-morph-ops"}
        .on("linalg", "tensor-chain buffer-chain").with("generic-to-named="),
    PassRow{"linalg-fold-into-elementwise"}
        .on("linalg", "permuted-elementwise")
        .on("linalg", "tensor-chain", 1,
            "linalg-morph-ops{named-to-category=true named-to-generic=false "
            "category-to-generic=false}"),
    PassRow{"linalg-inline-scalar-operands"}
        .on("linalg", "tensor-chain unit-chain"),
    PassRow{"linalg-block-pack-matmul"}
        .on("linalg", "matmul").grant(mayReassociate)
        .with("block-factors=2,2,2|2,3,4|1,2,1|4,4,4 mnk-order=||1,0,2|2,1,0 "
              "mnk-padded-multiples=||4,4,4"),
    PassRow{"linalg-detensorize"}
        .on("linalg", "tensor-arithmetic", 1, "convert-elementwise-to-linalg"),
    PassRow{"simplify-depthwise-conv"}.on("linalg", "depthwise-convolution"),
    PassRow{"convert-elementwise-to-linalg"}
        .on("linalg", "tensor-arithmetic").grant({.assumesEqualShapes = true}),
    PassRow{"convert-linalg-to-loops convert-linalg-to-affine-loops "
            "convert-linalg-to-parallel-loops"}
        .on("linalg", "buffer-chain"),
    PassRow{"convert-tensor-to-linalg"}.on("linalg", "tensor-chain"),
    PassRow{"fold-tensor-subset-ops"}
        .on("linalg", "view-chain tensor-updates tensor-views tensor-transfers",
            3),
    PassRow{"reify-result-shapes"}.on("linalg", "tensor-dims"),
    PassRow{"resolve-ranked-shaped-type-result-dims "
            "resolve-shaped-type-result-dims"}
        .on("linalg", "tensor-dims"),
    PassRow{"mlprogram-pipeline-globals"}.on("dataflow", "tensor-globals"),

    // bufferization
    PassRow{"one-shot-bufferize"}
        .on("bufferization", TENSORS " tensor-updates tensor-transfers "
                             "explicit-buffers mixed", 12)
        .with("bufferize-function-boundaries=true|true|true|false "
              "allow-return-allocs-from-loops=true "
              "analysis-heuristic=bottom-up|top-down|"
              "bottom-up-from-terminators|fuzzer analysis-fuzzer-seed=1|2|3 "
              "buffer-alignment=||0|16 copy-before-write=|||||true "
              "check-parallel-regions= dump-alias-sets= print-conflicts= "
              "test-analysis-only= must-infer-memory-space= "
              "use-encoding-for-memory-space= "
              "unknown-type-conversion=|identity-layout-map")
        .grant(mayTrustItsUser, "check-parallel-regions=false")
        .changes("tensors become memrefs"),
    PassRow{"eliminate-empty-tensors"}
        .on("bufferization", "tensor-updates view-chain explicit-buffers", 2),
    PassRow{"empty-tensor-to-alloc-tensor"}.on("bufferization", TENSORS),
    PassRow{"buffer-hoisting buffer-loop-hoisting promote-buffers-to-stack"}
        .grant(mayCopyResults)
        .on("bufferization", "tensor-updates", 1, BUFFERIZED)
        .on("bufferization", "owned-buffers")
        .with("max-alloc-size-in-bytes=|64 max-rank-of-allocated-memref=|3")
        .needs(noDeallocations),
    PassRow{"ownership-based-buffer-deallocation"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1, BUFFERIZED)
        .on("bufferization", "owned-buffers", 2).needs(noDeallocations),
    PassRow{"buffer-deallocation-simplification"}
        .on("bufferization", TENSORS, 1, OWNED "<|,canonicalize>")
        .on("bufferization", "owned-buffers", 1,
            "ownership-based-buffer-deallocation")
        .on("bufferization", "deallocations"),
    PassRow{"bufferization-lower-deallocations"}
        .on("bufferization", TENSORS, 1,
            OWNED "<|,buffer-deallocation-simplification>")
        .on("bufferization", "deallocations"),
    PassRow{"convert-bufferization-to-memref"}
        .on("bufferization", TENSORS, 1, OWNED)
        .on("bufferization", "deallocations"),
    PassRow{"optimize-allocation-liveness"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1,
            BUFFERIZED ",buffer-deallocation-pipeline")
        .on("bufferization", "owned-buffers", 1, "buffer-deallocation-pipeline")
        .on("memref", "values buffer-views"),
    PassRow{"buffer-results-to-out-params"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1, BUFFERIZED)
        .with("modify-public-functions=true|true|false")
        .changes("buffer results become arguments"),
    PassRow{"drop-equivalent-buffer-results"}
        .on("bufferization", "tensor-updates tensor-views mixed", 1, BUFFERIZED)
        .on("bufferization", "owned-buffers").on("memref", "buffer-views")
        .changes("results that are arguments are dropped"),

    // memref
    PassRow{"expand-strided-metadata fold-memref-alias-ops flatten-memref"}
        .on("memref", "buffer-views memref-views values buffer-transfers "
                      "narrow-buffers", 3)
        .on("memref", "view-chain", 1, BUFFERIZED ",convert-linalg-to-loops"),
    PassRow{"normalize-memrefs"}
        .on("memref", "buffer-layouts")
        .changes("layouts become the identity"),
    PassRow{"expand-realloc memref-expand bubble-down-memory-space-casts"}
        .on("memref", "buffer-views"),
    PassRow{"memref-emulate-wide-int"}
        .on("memref", "wide-buffers").with("widest-int-supported=32")
        .grant(emulatesWideIntegers)
        .changes("a wide integer becomes a vector of its halves"),

    // affine
    PassRow{"affine-loop-fusion"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nests", 5)
        .with("maximal=false|false|true compute-tolerance=0.3|0|100 "
              "fast-mem-space=|||1 local-buf-threshold=|1"),
    PassRow{"affine-scalrep"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-nests affine-accesses", 4),
    PassRow{"affine-loop-invariant-code-motion"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2),
    PassRow{"affine-loop-unroll"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2)
        .with("unroll-factor=2|3|4|-1 unroll-num-reps=1|1|2 "
              "unroll-full-threshold=||4"),
    PassRow{"affine-loop-unroll-jam"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest").with("unroll-jam-factor=2|3|4"),
    PassRow{"affine-loop-normalize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-parallel-nests"),
    PassRow{"affine-loop-coalescing"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest for-nests"),
    PassRow{"affine-loop-tile"}
        .grant(mayAssumeDistinct)
        .with("tile-size=2|3|4|1"),
    PassRow{"affine-parallelize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2).with("max-nested=|1")
        .grant(mayReassociate, "parallel-reductions"),
    PassRow{"affine-super-vectorize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2)
        .with("virtual-vector-size=4|2|3|2,2 vectorize-reductions=||true")
        .grant(mayReassociate, "vectorize-reductions"),
    PassRow{"affine-data-copy-generate"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-nests", 2)
        .with("generate-dma=false|false|false|true fast-mem-space=0|1 "
              "fast-mem-capacity=||1"),
    PassRow{"affine-pipeline-data-transfer"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 1,
            "affine-data-copy-generate{generate-dma=true fast-mem-space=1 "
            "fast-mem-capacity=0}"),
    PassRow{"affine-fold-memref-alias-ops"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest buffer-views"),
    PassRow{"affine-raise-from-memref"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest"),
    PassRow{"affine-simplify-structures"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-arithmetic affine-nest", 2),
    PassRow{"affine-simplify-min-max affine-expand-index-ops "
            "affine-expand-index-ops-as-affine"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-arithmetic"),
    PassRow{"lower-affine"}
        .on("affine", "affine-nest affine-parallel-nests affine-arithmetic"),

    // scf and cf
    PassRow{"scf-for-loop-peeling"}
        .on("loops", "for-nests scalar-loops scf-loops", 3),
    PassRow{"scf-for-loop-range-folding"}
        .on("loops", "scalar-loops scf-loops", 2),
    PassRow{"scf-for-loop-specialization scf-for-loop-canonicalization"}
        .on("loops", "for-nests"),
    PassRow{"scf-for-to-while"}.on("loops", "for-nests scalar-loops scf-loops"),
    PassRow{"scf-forall-to-for scf-forall-to-parallel"}
        .on("loops", "forall-nests"),
    PassRow{"scf-parallel-for-to-nested-fors scf-parallel-loop-specialization"}
        .on("loops", "parallel-nests"),
    PassRow{"scf-parallel-loop-fusion"}.on("loops", "parallel-nests", 3),
    PassRow{"scf-parallel-loop-tiling"}
        .with("parallel-loop-tile-sizes=2|2,3|4,1,2"),
    PassRow{"convert-scf-to-cf"}
        .on("loops", "for-nests parallel-nests forall-nests scalar-loops "
                     "scf-loops", 2),
    PassRow{"lift-cf-to-scf"}
        .on("loops", "graphs").needs("every block is reachable"),

    // vector
    PassRow{"lower-vector-mask"}.on("vector", VECTORS),
    PassRow{"lower-vector-multi-reduction"}
        .on("vector", "vectors").grant(mayReassociate),
    PassRow{"lower-vector-to-from-elements-to-shuffle-tree"}
        .on("vector", "shuffled-elements"),
    PassRow{"convert-vector-to-scf"}
        .on("vector", "vector-transfers", 3)
        .with("target-rank=||1|2 lower-scalable="),
    PassRow{"convert-vector-to-llvm"}
        .on("vector", VECTORS, 4)
        .with("force-32bit-vector-indices=false use-vector-alignment= "
              "enable-amx= enable-arm-bf16= enable-arm-i8mm= enable-arm-neon= "
              "enable-arm-sve= enable-x86vector= "
              "vector-contract-lowering=dot|outerproduct|parallelarith "
              "vector-transpose-lowering=eltwise|shuffle1d|shuffle16x16")
        .grant(mayReassociate, "reassociate-fp-reductions")
        .grant({.assumesNarrowIndices = true}, "!force-32bit-vector-indices")
        // LLVM must be told that matrices are stored by rows.
        .grant(mayTrustItsUser, "use-vector-alignment vector-contract-lowering=llvmintr "
                                "vector-transpose-lowering=llvmintr"),

    // On the way to llvm, and in it. `index` keeps its 64 bits.
    PassRow{"convert-arith-to-llvm"}
        .on("lowering", "lowerable arithmetic vectors", 2),
    PassRow{"convert-index-to-llvm"}.on("lowering", "indices"),
    PassRow{"convert-ub-to-llvm"}.on("lowering", "math-functions"),
    PassRow{"convert-cf-to-llvm"}.on("lowering", "graphs"),
    PassRow{"convert-math-to-llvm"}
        .on("lowering", "math-functions").approximates(INEXACT_IN_LLVM),
    PassRow{"convert-complex-to-llvm"}
        .on("lowering", "complex")
        .on("lowering", "complex", 1, "convert-complex-to-standard")
        .approximates("complex.mul"),
    PassRow{"finalize-memref-to-llvm"}
        .on("lowering", "values buffer-views memref-views", 2,
            "expand-realloc,expand-strided-metadata")
        .with("use-generic-functions="),
    PassRow{"convert-func-to-llvm"}
        .on("lowering", "twin-functions buffer-layouts")
        .needs("for bare pointers, arguments have static sizes and no layout")
        .changes(lowersSignatures),
    PassRow{"convert-to-llvm"}
        .on("lowering", "lowerable calls buffer-views", 2,
            "expand-realloc,expand-strided-metadata,lower-affine,"
            "convert-scf-to-cf,arith-expand")
        .approximates(INEXACT_IN_LLVM).changes(lowersSignatures),
    PassRow{"reconcile-unrealized-casts"}
        .on("lowering", "indices", 1,
            "convert-index-to-llvm,convert-arith-to-llvm"),
    PassRow{"llvm-legalize-for-export"}
        .on("lowering", "llvm-slots").on("lowering", "graphs", 1, LOWERED),
    PassRow{"llvm-optimize-for-nvvm-target"}
        .on("lowering", "math-functions", 1, "convert-arith-to-llvm")
        .approximates("llvm.fdiv"),
    PassRow{"llvm-request-c-wrappers"}
        .on("lowering", "calls").changes("functions get an attribute"),
    PassRow{"llvm-use-default-visibility"}.on("lowering", "llvm-slots"),
    PassRow{"llvm-add-comdats"}.on("lowering", "linkonce-functions"),

    // The bundled plugins, and transform ops.
    PassRow{"llzk-array-to-scalar llzk-remove-unused-discardable-allocations "
            "remove-unnecessary-enzyme-ops"},
    PassRow{"assay-tile"}.grant(mayReassociate, "reduction=outer-"),
    PassRow{"transform.apply_patterns.vector.lower_multi_reduction "
            "transform.structured.split_reduction "
            "transform.structured.tile_reduction_using_for "
            "transform.structured.tile_reduction_using_forall "
            "transform.structured.vectorize_children_and_apply_patterns"}
        .grant(mayReassociate),
    // Zeros that pad a sum change the sign of a zero.
    PassRow{"transform.structured.pad transform.structured.pad_tiling_interface"}
        .grant(mayReassociate),
    PassRow{"transform.structured.vectorize"}
        .grant({.reassociates = true, .assumesSizesFitVectors = true}),
    PassRow{"transform.func.cast_and_call transform.scf.take_assumed_branch "
            "transform.structured.replace"}
        .grant(mayTrustItsUser),
    // The error of one element depends on all the others of its tile.
    PassRow{"transform.structured.decompose_winograd_op "
            "transform.structured.winograd_conv2d"}
        .grant(mayTrustItsUser),
};
// clang-format on

#undef BUFFERIZED
#undef OWNED
#undef LOWERED
#undef TENSORS
#undef VECTORS
#undef INEXACT_IN_LLVM

llvm::ArrayRef<PassRow> assay::judgedRows() { return judgedPassRows; }
