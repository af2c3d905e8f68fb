// Finds the files that make up the compiler under test.

#include "isolation/ForkServer.h"
#include "passes/runners/Toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <link.h>

using namespace assay;

static std::vector<std::string> filesOfThisProcess() {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *data) {
        llvm::StringRef path = library->dlpi_name;
        // The system's own libraries differ between the nodes of a cluster.
        bool isOfSystem =
            path.contains("-linux-") &&
            (path.starts_with("/lib") || path.starts_with("/usr/lib"));
        if (!isOfSystem || path.contains("MLIR"))
          static_cast<decltype(files) *>(data)->push_back(path.str());
        return 0;
      },
      &files);
  return files;
}

static std::unique_ptr<llvm::MemoryBuffer> mapFile(const std::string &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return buffer ? std::move(*buffer) : llvm::MemoryBuffer::getMemBuffer("");
}

/// Whether MLIR's pass manager is linked into the file, as one of its messages
/// shows.
static bool holdsPassManager(const std::string &path) {
  return mapFile(path)->getBuffer().contains(
      "trying to schedule a pass on an operation not marked as");
}

/// `tool` and its shared libraries. Nothing if MLIR is in none of them: such a
/// tool starts another, which may be any.
static std::vector<std::string> filesOfTool(const std::string &tool) {
  if (!mapFile(tool)->getBuffer().starts_with("\177ELF"))
    return {};
  std::vector<std::string> files = {tool};
  // The loader then lists them as ldd does: "NAME => PATH (ADDRESS)".
  ProgramRun listing =
      runProgram(tool, "", {}, {.environment = {"LD_TRACE_LOADED_OBJECTS=1"}});
  for (llvm::StringRef line : llvm::split(listing.output, '\n')) {
    llvm::StringRef entry = line.rsplit(" (").first.trim();
    files.emplace_back(entry.contains(" => ") ? entry.split(" => ").second
                                              : entry);
  }
  if (llvm::none_of(files, holdsPassManager))
    files.clear();
  return files;
}

std::vector<std::string> Toolchain::codeFiles() const {
  std::vector<std::string> files = filesOfTool(settings.tool), found;
  if (files.empty() || !server ||
      !server->run(settings.tool, "", settings.limits, {}, nullptr))
    return {};
  llvm::append_range(files, settings.passPlugins);
  llvm::append_range(files, settings.dialectPlugins);
  for (const std::string &file : files) {
    llvm::StringRef name = llvm::sys::path::filename(file);
    llvm::SmallString<128> path;
    // The large libraries need not be searched.
    if (!name.starts_with("libLLVM") && !name.starts_with("libclang") &&
        !name.starts_with("libMLIRExecutionEngine") &&
        (file == settings.tool ||
         mapFile(file)->getBuffer().contains("_ZN4mlir")) &&
        !llvm::sys::fs::real_path(file, path) &&
        !llvm::is_contained(found, path))
      found.emplace_back(path);
  }
  return found;
}

std::optional<std::string> Toolchain::describeFiles() const {
  std::vector<std::string> files = filesOfThisProcess();
  if (isExternal()) {
    std::vector<std::string> ofTool = filesOfTool(settings.tool);
    if (ofTool.empty())
      return std::nullopt;
    llvm::append_range(files, ofTool);
    llvm::append_range(files, settings.passPlugins);
    llvm::append_range(files, settings.dialectPlugins);
  }
  std::string text =
      llvm::formatv("{0} {1} {2}", mlirVersion, settings.limits.passSeconds,
                    settings.limits.megabytes);
  for (const std::string &file : files)
    if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(file, status))
      text += llvm::formatv(
          " {0} {1}", status.getSize(),
          status.getLastModificationTime().time_since_epoch().count());
  return text;
}
