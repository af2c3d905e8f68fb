// Makes the library a dialect plugin.

#include "Dialect.h"

#include "mlir/IR/Dialect.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

namespace sat {
struct SatDialect : mlir::Dialect {
  explicit SatDialect(mlir::MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                mlir::TypeID::get<SatDialect>()) {
    addOperations<AddOp, MeanOp, DivOp>();
  }
  static llvm::StringLiteral getDialectNamespace() { return "sat"; }
};
} // namespace sat

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "saturate", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<sat::SatDialect>();
          }};
}
