// The registers of one call, for an analysis that knows only some of them.

#ifndef ASSAY_ORACLES_IR_PARTIALFRAME_H
#define ASSAY_ORACLES_IR_PARTIALFRAME_H

#include "oracles/ir/Program.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>

namespace assay::core {

template <typename Known>
class PartialFrame {
public:
  /// Values that are missing at the end are unknown.
  using Values = std::vector<std::optional<Known>>;

  PartialFrame(const Function &function, const Values &arguments,
               llvm::function_ref<Known(const llvm::APInt &)> constant)
      : function(function), registers(function.widths.size()) {
    for (const auto &[reg, value] : function.constants)
      registers[reg] = constant(value);
    assign(function.parameters, arguments);
  }

  const std::optional<Known> &operator[](Reg reg) const {
    return registers[reg];
  }

  Values listedOperands(const Instruction &instruction) const {
    Values values;
    for (Reg reg : function.listedOperands(instruction))
      values.push_back(registers[reg]);
    return values;
  }

  void setResults(const Instruction &instruction,
                  llvm::ArrayRef<std::optional<Known>> results) {
    assign(function.resultsOf(instruction), results);
  }

private:
  void assign(llvm::ArrayRef<Reg> regs,
              llvm::ArrayRef<std::optional<Known>> values) {
    for (auto [index, reg] : llvm::enumerate(regs))
      registers[reg] = index < values.size() ? values[index] : std::nullopt;
  }

  const Function &function;
  Values registers;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_PARTIALFRAME_H
