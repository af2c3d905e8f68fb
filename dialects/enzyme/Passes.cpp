// Enzyme's pass, which the target `cache-removal` feeds.

#include "dialects/enzyme/Dialect.h"
#include "dialects/enzyme/Preconditions.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::addEnzymePasses(PassTable &table) {
  table.add(PassRow{"remove-unnecessary-enzyme-ops"});
  table.preconditions.push_back(findBrokenCachePrecondition);
}
