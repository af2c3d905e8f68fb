// The target `array`: LLZK functions over arrays, and the passes that turn
// arrays into scalars.

#include "dialects/llzk/pieces/ArrayVocabulary.h"
#include "fuzz-targets/targets/Targets.h"

using namespace assay;
using namespace mlir;

/// An external tool runs one pipeline a process, so there are few of them.
static std::string drawArrayPipeline(Choices &choices) {
#define TO_SCALAR "llzk-array-to-scalar"
#define CLEANUP                                                                \
  "llzk-remove-unused-discardable-allocations{allocator-op=array.new}"
  static constexpr std::pair<StringLiteral, unsigned> pipelines[] = {
      {TO_SCALAR, 16},
      {"canonicalize," TO_SCALAR, 4},
      {"cse," TO_SCALAR, 4},
      {TO_SCALAR ",canonicalize,cse," TO_SCALAR, 3},
      {"function.def(sroa,mem2reg)", 3},
      {"function.def(mem2reg)," CLEANUP, 3},
      {"canonicalize,function.def(sroa)," CLEANUP, 2},
      {"cse,canonicalize", 4}};
#undef TO_SCALAR
#undef CLEANUP
  auto weights = llvm::to_vector(llvm::make_second_range(pipelines));
  return ("builtin.module(" + pipelines[choices.weighted(weights)].first + ")")
      .str();
}

static Case arrayCase(Choices &choices, MLIRContext &context,
                      std::string pipeline, bool hasGlobals) {
  return {buildProgram(
              choices, context,
              [&](ProgramBuilder &b) { buildArrayProgram(b, hasGlobals); }),
          std::move(pipeline)};
}

void assay::addArrayTarget(GeneratorRegistry &registry) {
  registry.add({"array", "array",
                "LLZK arrays, felts and calls, for llzk-array-to-scalar, sroa "
                "and mem2reg",
                4, [](Choices &choices, MLIRContext &context) {
                  return arrayCase(choices, context, drawArrayPipeline(choices),
                                   /*hasGlobals=*/false);
                }});
  registry.add(
      {"array-duplicates", "array",
       "LLZK arrays and globals, for the passes that remove duplicates", 1,
       [](Choices &choices, MLIRContext &context) {
         std::string pipeline = choices.alternatives(
             "builtin.module(<llzk-duplicate-read-write-elim|llzk-duplicate-op-"
             "elim|llzk-duplicate-read-write-elim,llzk-duplicate-op-elim>)");
         return arrayCase(choices, context, pipeline, choices.chance(70));
       }});
}
