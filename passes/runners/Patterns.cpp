#include "passes/runners/Patterns.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

static std::string withoutScopes(StringRef typeName) {
  // A function that serves as a pattern is wrapped in a class of this name.
  if (typeName.contains("FnPattern"))
    return "";
  static const llvm::Regex scope(
      "(\\(anonymous namespace\\)|\\{anonymous\\}|[A-Za-z0-9_]+)::");
  std::string name = typeName.str();
  while (scope.match(name))
    name = scope.sub("", name);
  return name;
}

static std::string nameOfPattern(const tracing::Action &action) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  action.print(stream);
  static llvm::StringMap<std::string> names;
  auto [entry, isNew] = names.try_emplace(text);
  if (isNew)
    entry->second = withoutScopes(StringRef(text).split("pattern: ").second);
  return entry->second;
}

std::vector<PatternAttempt> assay::patternAttempts(Runner &runner,
                                                   const Case &testCase) {
  std::vector<PatternAttempt> attempts;
  auto note = [&](function_ref<void()> perform, const tracing::Action &action) {
    if (action.getTag() == ApplyPatternAction::tag)
      attempts.push_back({nameOfPattern(action),
                          cast<Operation *>(action.getContextIRUnits().front())
                              ->getName()
                              .getStringRef()
                              .str()});
    perform();
  };
  if (runner.observe(note))
    runner.run(testCase);
  runner.observe(nullptr);
  // A tool logs "... `apply-pattern pattern: CLASS (%0 = "OP"(...".
  std::string log = runner.runAside(testCase, {"--log-actions-to=-"});
  for (StringRef line :
       llvm::drop_begin(llvm::split(log, "`apply-pattern pattern: "))) {
    auto [head, op] = line.split('"');
    attempts.push_back(
        {withoutScopes(head.rsplit(" (").first), op.split('"').first.str()});
  }
  return attempts;
}

bool assay::attemptChangesIR(function_ref<void()> perform,
                             const tracing::Action &attempt) {
  auto *root = cast<Operation *>(attempt.getContextIRUnits().front());
  while (root->getParentOp())
    root = root->getParentOp();
  OperationFingerPrint before(root);
  perform();
  return OperationFingerPrint(root) != before;
}

std::map<std::string, PatternUse>
assay::watchPatterns(Runner &runner, const Case &testCase,
                     function_ref<bool(StringRef, StringRef)> hasApplied) {
  std::map<std::string, PatternUse> uses;
  std::string pass;
  auto watch = [&](function_ref<void()> perform,
                   const tracing::Action &action) {
    // A pass that another one runs counts as the outer one.
    if (auto *execution = dyn_cast<PassExecutionAction>(&action);
        execution && pass.empty()) {
      llvm::SaveAndRestore running(pass,
                                   execution->getPass().getArgument().str());
      return perform();
    }
    std::string name =
        action.getTag() == ApplyPatternAction::tag ? nameOfPattern(action) : "";
    if (name.empty() || uses[pass].applied.contains(name) ||
        (hasApplied && hasApplied(pass, name)))
      return perform();
    uses[pass].tried.insert(name);
    if (attemptChangesIR(perform, action))
      uses[pass].applied.insert(name);
  };
  if (runner.observe(watch))
    runner.run(testCase);
  runner.observe(nullptr);
  return uses;
}

std::vector<std::string> assay::canonicalizationsOf(MLIRContext &context,
                                                    ArrayRef<StringRef> names) {
  RewritePatternSet patterns(&context);
  for (StringRef name : names) {
    context.getOrLoadDialect(name.split('.').first);
    if (auto op = RegisteredOperationName::lookup(name, &context))
      op->getCanonicalizationPatterns(patterns, &context);
  }
  std::vector<std::string> found;
  for (const std::unique_ptr<RewritePattern> &pattern :
       patterns.getNativePatterns())
    if (std::string name = withoutScopes(pattern->getDebugName());
        !name.empty())
      found.push_back(std::move(name));
  return found;
}
