// How the bundled dialects tell the machinery about themselves. Each part of
// the machinery defines a table, such as SemanticsTable or PassTable. A dialect
// adds its rows to those that it needs, and the machinery reads them back, so
// it knows no dialect by name.

#ifndef ASSAY_REGISTRY_REGISTRY_H
#define ASSAY_REGISTRY_REGISTRY_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/TypeName.h"

#include <memory>

namespace assay {

/// One table of each type.
class Registry {
public:
  template <typename Table>
  Table &table() {
    std::shared_ptr<void> &entry = tables[llvm::getTypeName<Table>()];
    if (!entry)
      entry = std::make_shared<Table>();
    return *static_cast<Table *>(entry.get());
  }

  /// Null if no dialect has added to it.
  template <typename Table>
  const Table *find() const {
    return static_cast<const Table *>(
        tables.lookup(llvm::getTypeName<Table>()).get());
  }

private:
  llvm::StringMap<std::shared_ptr<void>> tables;
};

/// What all dialects have registered. It is defined beside their list, and is
/// made on first use, so a dialect must not ask for it while it registers.
const Registry &bundledDialects();

template <typename Table>
const Table &registered() {
  static const Table empty;
  static const Table *const table = bundledDialects().find<Table>();
  return table ? *table : empty;
}

} // namespace assay

#endif // ASSAY_REGISTRY_REGISTRY_H
