#include "fuzz-targets/targets/Targets.h"

#include "registry/Registry.h"

using namespace assay;
using namespace mlir;

ArrayRef<ProgramKind> assay::programKinds() {
  static const auto kinds = [] {
    std::vector<ProgramKind> all = registered<GeneratorTable>().kinds;
    llvm::append_range(all, mixedKinds());
    return all;
  }();
  return kinds;
}

std::vector<const ProgramKind *> assay::kindsNamed(StringRef names) {
  std::vector<const ProgramKind *> kinds;
  for (StringRef name : wordsOf(names))
    for (const ProgramKind &kind : programKinds())
      if (name == "*" || name == kind.name)
        kinds.push_back(&kind);
  return kinds;
}

GeneratorRegistry GeneratorRegistry::bundled() {
  GeneratorRegistry registry;
  addArrayTarget(registry);
  addScheduledTilings(registry);
  addInterfaceTilings(registry);
  addLoopTilings(registry);
  addSlotTargets(registry);
  addCacheTarget(registry);
  addPassTargets(registry);
  for (const Generator &generator : registered<GeneratorTable>().generators)
    registry.add(generator);
  return registry;
}
