// Kinds of program that are made of vectors.

#include "dialects/memref/pieces/Containers.h"
#include "dialects/vector/Dialect.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"

using namespace assay;
using namespace mlir;

void assay::vectorsEndingIn(ProgramBuilder &b, StringRef names) {
  auto &values = b.state<VectorValues>(
      b.choices.chance(6) ? b.ops.getIndexType() : Type());
  if (!names.empty())
    values.last = piecesNamed(names);
  b.policy.makeRoomForShapes();
  b.policy.riskPercent = b.choices.pick({0, 0, 10});
  b.policy.constantPercent = b.choices.pick({0, 20, 50});
  b.enable("vectors", 400);
  if (b.choices.chance(20)) {
    b.types = {VectorType::get(values.drawSizes(b.choices.between(1, 2)),
                               values.element)};
    b.enableSome(b.choices.chance(50) ? "arith" : "scf", 60);
  }
  b.fillEntry(2, 5);
}

/// Vectors that are read from and written to tensors, memrefs, or either.
static void buildTransfers(ProgramBuilder &b, unsigned tensorPercent,
                           bool isAffine = false) {
  b.policy.constantPercent = b.choices.pick({0, 0, 25});
  ContainerTraits traits = ContainerTraits::draw(b, tensorPercent);
  traits.affine |= isAffine;
  b.state<Containers>(traits);
  llvm::append_range(b.state<VectorValues>(traits.element).producers,
                     piecesNamed("vector.transfer-read"));
  b.enable(isAffine ? "transfers.accesses" : "transfers.some",
           isAffine ? 500 : 250);
  b.enableSome(tensorPercent == 100
                   ? "vectors transfers.indexed"
                   : "vectors transfers.indexed transfers.accesses",
               220);
  if (b.choices.chance(50))
    b.enableSome("containers", 60);
  if (tensorPercent == 100 && b.choices.chance(20))
    b.enableSome("tensors");
  b.fillEntry(1, 4);
}

/// Vectors made of the elements of others.
static void shuffledElements(ProgramBuilder &b) {
  Type element = drawIntegerType(b.choices, b.context());
  int64_t length = b.choices.between(1, 5);
  SmallVector<Value> elements;
  for (int64_t count = b.choices.between(1, 5); count > 0; --count)
    llvm::append_range(elements,
                       b.create("vector.to_elements",
                                b.argument(VectorType::get({length}, element)),
                                SmallVector<Type>(length, element))
                           ->getResults());
  SmallVector<Value> picked(b.choices.between(1, 10));
  for (Value &value : picked)
    value = b.choices.pick(elements);
  auto type = VectorType::get({static_cast<int64_t>(picked.size())}, element);
  b.endEntry(b.compute("vector.from_elements", picked, type));
}

void assay::addVectorPrograms(GeneratorTable &table) {
  table.addPieces("vectors", {{"value", 10, &VectorValues::compute}});
  table.addKind("vectors", [](ProgramBuilder &b) { vectorsEndingIn(b, ""); });
  table.addKind("tensor-transfers",
                [](ProgramBuilder &b) { buildTransfers(b, 100); });
  table.addKind("buffer-transfers",
                [](ProgramBuilder &b) { buildTransfers(b, 0); });
  table.addKind("vector-transfers", [](ProgramBuilder &b) {
    buildTransfers(b, b.choices.pick({100, 0, 100, 0, 50}));
  });
  table.addKind("affine-accesses", [](ProgramBuilder &b) {
    buildTransfers(b, 0, /*isAffine=*/true);
  });
  table.addKind("shuffled-elements", shuffledElements);
}
