#include "oracles/native/Lowering.h"

#include "passes/ir/Diagnostics.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;

namespace {
struct LoweringStep {
  StringLiteral text;
  /// It runs if the name of an op starts with one of these words. The word
  /// "tensor<" stands for any op on tensors. Since a step makes new ops, later
  /// ones also name what those come from.
  StringLiteral triggers;
};
} // namespace

static constexpr StringLiteral tensorTrigger = "tensor<";

static constexpr LoweringStep loweringSteps[] = {
    {"convert-elementwise-to-linalg", "tensor<"},
    {"one-shot-bufferize{bufferize-function-boundaries "
     "function-boundary-type-conversion=identity-layout-map "
     "allow-return-allocs-from-loops}",
     "tensor<"},
    {"convert-bufferization-to-memref", "bufferization."},
    {"convert-linalg-to-loops", "tensor< linalg."},
    {"scf-forall-to-for", "scf.forall"},
    {"func.func(lower-vector-mask)", "vector.mask"},
    {"func.func(lower-vector-multi-reduction)", "vector.multi_reduction"},
    {"convert-vector-to-scf", "vector."},
    {"expand-realloc", "memref.realloc"},
    {"memref-expand", "memref.reshape tensor.reshape"},
    {"expand-strided-metadata", "tensor< memref."},
    {"affine-expand-index-ops", "affine.delinearize affine.linearize"},
    {"lower-affine", "tensor< memref. linalg. affine. vector. scf.forall"},
    {"convert-complex-to-standard", "complex."},
    {"convert-math-to-funcs", "math.ipowi math.fpowi"},
    {"math-expand-ops{ops=clampf}", "math.clampf"},
    {"convert-math-to-llvm{approximate-log1p=false}", "math. complex. linalg."},
    {"convert-math-to-libm", "math. complex. linalg."},
    {"arith-expand", "arith.ceildiv arith.floordiv arith.scaling"},
    {"convert-scf-to-cf", ""},
    {"convert-vector-to-llvm{force-32bit-vector-indices=false}", "vector."},
    {"convert-to-llvm", ""},
    {"reconcile-unrealized-casts", ""},
};

/// The ops whose lowering chooses an order or a formula of its own.
static constexpr StringLiteral approximatedOps =
    "complex. math.expm1 math.fpowi vector.contract vector.outerproduct "
    "vector.fma vector.multi_reduction linalg.softmax llvm.intr.powi "
    "llvm.intr.fmuladd";

static constexpr StringLiteral commonlyMadeOps =
    "affine.delinearize_index arith.ceildivsi memref.subview scf.forall "
    "vector.mask vector.multi_reduction";

static constexpr StringLiteral lowerableDialects =
    "affine arith bufferization builtin cf complex func index linalg llvm math "
    "memref ml_program scf tensor ub vector";

static bool isSchedule(Operation *op) {
  return op->getName().getDialectNamespace() == "transform" ||
         (op->hasAttr("transform.with_named_sequence") && op->getParentOp());
}

static void dropSchedules(ModuleOp program) {
  for (Operation &op : llvm::make_early_inc_range(*program.getBody()))
    if (isSchedule(&op))
      op.erase();
}

static std::string decomposingSchedule(const llvm::StringSet<> &names) {
  constexpr std::pair<StringLiteral, const char *> recipes[] = {
      {"linalg.softmax",
       "decompose_interface %{0} : ({1}) -> !transform.any_op"},
      {"linalg.pack", "lower_pack %{0} : ({1}) -> "
                      "(!transform.op<\"tensor.pad\">, "
                      "!transform.op<\"tensor.expand_shape\">, "
                      "!transform.op<\"linalg.transpose\">)"},
      {"linalg.unpack", "lower_unpack %{0} : ({1}) -> "
                        "(!transform.op<\"tensor.empty\">, "
                        "!transform.op<\"linalg.transpose\">, "
                        "!transform.op<\"tensor.collapse_shape\">, "
                        "!transform.op<\"tensor.extract_slice\">)"}};
  std::string body;
  for (auto [name, recipe] : recipes) {
    if (!names.contains(name))
      continue;
    std::string type = ("!transform.op<\"" + name + "\">").str();
    body +=
        llvm::formatv("%{0} = transform.structured.match ops{{[\"{0}\"]} in "
                      "%module : (!transform.any_op) -> {1}\n",
                      name, type);
    body += "transform.structured." + llvm::formatv(recipe, name, type).str() +
            "\n";
  }
  if (body.empty())
    return "";
  return "module attributes {transform.with_named_sequence} {\n"
         "transform.named_sequence @lower(%module: !transform.any_op "
         "{transform.readonly}) {\n" +
         body + "transform.yield\n}}";
}

llvm::Expected<Lowering> Lowering::plan(ModuleOp program, bool forAnyOutput) {
  llvm::StringSet<> names;
  if (forAnyOutput)
    names.insert_range(llvm::split(commonlyMadeOps, ' '));
  StringRef foreign;
  program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isSchedule(op))
      return WalkResult::skip();
    OperationName name = op->getName();
    if (names.insert(name.getStringRef()).second &&
        !llvm::is_contained(llvm::split(lowerableDialects, ' '),
                            name.getDialectNamespace()))
      foreign = name.getStringRef();
    SmallVector<Type> types(op->getResultTypes());
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      llvm::append_range(types, function.getArgumentTypes());
    if (llvm::any_of(types, llvm::IsaPred<TensorType>))
      names.insert(tensorTrigger);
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
                    .approximates = isTriggered(approximatedOps)};
  for (const LoweringStep &step : loweringSteps)
    if (isTriggered(step.triggers))
      lowering.steps.emplace_back(step.text);
  // The analysis refuses a tensor that may share its buffer.
  if (names.contains("bufferization.to_tensor"))
    for (std::string &step : lowering.steps)
      if (step.starts_with("one-shot-bufferize"))
        step.insert(step.size() - 1, " copy-before-write");
  return lowering;
}

static llvm::Error applyStep(ModuleOp program, StringRef step) {
  FirstError error(*program.getContext());
  PassManager manager(program.getContext(), ModuleOp::getOperationName());
  // These two leave several blocks in a `memref.alloca_scope`, as the next step
  // needs.
  manager.enableVerifier(step != "convert-scf-to-cf" &&
                         !step.starts_with("convert-vector-to-llvm"));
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
  if (!PassInfo::lookup("convert-to-llvm"))
    registerAllPasses();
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
