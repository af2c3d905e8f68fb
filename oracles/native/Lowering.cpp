#include "oracles/native/Lowering.h"

#include "oracles/native/LoweringTable.h"
#include "oracles/translate/Traits.h"
#include "passes/ir/Diagnostics.h"
#include "passes/runners/Toolchain.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;

static bool isSchedule(Operation *op) {
  return op->getParentOp() && hasTrait(op, Trait::Schedule);
}

static void dropSchedules(ModuleOp program) {
  for (Operation &op : llvm::make_early_inc_range(*program.getBody()))
    if (isSchedule(&op))
      op.erase();
}

static std::string decomposingSchedule(const llvm::StringSet<> &names) {
  std::string body;
  for (const auto &[name, recipe] : registered<LoweringTable>().recipes)
    if (names.contains(name))
      body += recipe;
  if (body.empty())
    return "";
  return "module attributes {transform.with_named_sequence} {\n"
         "transform.named_sequence @lower(%module: !transform.any_op "
         "{transform.readonly}) {\n" +
         body + "transform.yield\n}}";
}

llvm::Expected<Lowering> Lowering::plan(ModuleOp program, bool forAnyOutput) {
  const LoweringTable &table = registered<LoweringTable>();
  llvm::StringSet<> names;
  if (forAnyOutput)
    names.insert_range(table.commonlyMade);
  StringRef foreign;
  program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isSchedule(op))
      return WalkResult::skip();
    OperationName name = op->getName();
    if (names.insert(name.getStringRef()).second &&
        !llvm::is_contained(table.dialects, name.getDialectNamespace()))
      foreign = name.getStringRef();
    SmallVector<Type> types(op->getResultTypes());
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      llvm::append_range(types, function.getArgumentTypes());
    if (llvm::any_of(types, llvm::IsaPred<TensorType>))
      names.insert("tensor<");
    return foreign.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (!foreign.empty())
    return llvm::createStringError("MLIR has no lowering of '" + foreign + "'");

  auto isTriggered = [&](StringRef triggers) {
    return llvm::any_of(llvm::split(triggers, ' '), [&](StringRef trigger) {
      return llvm::any_of(names.keys(), [&](StringRef name) {
        return name.starts_with(trigger);
      });
    });
  };
  Lowering lowering{.schedule = decomposingSchedule(names),
                    .approximates =
                        llvm::any_of(table.approximated, isTriggered)};
  for (const auto &[stage, step] : table.steps) {
    if ((!step.triggers.empty() && !isTriggered(step.triggers)) ||
        (!step.unless.empty() && isTriggered(step.unless)))
      continue;
    lowering.steps.emplace_back(step.pass);
    names.insert_range(llvm::split(step.makes, ' '));
  }
  return lowering;
}

static llvm::Error applyStep(ModuleOp program, StringRef step) {
  FirstError error(*program.getContext());
  PassManager manager(program.getContext(), ModuleOp::getOperationName());
  for (const auto &[stage, known] : registered<LoweringTable>().steps)
    if (known.pass == step)
      manager.enableVerifier(known.verifies);
  llvm::raw_string_ostream complaint(error.text);
  if (succeeded(parsePassPipeline(step, manager, complaint)) &&
      succeeded(manager.run(program)))
    return llvm::Error::success();
  return llvm::createStringError(step.split('{').first + " fails: " +
                                 StringRef(error.text).split('\n').first);
}

llvm::Error Lowering::apply(ModuleOp program,
                            function_ref<bool(StringRef)> afterStep) const {
  // Where a user's tool runs the passes under test, none is registered here.
  registerPassesOfMLIR();
  dropSchedules(program);
  if (!schedule.empty()) {
    if (failed(parseSourceString(schedule, program.getBody(),
                                 ParserConfig(program.getContext()))))
      return llvm::createStringError("the lowering's schedule does not parse");
    if (llvm::Error error = applyStep(program, scheduleStep))
      return error;
    dropSchedules(program);
    if (afterStep && !afterStep(scheduleStep))
      return llvm::Error::success();
  }
  for (const std::string &step : steps) {
    for (const auto &[stage, known] : registered<LoweringTable>().steps)
      if (speedsUp && known.speedUp && known.pass == step)
        known.speedUp(program);
    if (llvm::Error error = applyStep(program, step))
      return error;
    if (afterStep && !afterStep(step))
      break;
  }
  return llvm::Error::success();
}

OwningOpRef<ModuleOp> assay::extractFunction(Operation *function) {
  auto root = function->getParentOfType<ModuleOp>();
  SymbolTable symbols(root);
  llvm::SetVector<Operation *> needed;
  for (Operation &op : *root.getBody()) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    bool isGlobal =
        symbol && symbol.isPublic() && !isa<FunctionOpInterface, ModuleOp>(op);
    if (&op == function || (!isSchedule(&op) && (isGlobal || !symbol)))
      needed.insert(&op);
  }
  for (size_t next = 0; next < needed.size(); ++next)
    needed[next]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        if (Operation *symbol = symbols.lookup(name.getRootReference()))
          needed.insert(symbol);
      });
    });

  OwningOpRef<ModuleOp> copy = ModuleOp::create(root.getLoc());
  (*copy)->setAttrs(root->getAttrDictionary());
  for (Operation &op : *root.getBody()) {
    if (!needed.contains(&op))
      continue;
    copy->push_back(op.clone());
    if (&op == function)
      SymbolTable::setSymbolVisibility(&copy->getBody()->back(),
                                       SymbolTable::Visibility::Public);
  }
  return copy;
}
