#include "dialects/llzk/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerLLZK(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addArraySemantics(semantics);
  addFeltSemantics(semantics);
  addLLZKGlobals(semantics);
  registry.table<TraitTable>().add(
      Trait::Constant, {"global.def"},
      [](mlir::Operation *op) { return op->hasAttr("constant"); });

  addLLZKPasses(registry.table<PassTable>());

  auto &generators = registry.table<GeneratorTable>();
  addArrayPieces(generators);
  addFeltPieces(generators);
  addLLZKGlobalPieces(generators);

  registry.table<ReductionTable>().plainTypes.push_back([](mlir::Type type) {
    auto opaque = llvm::dyn_cast<mlir::OpaqueType>(type);
    return (opaque ? opaque.getDialectNamespace().getValue()
                   : type.getDialect().getNamespace()) == "felt";
  });
}
