#include "passes/runners/PassRegistry.h"

#include "isolation/Worker.h"
#include "passes/runners/Tool.h"
#include "passes/runners/Toolchain.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace assay;

/// MLIR can only print its passes, and a worker's output is a file.
static std::string printedPasses() {
  return Worker()
      .call([] {
        mlir::printRegisteredPasses();
        llvm::outs().flush();
        auto text = llvm::MemoryBuffer::getFileAsStream("/proc/self/fd/1");
        return text ? (*text)->getBuffer().str() : "";
      })
      .value_or("");
}

/// Takes "name" or "name=<type>".
static RegisteredOption parseRegisteredOption(llvm::StringRef word) {
  auto [name, type] = word.split('=');
  if (type.empty())
    return {name.str(), "bool", {"false", "true"}};
  return {name.str(), type.trim("<>").str(), {}};
}

/// Below the heading "Passes:", a pass is a line "--NAME  -  DESCRIPTION". Its
/// options are indented further, and a tool's other flags less. The values of
/// an enum follow it as lines "=VALUE".
std::vector<RegisteredPass> assay::parsePassRegistry(llvm::StringRef text) {
  std::vector<RegisteredPass> passes;
  std::optional<size_t> passIndent;
  RegisteredOption *option = nullptr;
  for (llvm::StringRef line :
       llvm::split(text.split("Passes:\n").second, '\n')) {
    size_t indent = line.find_first_not_of(' ');
    auto [word, description] = line.trim().split(' ');
    if (option && word.consume_front("=") && !word.starts_with("<")) {
      option->type = "enum";
      option->values.push_back(word.str());
      continue;
    }
    option = nullptr;
    if (!word.consume_front("--"))
      continue;
    // Nothing stands between a long name and the dash.
    word.consume_back("-");
    if (indent < passIndent.value_or(0))
      break;
    passIndent = passIndent.value_or(indent);
    if (indent == passIndent)
      passes.push_back({word.str(), description.ltrim("- ").str(), {}});
    else
      option = &passes.back().options.emplace_back(parseRegisteredOption(word));
  }
  llvm::sort(passes,
             [](const RegisteredPass &left, const RegisteredPass &right) {
               return left.name < right.name;
             });
  return passes;
}

std::vector<RegisteredPass>
assay::readPassRegistry(const ToolchainOptions &options) {
  if (options.tool.empty())
    return parsePassRegistry(printedPasses());
  Tool tool(options);
  std::vector<RegisteredPass> passes =
      parsePassRegistry(tool.run({"--list-passes"}).output);
  return passes.empty() ? parsePassRegistry(tool.run({"--help"}).output)
                        : passes;
}
