#include "passes/runners/Extensions.h"

#include "include/mlir-assay/Plugin.h"
#include "isolation/Worker.h"

#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

namespace {
/// What a library offers.
struct EntryPoints {
  bool hasPasses = false, hasDialects = false;
  const plugin::Info *extension = nullptr;
};
} // namespace

std::string assay::rehearseLoading(llvm::function_ref<llvm::Error()> load) {
  auto reply = Worker().call([&] { return llvm::toString(load()); });
  if (reply)
    return *reply;
  return reply.death->description + " while loading it. " +
         llvm::StringRef(reply.death->log).split('\n').first.str();
}

static llvm::Error checkVersions(const plugin::Info *info) {
  if (!info || info->interfaceVersion == 0)
    return llvm::createStringError(
        "its entry point gives no version; define it with MLIR_ASSAY_PLUGIN");
  if (info->interfaceVersion > plugin::interfaceVersion)
    return llvm::createStringError(llvm::formatv(
        "it needs version {0} of the plugin interface, and this mlir-assay has "
        "version {1}; build it against this one's headers",
        info->interfaceVersion, plugin::interfaceVersion));
  if (info->mlirMajor != LLVM_VERSION_MAJOR ||
      info->mlirMinor != LLVM_VERSION_MINOR)
    return llvm::createStringError(llvm::formatv(
        "it was built against MLIR {0}.{1}, and this mlir-assay against {2}",
        info->mlirMajor, info->mlirMinor, LLVM_VERSION_STRING));
  return llvm::Error::success();
}

static llvm::Expected<EntryPoints> openLibrary(const std::string &path) {
  std::string why;
  auto library =
      llvm::sys::DynamicLibrary::getPermanentLibrary(path.c_str(), &why);
  if (!library.isValid())
    return llvm::createStringError(why);
  EntryPoints offered{
      library.getAddressOfSymbol("mlirGetPassPluginInfo") != nullptr,
      library.getAddressOfSymbol("mlirGetDialectPluginInfo") != nullptr};
  if (void *entry = library.getAddressOfSymbol("mlirAssayGetPluginInfo")) {
    offered.extension = reinterpret_cast<const plugin::Info *(*)()>(entry)();
    if (llvm::Error error = checkVersions(offered.extension))
      return error;
  }
  return offered;
}

llvm::Expected<std::vector<const plugin::Info *>>
assay::loadExtensions(ToolchainOptions &options) {
  auto addOnce = [](auto &list, const auto &entry) {
    if (!llvm::is_contained(list, entry))
      list.push_back(entry);
  };
  // What is meant for a tool may be built against another MLIR.
  bool hasTool = !options.tool.empty();
  std::vector<std::string> paths = options.wholePlugins;
  if (!hasTool)
    for (const std::string &path :
         llvm::concat<std::string>(options.dialectPlugins, options.passPlugins))
      addOnce(paths, path);

  std::vector<const plugin::Info *> extensions;
  for (const std::string &path : paths) {
    auto refuse = [&](const llvm::Twine &why) {
      return llvm::createStringError("plugin '" + path + "': " + why);
    };
    if (std::string why =
            rehearseLoading([&] { return openLibrary(path).takeError(); });
        !why.empty())
      return refuse(why);
    llvm::Expected<EntryPoints> offered = openLibrary(path);
    if (!offered)
      return refuse(llvm::toString(offered.takeError()));
    if (offered->extension)
      addOnce(extensions, offered->extension);
    if (!llvm::is_contained(options.wholePlugins, path))
      continue;

    if (hasTool && !offered->extension)
      return refuse("it has no semantics and no generators; --load-pass-plugin "
                    "and --load-dialect-plugin give a plugin to the tool");
    if (!offered->extension && !offered->hasPasses && !offered->hasDialects)
      return refuse("it has no entry point of MLIR's or of mlir-assay's");
    if (!hasTool && offered->hasPasses)
      addOnce(options.passPlugins, path);
    if (!hasTool && offered->hasDialects)
      addOnce(options.dialectPlugins, path);
  }
  return extensions;
}
