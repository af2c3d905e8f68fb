// The entry points of the array plugin: LLZK's dialects of arrays, felts,
// functions and globals, and the passes on them.

#include "plugins/array/dialects/Dialects.h"
#include "plugins/array/transforms/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace assay::llzk;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "array", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) { registerDialects(*registry); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "array", LLVM_VERSION_STRING, [] {
            registerArrayToScalar(
                [](Operation *root) { forwardWrites(root, mayOverwrite); });
            registerRemoveUnusedAllocations();
            registerDuplicateRemoval(mayTouchGlobals);
          }};
}
