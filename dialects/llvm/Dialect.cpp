#include "dialects/llvm/Dialect.h"

#include "dialects/llvm/promises/Aliasing.h"
#include "dialects/llvm/promises/Values.h"
#include "generators/builder/GeneratorTable.h"
#include "oracles/judge/IsolatedJudge.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/Abi.h"
#include "oracles/translate/FixedScale.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerLLVM(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  llvmir::addTypes(semantics);
  llvmir::addArithmetic(semantics);
  llvmir::addPointers(semantics);
  llvmir::addAggregates(semantics);
  llvmir::addMemory(semantics);
  llvmir::addAccesses(semantics);
  llvmir::addConstants(semantics);
  llvmir::addControl(semantics);
  llvmir::addScalarIntrinsics(semantics);
  llvmir::addFloatIntrinsics(semantics);
  llvmir::addVectorIntrinsics(semantics);
  llvmir::addLibrary(semantics);
  promises::addAssumptions(semantics);
  promises::addAliasingIntrinsics(semantics);

  registry.table<NamedTypes>().prefixes.push_back("struct<\"");
  llvmir::addTraits(registry.table<TraitTable>());
  llvmir::addSymbolTraits(registry.table<TraitTable>());
  llvmir::addScaling(registry.table<ScaleTable>());
  llvmir::addAbi(registry.table<Abi>());
  llvmir::addPromiseChecks(registry.table<Abi>());
  addLLVMAtomics(registry.table<AtomicTable>());

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("llvm");
  lowering.approximated.push_back("llvm.intr.powi llvm.intr.fmuladd");
  lowering.add(LoweringTable::Rest, {"convert-to-llvm"});
  lowering.add(LoweringTable::Rest, {"reconcile-unrealized-casts"});

  addLLVMPasses(registry.table<PassTable>());
  addLLVMVersions(registry.table<VersionTable>());

  auto &generators = registry.table<GeneratorTable>();
  addLLVMPieces(generators);
  addOutsidePieces(generators);

  addLLVMReductions(registry.table<ReductionTable>(),
                    registry.table<EditTable>());
}
