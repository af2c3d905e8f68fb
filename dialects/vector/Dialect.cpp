#include "dialects/vector/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/judge/Promises.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/FixedScale.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace assay;

/// `convert-vector-to-scf` makes a slot for a transfer in each turn of a loop,
/// and a long loop then overflows the stack.
static void hoistVectorSlots(mlir::ModuleOp program) {
  program.walk([](mlir::memref::AllocaOp slot) {
    auto function = slot->getParentOfType<mlir::FunctionOpInterface>();
    if (function && slot.getType().getRank() == 0 &&
        llvm::isa<mlir::VectorType>(slot.getType().getElementType()))
      slot->moveBefore(&function.front(), function.front().begin());
  });
}

void assay::registerVector(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addVectorPrinting(semantics);
  addVectorShuffles(semantics);
  addVectorReductions(semantics);
  addVectorAccesses(semantics);
  addVectorMasks(semantics);
  addScalableOps(semantics);

  addVectorScaling(registry.table<ScaleTable>());
  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::WatchesItsReads, {"vector.transfer_read", "vector.gather"});
  traits.add(Trait::Prints, {"vector.print"});

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("vector");
  lowering.approximated.push_back(
      "vector.contract vector.outerproduct vector.fma vector.multi_reduction");
  lowering.commonlyMade.push_back("vector.mask");
  lowering.commonlyMade.push_back("vector.multi_reduction");
  lowering.add(LoweringTable::Vectors,
               {"func.func(lower-vector-mask)", "vector.mask"});
  lowering.add(
      LoweringTable::Vectors,
      {"func.func(lower-vector-multi-reduction)", "vector.multi_reduction"});
  lowering.add(LoweringTable::Vectors, {"convert-vector-to-scf", "vector."});
  // It comes before the step that mends what `convert-scf-to-cf` has left.
  lowering.add(
      LoweringTable::Intrinsics,
      {.pass = "convert-vector-to-llvm{force-32bit-vector-indices=false}",
       .triggers = "vector.",
       .verifies = false,
       .speedUp = hoistVectorSlots});

  addVectorPasses(registry.table<PassTable>());
  addVectorPromises(registry.table<PromiseTable>());

  auto &generators = registry.table<GeneratorTable>();
  addLaneCombiners(generators);
  addLaneMovers(generators);
  addVectorPrograms(generators);
  addTransferPieces(generators);
}
