// The entry points through which mlir-assay and mlir-opt load this plugin.

#include "plugins/cache/Dialect.h"
#include "plugins/cache/Pass.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace assay::cache;

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "cache", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<EnzymeDialect>();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "cache", "1", [] {
            registerCacheRemoval(
                std::make_shared<Rules>(),
                "Replace Enzyme's caches and gradients with values and buffers "
                "(mlir-assay's own pass, not Enzyme's)");
          }};
}
