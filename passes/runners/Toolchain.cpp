#include "passes/runners/Toolchain.h"

#include "isolation/ForkServer.h"
#include "isolation/Worker.h"
#include "passes/runners/Extensions.h"
#include "passes/runners/LocalRunner.h"
#include "passes/runners/PassRegistry.h"
#include "passes/runners/Tool.h"
#include "passes/runners/ToolRunner.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace assay;

void assay::registerPassesOfMLIR() {
  static std::once_flag flag;
  std::call_once(flag, mlir::registerAllPasses);
}

/// Debian keeps MLIR's own tools off the PATH, so their folder is tried too.
static llvm::Error locateTool(std::string &tool) {
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(tool);
  if (!path)
    path = llvm::sys::findProgramByName(tool, {ASSAY_LLVM_TOOLS_DIR});
  if (!path || !llvm::sys::fs::exists(*path))
    return llvm::createStringError(
        "--opt: cannot find '" + tool + "'" +
        (llvm::sys::fs::exists(tool)
             ? " on the PATH; did you mean './" + tool + "'?"
             : ""));
  if (!llvm::sys::fs::can_execute(*path))
    return llvm::createStringError("--opt: '" + tool + "' is not a program");
  // The interpreter of a script would take such a name for a flag.
  tool = (path->starts_with('-') ? "./" : "") + *path;
  return llvm::Error::success();
}

/// Commands in reports must work from any folder, and the dynamic loader does
/// not look for a bare name in the current one.
static llvm::Error locatePlugin(std::string &plugin) {
  llvm::SmallString<128> path;
  if (std::error_code error = llvm::sys::fs::real_path(plugin, path))
    return llvm::createStringError("plugin '" + plugin +
                                   "': " + error.message());
  plugin = path.str();
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Toolchain>>
Toolchain::load(ToolchainOptions options) {
  for (std::string &plugin : llvm::concat<std::string>(
           options.passPlugins, options.dialectPlugins, options.wholePlugins))
    if (llvm::Error error = locatePlugin(plugin))
      return error;

  std::unique_ptr<Toolchain> toolchain(new Toolchain());
  if (llvm::Error error =
          loadExtensions(options).moveInto(toolchain->extending))
    return error;
  mlir::registerAllDialects(toolchain->registry);
  mlir::registerAllExtensions(toolchain->registry);
  if (options.tool.empty()) {
    registerPassesOfMLIR();
    toolchain->mlirVersion = LLVM_VERSION_STRING;
    if (llvm::Error error =
            loadPlugins(options.passPlugins, options.dialectPlugins,
                        toolchain->registry)
                .moveInto(toolchain->plugins))
      return error;
  } else {
    if (llvm::Error error = locateTool(options.tool))
      return error;
    toolchain->server = Tool::startServer(options.tool);
    llvm::Expected<std::string> version =
        Tool(options, toolchain->forkServer()).probe();
    if (!version && toolchain->server) {
      // The server may be what it does not work with.
      llvm::consumeError(version.takeError());
      toolchain->server = nullptr;
      version = Tool(options).probe();
    }
    if (llvm::Error error = std::move(version).moveInto(toolchain->mlirVersion))
      return error;
  }
  toolchain->settings = std::move(options);
  return toolchain;
}

std::unique_ptr<Toolchain> Toolchain::loadTwin() const {
  ToolchainOptions own = settings;
  own.tool.clear();
  // A plugin may need symbols of the tool, or die as it loads.
  if (!isExternal() || mlirVersion != LLVM_VERSION_STRING ||
      !Worker()
           .call([&] { return !llvm::errorToBool(load(own).takeError()); })
           .value_or(false))
    return nullptr;
  return llvm::expectedToOptional(load(own)).value_or(nullptr);
}

std::string Toolchain::toolName() const {
  return isExternal() ? llvm::sys::path::filename(settings.tool).str()
                      : "mlir-opt";
}

std::unique_ptr<mlir::MLIRContext> Toolchain::makeContext() const {
  auto context = std::make_unique<mlir::MLIRContext>(
      registry, mlir::MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

std::unique_ptr<Runner>
Toolchain::makeRunner(mlir::MLIRContext &context) const {
  return isExternal() ? makeToolRunner(*this, context)
                      : makeLocalRunner(*this, context);
}

const std::vector<PassListing> &Toolchain::passes() const {
  if (listing.empty())
    for (const RegisteredPass &pass : readPassRegistry(settings))
      listing.push_back({pass.name, pass.description});
  return listing;
}

bool Toolchain::isUsersPlugin(llvm::StringRef path) const {
  return llvm::any_of(plugins, [&](const Plugin &plugin) {
    return !plugin.bundled && llvm::sys::fs::equivalent(plugin.path, path);
  });
}

bool Toolchain::hasPass(llvm::StringRef name) const {
  return std::ranges::find(passes(), name, &PassListing::name) !=
         passes().end();
}

std::string Toolchain::describe(llvm::StringRef pipeline) const {
  if (isExternal())
    return "tool " + settings.tool + " (MLIR " + mlirVersion + ")";
  std::vector<std::string> names;
  for (const Plugin &plugin : plugins) {
    std::string name = (plugin.bundled ? "bundled plugin '" : "plugin '") +
                       llvm::sys::path::stem(plugin.path).str() + "'";
    if (plugin.isUsedBy(pipeline, "") && !llvm::is_contained(names, name))
      names.push_back(std::move(name));
  }
  return llvm::join(names, " and ") + (names.empty() ? "MLIR " : " on MLIR ") +
         mlirVersion;
}

std::vector<std::string> Toolchain::command(llvm::StringRef pipeline,
                                            llvm::StringRef program) const {
  std::vector<std::string> words = {toolName()};
  if (isExternal()) {
    words = Tool(settings).command();
    llvm::SmallString<128> tool(words.front());
    if (!llvm::sys::fs::make_absolute(tool))
      words.front() = tool.str();
  }
  for (const Plugin &plugin : plugins) {
    if (plugin.bundled && !plugin.isUsedBy(pipeline, program))
      continue;
    if (plugin.hasDialects)
      words.push_back("--load-dialect-plugin=" + plugin.path);
    if (plugin.hasPasses)
      words.push_back("--load-pass-plugin=" + plugin.path);
  }
  words.push_back("--pass-pipeline=" + pipeline.str());
  return words;
}
