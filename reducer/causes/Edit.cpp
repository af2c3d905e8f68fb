#include "reducer/causes/Edit.h"

#include "passes/ir/Surgery.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace assay;
using namespace mlir;

std::string Edit::describe(size_t most) const {
  auto list = [&](ArrayRef<std::string> kinds) {
    return llvm::join(kinds.take_front(most), ", ") +
           (kinds.size() > most ? " and more" : "");
  };
  if (!removed.empty())
    return added.empty() ? "removes " + list(removed)
                         : "replaces " + list(removed) + " by " + list(added);
  if (!added.empty())
    return "adds " + list(added);
  return changed.empty() ? "" : "changes " + list(changed);
}

/// For each kind of op, a hash of each in turn: its attributes and types, and
/// where its operands come from.
static std::map<std::string, std::vector<size_t>> opsOf(ModuleOp program) {
  auto hashOfOperand = [](Value value) -> llvm::hash_code {
    if (auto argument = dyn_cast<BlockArgument>(value))
      return argument.getArgNumber();
    return llvm::hash_combine(value.getDefiningOp()->getName(),
                              value.getDefiningOp()->getAttrDictionary());
  };
  std::map<std::string, std::vector<size_t>> ops;
  if (program)
    program->walk([&](Operation *op) {
      if (isa<ModuleOp>(op) || isScheduleOp(op) ||
          op->hasTrait<OpTrait::ConstantLike>())
        return;
      llvm::hash_code hash =
          llvm::hash_combine(op->getAttrDictionary(),
                             llvm::hash_combine_range(op->getResultTypes()));
      for (Value operand : op->getOperands())
        hash = llvm::hash_combine(hash, hashOfOperand(operand));
      ops[op->getName().getStringRef().str()].push_back(hash);
    });
  return ops;
}

Edit assay::editOf(WorkerState &state, const CaseText &text,
                   const std::string &output) {
  auto before = opsOf(state.parse(text));
  ModuleOp result = output.empty() ? nullptr : state.parse({{output}});
  auto after = opsOf(result);
  Edit edit;
  for (const auto &[kind, ops] : before)
    if (result && after[kind].size() < ops.size())
      edit.removed.push_back(kind);
    else if (after[kind] != ops &&
             (edit.changed.empty() ||
              !llvm::StringRef(kind).ends_with(".return")))
      edit.changed.push_back(kind);
  for (const auto &[kind, ops] : after)
    if (before[kind].size() < ops.size())
      edit.added.push_back(kind);
  return edit;
}
