#include "fuzz-targets/coverage/Libraries.h"

#include "fuzz-targets/coverage/BitTable.h"
#include "fuzz-targets/coverage/BlockSweep.h"
#include "isolation/Symbolizer.h"

#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace assay;

namespace {
struct LoadedFile {
  std::string path;
  uintptr_t base;
};
} // namespace

static std::vector<LoadedFile> loadedFiles() {
  std::vector<LoadedFile> files;
  dl_iterate_phdr(
      [](dl_phdr_info *file, size_t, void *list) {
        if (*file->dlpi_name)
          static_cast<std::vector<LoadedFile> *>(list)->push_back(
              {file->dlpi_name, file->dlpi_addr});
        return 0;
      },
      &files);
  return files;
}

static bool isUnderTest(const std::string &path) {
  if (path == libraryOf(reinterpret_cast<const void *>(&isUnderTest)))
    return false;
  llvm::StringRef name = llvm::sys::path::filename(path);
  if (name.starts_with("libMLIR"))
    return !name.starts_with("libMLIRExecutionEngine");
  void *handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (!handle)
    return false;
  bool isPlugin = dlsym(handle, "mlirGetPassPluginInfo") ||
                  dlsym(handle, "mlirGetDialectPluginInfo");
  dlclose(handle);
  return isPlugin;
}

static Library examineLibrary(const LoadedFile &file) {
  Library library{file.path};
  auto object = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(file.path));
  if (!object)
    return library;
  for (const llvm::object::SectionRef &section :
       object->getBinary()->sections()) {
    auto name = llvm::expectedToOptional(section.getName());
    llvm::MutableArrayRef<uint8_t> bytes(
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives numbers
        reinterpret_cast<uint8_t *>(file.base + section.getAddress()),
        section.getSize());
    if (name == ".text")
      library.text = bytes;
    else if (name == "__sancov_cntrs")
      library.counters = bytes;
  }
  if (library.counters.empty())
    library.blocks = findBlocks(library.text);
  return library;
}

std::vector<Library> assay::findLibrariesUnderTest() {
  std::vector<Library> libraries;
  size_t numbered = 0;
  for (const LoadedFile &file : loadedFiles()) {
    if (!isUnderTest(file.path))
      continue;
    Library library = examineLibrary(file);
    library.firstBlock = numbered;
    numbered += llvm::alignTo(library.numBlocks(), BitTable::wordBits);
    if (library.numBlocks() > 0)
      libraries.push_back(std::move(library));
  }
  return libraries;
}
