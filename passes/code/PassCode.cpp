#include "passes/code/PassCode.h"

#include "isolation/Symbolizer.h"
#include "passes/code/BlockSweep.h"
#include "passes/runners/Toolchain.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>

using namespace assay;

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

/// Reads `.eh_frame_hdr`, in the encodings that every linker writes.
static std::vector<uint32_t> functionsIn(const uint8_t *base, uint32_t header) {
  using llvm::support::endian::read32le;
  constexpr uint32_t usualEncodings = 0x3b031b01;
  const uint8_t *table = base + header;
  if (read32le(table) != usualEncodings)
    return {};
  std::vector<uint32_t> starts(read32le(table + 8));
  for (auto [index, start] : llvm::enumerate(starts))
    start = header + read32le(table + 12 + 8 * index);
  return starts;
}

static CodeLibrary codeOf(const dl_phdr_info &file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives numbers
  auto *base = reinterpret_cast<uint8_t *>(file.dlpi_addr);
  CodeLibrary library{file.dlpi_name, base};
  for (const auto &segment : llvm::ArrayRef(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type == PT_LOAD && !library.start)
      library.start = base + llvm::alignDown(segment.p_vaddr, getpagesize());
    if (segment.p_type == PT_GNU_EH_FRAME)
      library.functions = functionsIn(library.base, segment.p_vaddr);
    if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
      library.pages = {library.base +
                           llvm::alignDown(segment.p_vaddr, getpagesize()),
                       library.base + segment.p_vaddr + segment.p_memsz};
  }
  llvm::erase_if(library.functions, [&](uint32_t start) {
    return library.base + start < library.pages.begin() ||
           library.base + start >= library.pages.end();
  });
  return library;
}

const PassCode &PassCode::get() {
  static const PassCode code = [] {
    std::vector<dl_phdr_info> files;
    dl_iterate_phdr(
        [](dl_phdr_info *file, size_t, void *list) {
          static_cast<std::vector<dl_phdr_info> *>(list)->push_back(*file);
          return 0;
        },
        &files);
    PassCode found;
    for (const dl_phdr_info &file : files)
      if (*file.dlpi_name && isUnderTest(file.dlpi_name))
        found.libraries.push_back(codeOf(file));
    return found;
  }();
  return code;
}

/// Lays the file out as the loader has, which shows that it is well formed.
static std::optional<CodeLibrary> mapLibrary(const std::string &path) {
  int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  llvm::scope_exit closeFile([&] { close(file); });
  ElfW(Ehdr) header = {};
  if (pread(file, &header, sizeof(header), 0) != sizeof(header))
    return std::nullopt;
  std::vector<ElfW(Phdr)> segments(header.e_phnum);
  if (pread(file, segments.data(), std::span(segments).size_bytes(),
            header.e_phoff) <= 0)
    return std::nullopt;
  size_t size = 0;
  for (const auto &segment : segments)
    size = std::max<size_t>(size, segment.p_vaddr + segment.p_memsz);
  auto *base = static_cast<uint8_t *>(
      mmap(nullptr, size, PROT_READ,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (base == MAP_FAILED || size > UINT32_MAX)
    return std::nullopt;
  for (const auto &segment : segments)
    if (size_t lead = segment.p_vaddr % getpagesize();
        segment.p_type == PT_LOAD && !(segment.p_flags & PF_W) &&
        segment.p_filesz > 0 &&
        mmap(base + segment.p_vaddr - lead, segment.p_filesz + lead, PROT_READ,
             MAP_PRIVATE | MAP_FIXED, file,
             segment.p_offset - lead) == MAP_FAILED)
      return std::nullopt;
  return codeOf({reinterpret_cast<uintptr_t>(base), path.c_str(),
                 segments.data(), header.e_phnum});
}

const PassCode &PassCode::of(const Toolchain &toolchain) {
  if (!toolchain.isExternal())
    return get();
  static const PassCode code = [&] {
    PassCode found{.first = firstOfTool};
    for (const std::string &path : toolchain.codeFiles())
      if (std::optional<CodeLibrary> library = mapLibrary(path))
        found.libraries.push_back(std::move(*library));
    return found;
  }();
  return code;
}

std::optional<CodeAddress> PassCode::addressOf(uintptr_t pointer) const {
  for (size_t number = 0; number < libraries.size(); ++number) {
    const CodeLibrary &library = libraries[number];
    if (pointer - reinterpret_cast<uintptr_t>(library.pages.data()) <
        library.pages.size())
      return (first + number) << 32 |
             (pointer - reinterpret_cast<uintptr_t>(library.base));
  }
  return std::nullopt;
}

std::pair<CodeAddress, llvm::ArrayRef<uint8_t>>
PassCode::functionAt(CodeAddress address) const {
  const CodeLibrary &library = libraryOf(address);
  auto next =
      llvm::upper_bound(library.functions, static_cast<uint32_t>(address));
  if (next == library.functions.begin())
    return {address, {}};
  return {address >> 32 << 32 | next[-1],
          {library.base + next[-1], next == library.functions.end()
                                        ? library.pages.end()
                                        : library.base + *next}};
}

std::vector<CodeAddress> PassCode::functions() const {
  std::vector<CodeAddress> all;
  for (auto [number, library] : llvm::enumerate(libraries))
    for (uint32_t start : library.functions)
      all.push_back((first + number) << 32 | start);
  return all;
}

std::vector<CodeAddress>
PassCode::blocksOf(llvm::ArrayRef<CodeAddress> functions) const {

  std::vector<CodeAddress> blocks;
  for (CodeAddress function : functions)
    for (uint32_t offset :
         findBlocks(functionAt(function).second, /*withEntries=*/true))
      blocks.push_back(function + offset);
  llvm::sort(blocks);
  return blocks;
}
