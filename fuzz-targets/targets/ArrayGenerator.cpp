#include "fuzz-targets/targets/ArrayGenerator.h"

#include "dialects/llzk/pieces/ArrayPieces.h"
#include "dialects/llzk/pieces/ArrayVocabulary.h"
#include "generators/builder/Pieces.h"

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

static SmallVector<Piece> piecesNamed(ArrayRef<Piece> pieces,
                                      ArrayRef<StringRef> names) {
  return llvm::filter_to_vector(pieces, [&](const Piece &piece) {
    return llvm::is_contained(names, piece.name);
  });
}

static Case generateArrayCase(Choices &choices, MLIRContext &context) {
  std::string pipeline = drawArrayPipeline(choices);
  ArrayVocabulary vocabulary(choices, context);
  ProgramBuilder b(choices, context, vocabulary);
  vocabulary.describeModule(b.module());
  b.policy.maxResults = 16;
  b.policy.maxArguments = 8;
  // Those test `scf`, and the MLIR under LLZK has no unsigned loops.
  b.policy.allowsExtremeLoops = false;
  b.types = {vocabulary.felt, vocabulary.felt, b.ops.getI1Type(),
             b.ops.getIndexType()};
  for (const auto &[type, shape] : vocabulary.arrays)
    b.types.push_back(type);

  for (const Piece &piece : elementPieces())
    b.enable(piece);
  b.enableSome(arrayPieces());
  b.enableSome(feltPieces());
  // LLZK has no `cf`, and no function of it takes an i8.
  if (choices.chance(55))
    b.enableSome(piecesNamed(
        scfPieces(), {"scf-if", "scf-for", "scf-while", "scf-index-switch"}));
  if (choices.chance(25))
    b.enableSome(piecesNamed(callPieces(), {"call"}), 200);

  b.beginFunction();
  b.fill(choices.between(3, 16));
  b.endFunction("f");
  return {b.finish(), pipeline};
}

void assay::addArrayGenerators(GeneratorRegistry &registry) {
  registry.add({"array", "array",
                "LLZK arrays, felts and calls, for llzk-array-to-scalar, sroa "
                "and mem2reg",
                1, generateArrayCase});
}
