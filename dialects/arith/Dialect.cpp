#include "dialects/arith/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "generators/mutation/Mutation.h"
#include "oracles/judge/Promises.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;

static mlir::Value buildArithConstant(mlir::OpBuilder &builder,
                                      mlir::TypedAttr value) {
  builder.getContext()->loadDialect<mlir::arith::ArithDialect>();
  return mlir::arith::ConstantOp::create(builder, builder.getUnknownLoc(),
                                         value);
}

void assay::registerArith(Registry &registry) {
  addArithSemantics(registry.table<SemanticsTable>());

  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::KeepsUndef, {"arith."});
  traits.add(Trait::RoundsAddresses,
             {"arith.andi", "arith.remui", "arith.remsi"});

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("arith");
  lowering.commonlyMade.push_back("arith.ceildivsi");
  lowering.add(LoweringTable::Operators,
               {"arith-expand", "arith.ceildiv arith.floordiv arith.scaling"});

  addArithPasses(registry.table<PassTable>());
  auto &newProperties = registry.table<VersionTable>().newProperties;
  for (llvm::StringRef op :
       {"arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"})
    newProperties.push_back({op, "isExact", 22});
  newProperties.push_back({"arith.trunci", "overflowFlags", 21});
  addArithPromises(registry.table<PromiseTable>());

  auto &generators = registry.table<GeneratorTable>();
  addArithPieces(generators);
  addArithPrograms(generators);
  addRangePieces(generators);
  addArithMutations(registry.table<MutationTable>());

  registry.table<EditTable>().constant = buildArithConstant;
}
