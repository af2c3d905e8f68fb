// The families of generators that come with the product. A family is a
// subfolder with one function that registers its generators.

#include "generators/Generator.h"
#include "generators/array/ArrayGenerator.h"
#include "generators/cache/CacheFamily.h"
#include "generators/slots/Slots.h"
#include "generators/tiling/Cases.h"
#include "generators/transforms/Recipes.h"
#include "generators/transforms/Schedules.h"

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
