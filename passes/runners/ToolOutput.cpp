#include "passes/runners/ToolOutput.h"

#include "passes/input/Source.h"
#include "passes/ir/Diagnostics.h"
#include "passes/runners/VersionBridge.h"

#include "mlir/Parser/Parser.h"

using namespace assay;

/// The last module of `output`, with its aliases, and without what the passes
/// printed before it.
static llvm::StringRef withoutPrints(llvm::StringRef output) {
  size_t start = output.rfind("\n\"builtin.module\"(");
  if (start == llvm::StringRef::npos)
    return output;
  llvm::StringRef before = output.take_front(start);
  while (!before.empty()) {
    llvm::StringRef line = before.substr(before.rfind('\n') + 1);
    if (!line.starts_with('#') && !line.starts_with('!'))
      break;
    before = before.drop_back(std::min(line.size() + 1, before.size()));
  }
  return output.drop_front(before.size());
}

bool assay::isFullyVerified(mlir::ModuleOp module) {
  auto stopAtUnknown = [](mlir::Operation *op) {
    return op->isRegistered() ? mlir::WalkResult::advance()
                              : mlir::WalkResult::interrupt();
  };
  return !module.walk(stopAtUnknown).wasInterrupted();
}

/// Reads what is not plainly a module. The passes may have printed before it,
/// which is cut from `source`. And it may verify only with the traits of ops
/// that the tool alone knows, which is taken on trust from a tool of this
/// version.
static mlir::OwningOpRef<mlir::ModuleOp>
parseLeniently(Source &source, llvm::StringRef version,
               mlir::MLIRContext &context) {
  source.text = withoutPrints(source.text).str();
  if (auto module = llvm::expectedToOptional(parseSource(source, context)))
    return std::move(*module);
  if (version != LLVM_VERSION_STRING || llvm::errorToBool(checkNesting(source)))
    return nullptr;
  FirstError ignored(context, 0);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(
      source.text, mlir::ParserConfig(&context, /*verifyAfterParse=*/false),
      source.file);
  return module && !isFullyVerified(*module) ? std::move(module) : nullptr;
}

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
assay::parseToolOutput(llvm::StringRef output, llvm::StringRef version,
                       mlir::MLIRContext &context) {
  if (output.trim().empty())
    return llvm::createStringError("the tool printed nothing");
  auto unreadable = [](const std::string &what) {
    return llvm::createStringError("MLIR " LLVM_VERSION_STRING " cannot read " +
                                   what);
  };
  Source source{updateFromVersion(output, version), "<the tool's output>"};
  mlir::OwningOpRef<mlir::ModuleOp> module;
  if (llvm::Error error = parseSource(source, context).moveInto(module)) {
    std::string why = llvm::toString(std::move(error));
    module = parseLeniently(source, version, context);
    if (!module)
      return unreadable(why);
  }
  if (version != LLVM_VERSION_STRING)
    if (std::string lost = findLostProperty(source.text, *module);
        !lost.empty())
      return unreadable("the property " + lost + " in " + source.file);
  return module;
}
