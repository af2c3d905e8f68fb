#include "passes/runners/Plugins.h"

#include "isolation/Symbolizer.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/runners/Extensions.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;

/// The registry does not say who registered a pass, but its name is a constant
/// of the library that defines it.
static std::string libraryOfPass(llvm::StringRef name) {
  const mlir::PassInfo *info = mlir::PassInfo::lookup(name);
  mlir::OpPassManager manager;
  auto ignore = [](const llvm::Twine &) { return mlir::failure(); };
  if (!info || mlir::failed(info->addToPipeline(manager, "", ignore)) ||
      manager.empty())
    return "";
  return libraryOf(manager.begin()->getArgument().data());
}

bool Plugin::isUsedBy(llvm::StringRef pipeline, llvm::StringRef program) const {
  auto definesPass = [&](const std::string &name) {
    return llvm::sys::fs::equivalent(libraryOfPass(name), path);
  };
  auto isMentioned = [&](const std::string &dialect) {
    return llvm::any_of(llvm::StringRef("\" !("), [&](char before) {
      std::string prefix = before + dialect + ".";
      return program.contains(prefix) || pipeline.contains(prefix);
    });
  };
  return llvm::any_of(dialects, isMentioned) ||
         llvm::any_of(passNames(pipeline), definesPass);
}

/// Registers what `plugin` is marked as having.
static llvm::Error registerPlugin(Plugin &plugin,
                                  mlir::DialectRegistry &registry) {
  if (plugin.hasDialects) {
    auto library = mlir::DialectPlugin::load(plugin.path);
    if (!library)
      return library.takeError();
    mlir::DialectRegistry own;
    library->registerDialectRegistryCallbacks(own);
    for (llvm::StringRef name : own.getDialectNames())
      if (!registry.getDialectAllocator(name))
        plugin.dialects.emplace_back(name);
    own.appendTo(registry);
  }
  if (plugin.hasPasses) {
    auto library = mlir::PassPlugin::load(plugin.path);
    if (!library)
      return library.takeError();
    library->registerPassRegistryCallbacks();
  }
  return llvm::Error::success();
}

/// Why `plugin` cannot be registered, or "". MLIR aborts on a clash of names,
/// and a library for another version may crash, so a worker tries it.
static std::string rehearse(Plugin plugin, mlir::DialectRegistry &registry) {
  return rehearseLoading([&] { return registerPlugin(plugin, registry); });
}

static std::vector<std::string> bundledPluginPaths() {
  llvm::SmallString<128> folder(
      libraryOf(reinterpret_cast<const void *>(&bundledPluginPaths)));
  llvm::sys::path::remove_filename(folder);
  llvm::sys::path::append(folder, "mlir-assay");
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    if (entry->path().ends_with(".so"))
      paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

/// Whether `path` brings a dialect of the same name as one of `plugins`.
static bool sharesDialect(const std::string &path,
                          llvm::ArrayRef<Plugin> plugins) {
  auto library = llvm::expectedToOptional(mlir::DialectPlugin::load(path));
  mlir::DialectRegistry own;
  if (library)
    library->registerDialectRegistryCallbacks(own);
  return llvm::any_of(plugins, [&](const Plugin &plugin) {
    return llvm::any_of(plugin.dialects, [&](const std::string &name) {
      return !plugin.bundled && own.getDialectAllocator(name);
    });
  });
}

llvm::Expected<std::vector<Plugin>>
assay::loadPlugins(llvm::ArrayRef<std::string> passPlugins,
                   llvm::ArrayRef<std::string> dialectPlugins,
                   mlir::DialectRegistry &registry) {
  std::vector<Plugin> plugins;
  for (const std::string &path : dialectPlugins)
    plugins.push_back({.path = path, .hasDialects = true});
  for (const std::string &path : passPlugins)
    plugins.push_back({.path = path, .hasPasses = true});
  for (Plugin &plugin : plugins) {
    if (std::string why = rehearse(plugin, registry); !why.empty())
      return llvm::createStringError("plugin '" + plugin.path + "': " + why);
    if (llvm::Error error = registerPlugin(plugin, registry))
      return error;
  }

  bool mayClash = !plugins.empty();
  for (const std::string &path : bundledPluginPaths()) {
    std::string why;
    auto library =
        llvm::sys::DynamicLibrary::getPermanentLibrary(path.c_str(), &why);
    if (!library.isValid())
      return llvm::createStringError("bundled plugin '" + llvm::Twine(path) +
                                     "': " + why);
    Plugin plugin{
        path, /*bundled=*/true,
        library.getAddressOfSymbol("mlirGetPassPluginInfo") != nullptr,
        library.getAddressOfSymbol("mlirGetDialectPluginInfo") != nullptr};
    // Its passes were built against its own dialects, so they stand or fall
    // with them.
    if (mayClash && sharesDialect(path, plugins))
      continue;
    if (mayClash && !rehearse(plugin, registry).empty())
      plugin.hasPasses = false;
    if (llvm::Error error = registerPlugin(plugin, registry))
      return error;
    plugins.push_back(std::move(plugin));
  }
  return plugins;
}
