#include "isolation/Symbolizer.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace assay;

namespace {
struct CodePlace {
  uintptr_t address;
  std::string file;
  uintptr_t offset = 0;
};
} // namespace

/// Unlike dladdr(), this does not search a library's symbols, which is slow.
static CodePlace placeOf(uintptr_t address) {
  CodePlace result{address};
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *data) {
        auto &place = *static_cast<CodePlace *>(data);
        uintptr_t offset = place.address - library->dlpi_addr;
        for (const auto &segment :
             llvm::ArrayRef(library->dlpi_phdr, library->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD ||
              offset - segment.p_vaddr >= segment.p_memsz)
            continue;
          place.file =
              *library->dlpi_name ? library->dlpi_name : "/proc/self/exe";
          place.offset = offset;
          return 1;
        }
        return 0;
      },
      &result);
  return result;
}

std::string assay::libraryOf(const void *address) {
  return placeOf(reinterpret_cast<uintptr_t>(address)).file;
}

Symbolizer::Symbolizer() = default;
Symbolizer::~Symbolizer() = default;

bool Symbolizer::shows(uintptr_t frame) {
  std::string file = placeOf(frame).file;
  llvm::StringRef library = llvm::sys::path::filename(file);
  return !library.empty() && !library.starts_with("libc.so") &&
         !library.starts_with("libstdc++") &&
         !library.starts_with("libgcc_s") && !library.starts_with("linux-vdso");
}

std::vector<std::string> Symbolizer::names(llvm::ArrayRef<uintptr_t> frames) {
  if (!symbolizer)
    symbolizer = std::make_unique<llvm::symbolize::LLVMSymbolizer>();
  std::vector<std::string> result;
  for (uintptr_t frame : frames) {
    CodePlace place = placeOf(frame);
    llvm::StringRef library = llvm::sys::path::filename(place.file);
    if (!shows(frame))
      continue;
    auto info = llvm::expectedToOptional(symbolizer->symbolizeCode(
        place.file,
        {place.offset, llvm::object::SectionedAddress::UndefSection}));
    if (info && info->FunctionName != llvm::DILineInfo::BadString)
      result.push_back(
          llvm::formatv("{0} + {1:x}", info->FunctionName,
                        place.offset - info->StartAddress.value_or(0)));
    else
      result.push_back(llvm::formatv("{0}+{1:x}", library, place.offset));
  }
  return result;
}
