#include "dialects/arith/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "reducer/search/Shape.h"

using namespace assay;

static mlir::Value buildArithConstant(mlir::OpBuilder &builder,
                                      mlir::TypedAttr value) {
  builder.getContext()->loadDialect<mlir::arith::ArithDialect>();
  return mlir::arith::ConstantOp::create(builder, builder.getUnknownLoc(),
                                         value);
}

void assay::registerArith(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addArithSemantics(semantics);
  addArithPasses(registry.table<PassTable>());
  registry.table<EditTable>().constant = buildArithConstant;

  auto &newProperties = registry.table<VersionTable>().newProperties;
  for (llvm::StringRef op :
       {"arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"})
    newProperties.push_back({op, "isExact", 22});
  newProperties.push_back({"arith.trunci", "overflowFlags", 21});
  addArithSignatures(registry.table<ShapeTable>(),
                     registry.table<SignatureTable>());
}
