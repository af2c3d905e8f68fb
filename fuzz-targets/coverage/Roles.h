// Which functions make a pass's decisions, as opposed to serving them. What one
// process finds out, those that were forked with it know too.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_ROLES_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_ROLES_H

#include "isolation/SharedMemory.h"
#include "passes/code/CodeNames.h"

#include "llvm/ADT/STLExtras.h"

#include <atomic>

namespace assay {

class Roles {
public:
  explicit Roles(const PassCode &code);

  /// Of the function around `address`.
  CodeName::Role of(CodeAddress address);
  bool decides(CodeAddress address) {
    return llvm::is_contained({CodeName::PassLogic, CodeName::Folder},
                              of(address));
  }
  /// Those that are known to decide, in no order.
  std::vector<CodeAddress> decidingFunctions() const;

  const PassCode &code;
  CodeNames names;

private:
  /// Open addressing, by the start of a function.
  struct Table {
    static constexpr size_t size = 1 << 18;
    std::array<std::atomic<CodeAddress>, size> functions;
    std::array<std::atomic<CodeName::Role>, size> roles;
    std::atomic<size_t> numKnown, numDeciding;
    std::array<std::atomic<CodeAddress>, size / 2> deciding;
  };
  SharedMemory<Table> table;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_ROLES_H
