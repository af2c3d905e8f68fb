// The families of generators that come with the product. A family is a
// subfolder with one function that registers its generators.

#include "fuzz-targets/targets/ArrayGenerator.h"
#include "fuzz-targets/targets/CacheFamily.h"
#include "fuzz-targets/targets/Recipes.h"
#include "fuzz-targets/targets/Schedules.h"
#include "fuzz-targets/targets/Slots.h"
#include "fuzz-targets/targets/tiling/Cases.h"
#include "generators/builder/Generator.h"

using namespace assay;

GeneratorRegistry GeneratorRegistry::bundled() {
  GeneratorRegistry registry;
  addArrayGenerators(registry);
  addTilingGenerators(registry);
  addSlotGenerators(registry);
  addCacheGenerators(registry);
  addTransformGenerators(registry);
  addScheduleGenerators(registry);
  return registry;
}
