#include "dialects/memref/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMemRef(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addMemRefSemantics(semantics);
  addMemRefViewSemantics(semantics);
  addMemRefAssumptions(semantics);
  addRunnerUtils(semantics);
  addMemRefConcurrency(semantics, registry.table<AtomicTable>());

  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::UnorderedAtomic,
             {"memref.atomic_rmw", "memref.generic_atomic_rmw"});
  traits.add(Trait::Constant, {"memref.global"},
             [](mlir::Operation *op) { return op->hasAttr("constant"); });
  traits.add(Trait::Declaration, {"memref.global"},
             [](mlir::Operation *op) { return !op->hasAttr("initial_value"); });

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("memref");
  lowering.commonlyMade.push_back("memref.subview");
  lowering.add(LoweringTable::Views, {"expand-realloc", "memref.realloc"});
  lowering.add(LoweringTable::Views,
               {"memref-expand", "memref.reshape tensor.reshape"});
  lowering.add(LoweringTable::Views,
               {"expand-strided-metadata", "tensor< memref."});

  addMemRefPasses(registry.table<PassTable>());

  auto &generators = registry.table<GeneratorTable>();
  addAccessPieces(generators);
  addMemRefPrograms(generators);
  addViewPieces(generators);
}
