#include "fuzz-targets/coverage/Roles.h"

#include "oracles/ir/Random.h"

using namespace assay;

Roles::Roles(const PassCode &code) : code(code), names(code) {
  // The first name of a library costs as much as thousands of cases.
  for (auto [number, library] : llvm::enumerate(code.libraries))
    if (!library.functions.empty())
      names.at((code.first + number) << 32 | library.functions.back());
}

CodeName::Role Roles::of(CodeAddress address) {
  CodeAddress function = code.functionAt(address).first;
  size_t slot = core::mixSeeds(0, function) % Table::size;
  for (; table->functions[slot] != 0; slot = (slot + 1) % Table::size)
    if (table->functions[slot] == function)
      return table->roles[slot];
  CodeName::Role role = names.roleAt(function);
  CodeAddress vacant = 0;
  if (++table->numKnown < table->deciding.size() &&
      table->functions[slot].compare_exchange_strong(vacant, function)) {
    table->roles[slot] = role;
    if (decides(function))
      table->deciding[table->numDeciding++] = function;
  }
  return role;
}

std::vector<CodeAddress> Roles::decidingFunctions() const {
  std::vector<CodeAddress> found(table->deciding.begin(),
                                 table->deciding.begin() + table->numDeciding);
  // Another process may be writing one.
  std::erase(found, 0);
  return found;
}
