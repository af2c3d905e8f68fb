// Names the kinds of program, for the rows of passes/catalogue/PassTable.cpp.

#include "fuzz-targets/targets/NarrowPrograms.h"
#include "fuzz-targets/targets/Programs.h"
#include "fuzz-targets/targets/Scalar.h"
#include "fuzz-targets/targets/Slots.h"
#include "generators/builder/ProgramKind.h"

using namespace assay;
using namespace mlir;

static ProgramKind builtBy(StringRef name, programs::Kind build) {
  return {name, [build](Choices &choices, MLIRContext &context) {
            ProgramBuilder b(choices, context);
            build(b);
            return b.finish();
          }};
}

static OwningOpRef<ModuleOp> buildAnyLLVMSlots(Choices &choices,
                                               MLIRContext &context) {
  SlotFocus focus = choices.pick({SlotFocus::Promotion, SlotFocus::Splitting});
  return buildLLVMSlots(choices, context, focus, /*outsidePercent=*/60);
}

static std::vector<ProgramKind> makeProgramKinds() {
  using namespace programs;
  std::vector<ProgramKind> kinds = {
      builtBy("tensor-chain", tensorChain),
      builtBy("buffer-chain", bufferChain),
      builtBy("view-chain", viewChain),
      builtBy("unit-chain", unitChain),
      builtBy("matmul", [](ProgramBuilder &b) { chainEndingIn(b, "matmul"); }),
      builtBy("tensor-updates", tensorUpdates),
      builtBy("affine-nest", affineNest),
      builtBy("affine-nests", affineNests),
      builtBy("affine-parallel-nests", affineParallelNests),
      builtBy("for-nests", forNests),
      builtBy("parallel-nests", parallelNests),
      builtBy("forall-nests", forallNests),
      builtBy("scalar-loops", scalarLoops),
      builtBy("one-result",
              [](ProgramBuilder &b) {
                b.policy.maxResults = 1;
                scalarLoops(b);
              }),
      builtBy("affine-arithmetic", affineArithmetic),
      builtBy("relayout-chain", relayoutChain),
      builtBy("vectors", vectors),
      builtBy("tensor-transfers", tensorTransfers),
      builtBy("buffer-transfers", bufferTransfers),
      builtBy("vector-transfers", vectorTransfers),
      builtBy("affine-accesses", affineAccesses),
      builtBy("memref-views", memrefViews),
      builtBy("narrow-buffers", narrowBuffers),
      builtBy("tensor-views", tensorViews),
      builtBy("explicit-buffers", explicitBuffers),
      builtBy("owned-buffers", ownedBuffers),
      builtBy("deallocations", deallocations),
      builtBy("complex", complexArithmetic),
      builtBy("mixed", mixed),

      builtBy("wide-integers", wideIntegers),
      builtBy("wide-buffers", wideBuffers),
      builtBy("math-functions", mathFunctions),
      builtBy("float-casts", floatCasts),
      builtBy("twin-functions", twinFunctions),
      builtBy("shuffled-elements", shuffledElements),
      builtBy("tensor-arithmetic", tensorArithmetic),
      builtBy("tensor-dims", tensorDims),
      builtBy("tensor-globals", tensorGlobals),
      builtBy("permuted-elementwise", permutedElementwise),
      builtBy("depthwise-convolution", depthwiseConvolution),
      builtBy("buffer-views", bufferViews),
      builtBy("buffer-layouts", bufferLayouts),
      {"llvm-slots", buildAnyLLVMSlots},
      {"linkonce-functions",
       [](Choices &choices, MLIRContext &context) {
         return withLinkOnceFunctions(buildAnyLLVMSlots(choices, context));
       }},
  };
  llvm::append_range(kinds, scalarKinds());
  return kinds;
}

ArrayRef<ProgramKind> assay::programKinds() {
  static const std::vector<ProgramKind> kinds = makeProgramKinds();
  return kinds;
}

std::vector<const ProgramKind *> assay::kindsNamed(StringRef names) {
  std::vector<const ProgramKind *> kinds;
  for (StringRef name : wordsOf(names))
    for (const ProgramKind &kind : programKinds())
      if (name == "*" || name == kind.name)
        kinds.push_back(&kind);
  return kinds;
}
