#include "generators/array/ArrayGenerator.h"

#include "generators/array/ArrayPieces.h"
#include "generators/array/ArrayVocabulary.h"
#include "generators/pieces/Pieces.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

static std::string drawArrayPipeline(Choices &choices) {
  static constexpr std::pair<StringLiteral, unsigned> steps[] = {
      {"llzk-array-to-scalar", 12},
      {"function.def(sroa,mem2reg)", 4},
      {"function.def(sroa)", 1},
      {"function.def(mem2reg)", 2},
      {"llzk-remove-unused-discardable-allocations{allocator-op=array.new}", 2},
      {"cse", 3},
      {"canonicalize", 4}};
  auto weights = llvm::to_vector(llvm::make_second_range(steps));
  SmallVector<StringRef> pipeline(1 + choices.weighted({5, 3, 2}));
  for (StringRef &step : pipeline)
    step = steps[choices.weighted(weights)].first;
  return "builtin.module(" + llvm::join(pipeline, ",") + ")";
}

static Case generateArrayCase(Choices &choices, MLIRContext &context) {
  std::string pipeline = drawArrayPipeline(choices);
  ArrayVocabulary vocabulary(choices, context);
  ProgramBuilder b(choices, context, vocabulary);
  vocabulary.describeModule(b.module());
  b.policy.maxResults = 16;
  b.policy.maxArguments = 8;
  b.types = {vocabulary.felt, vocabulary.felt, b.ops.getI1Type(),
             b.ops.getIndexType()};
  for (const auto &[type, shape] : vocabulary.arrays)
    b.types.push_back(type);

  for (const Piece &piece : elementPieces())
    b.enable(piece);
  b.enableSome(arrayPieces());
  b.enableSome(feltPieces());
  if (choices.chance(55))
    // An `scf.execute_region` may hold `cf`, which LLZK's passes refuse.
    b.enableSome(llvm::filter_to_vector(scfPieces(), [](const Piece &piece) {
      return piece.name != "scf-execute-region";
    }));
  if (choices.chance(25))
    b.enableSome(callPieces(), 200);

  b.beginFunction();
  b.fill(choices.between(3, 16));
  b.endFunction("f");
  return {b.finish(), pipeline};
}

void assay::registerArrayGenerators(GeneratorRegistry &registry) {
  registry.add({"array", "array",
                "LLZK arrays, felts and calls, for llzk-array-to-scalar, sroa "
                "and mem2reg",
                1, generateArrayCase});
}
