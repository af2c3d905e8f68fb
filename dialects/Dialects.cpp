// Registers the dialects that Dialects.def lists.

#include "registry/Registry.h"

namespace assay {
#define ASSAY_DIALECT(NAME) void register##NAME(Registry &registry);
#include "dialects/Dialects.def"
} // namespace assay

const assay::Registry &assay::bundledDialects() {
  static const Registry all = [] {
    Registry registry;
#define ASSAY_DIALECT(NAME) register##NAME(registry);
#include "dialects/Dialects.def"
    return registry;
  }();
  return all;
}
