#include "dialects/bufferization/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerBufferization(Registry &registry) {
  addBufferizationSemantics(registry.table<SemanticsTable>());

  registry.table<TraitTable>().add(
      Trait::PromisesDistinctBuffer, {"bufferization."},
      [](mlir::Operation *op) { return op->hasAttr("restrict"); });

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("bufferization");
  std::string bufferize =
      "one-shot-bufferize{bufferize-function-boundaries "
      "function-boundary-type-conversion=identity-layout-map "
      "allow-return-allocs-from-loops";
  // The analysis refuses a tensor that may share its buffer.
  llvm::StringRef shares = "bufferization.to_tensor";
  lowering.add(LoweringTable::Tensors,
               {bufferize + "}", "tensor<", /*unless=*/shares});
  lowering.add(LoweringTable::Tensors,
               {bufferize + " copy-before-write}", shares});
  lowering.add(LoweringTable::Tensors,
               {"convert-bufferization-to-memref", "bufferization."});

  addBufferizationPasses(registry.table<PassTable>());

  addBufferizationPieces(registry.table<GeneratorTable>());
}
