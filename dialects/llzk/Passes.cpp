// LLZK's passes, which the target `array` feeds.

#include "dialects/llzk/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::addLLZKPasses(PassTable &table) {
  table.add(
      PassRow{"llzk-array-to-scalar llzk-remove-unused-discardable-allocations "
              "llzk-duplicate-read-write-elim llzk-duplicate-op-elim"});
}
