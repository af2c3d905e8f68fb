#include "passes/code/Archives.h"

#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;
using namespace llvm::object;
using llvm::expectedToOptional;
using llvm::StringRef;

Archives::Archives(const CodeLibrary &library) {
  auto shared = expectedToOptional(ObjectFile::createObjectFile(library.path));
  auto *elf =
      shared ? llvm::dyn_cast<ELFObjectFileBase>(shared->getBinary()) : nullptr;
  if (!elf)
    return;
  llvm::DenseMap<StringRef, uint32_t> addresses;
  for (const ELFSymbolRef &symbol : elf->getDynamicSymbolIterators())
    if (symbol.getELFType() == llvm::ELF::STT_FUNC &&
        symbol.getBinding() == llvm::ELF::STB_GLOBAL && symbol.getSize())
      addresses[expectedToOptional(symbol.getName()).value_or("")] =
          expectedToOptional(symbol.getValue()).value_or(0);

  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(ASSAY_LLVM_LIBRARY_DIR, error),
       end;
       !error && entry != end; entry.increment(error)) {
    StringRef name = llvm::sys::path::filename(entry->path());
    if (!name.starts_with("libMLIR") || !name.ends_with(".a") ||
        name.starts_with("libMLIRTest"))
      continue;
    auto file = expectedToOptional(createBinary(entry->path()));
    auto *archive = file ? llvm::dyn_cast<Archive>(file->getBinary()) : nullptr;
    if (!archive)
      continue;
    for (const Archive::Symbol &symbol : archive->symbols())
      if (uint32_t address = addresses.lookup(symbol.getName()))
        exported.try_emplace(
            address,
            Member{
                symbol,
                llvm::sys::path::stem(archive->getFileName()).drop_front(3)});
    archives.push_back(std::move(*file));
  }
}

const std::vector<ArchivedFunction> &
Archives::functionsBeside(const Member &member) {
  auto child = expectedToOptional(member.symbol.getMember());
  auto buffer =
      child ? expectedToOptional(child->getMemoryBufferRef()) : std::nullopt;
  auto [entry, isNew] =
      objects.try_emplace(buffer ? buffer->getBufferStart() : nullptr);
  auto object =
      isNew && buffer
          ? expectedToOptional(ObjectFile::createELFObjectFile(*buffer))
          : std::nullopt;
  if (!object)
    return entry->second;
  std::string file = llvm::sys::path::stem(buffer->getBufferIdentifier()).str();
  for (ELFSymbolRef symbol : (*object)->symbols()) {
    auto section =
        symbol.getELFType() == llvm::ELF::STT_FUNC && symbol.getSize()
            ? expectedToOptional(symbol.getSection())
            : std::nullopt;
    if (!section)
      continue;
    StringRef code = expectedToOptional((*section)->getContents()).value_or("");
    entry->second.push_back(
        {expectedToOptional(symbol.getName()).value_or("").str(), file,
         member.archive.str(), symbol.getBinding() == llvm::ELF::STB_WEAK,
         llvm::arrayRefFromStringRef(
             code.substr(expectedToOptional(symbol.getValue()).value_or(0),
                         symbol.getSize()))});
  }
  return entry->second;
}

/// The linker has filled in addresses where the object file has zeros, and has
/// relaxed a few instructions.
static size_t countDifferences(llvm::ArrayRef<uint8_t> unlinked,
                               llvm::ArrayRef<uint8_t> linked) {
  return llvm::count_if(llvm::zip(unlinked, linked), [](auto pair) {
    return std::get<0>(pair) != 0 && std::get<0>(pair) != std::get<1>(pair);
  });
}

const ArchivedFunction *Archives::find(uint32_t start,
                                       llvm::ArrayRef<uint8_t> bytes) {
  constexpr size_t maxPadding = 32;
  auto after = exported.upper_bound(start);
  const ArchivedFunction *best = nullptr;
  size_t fewest = bytes.size() / 16 + 1;
  for (auto neighbour :
       {after == exported.begin() ? exported.end() : std::prev(after), after}) {
    if (neighbour == exported.end())
      continue;
    for (const ArchivedFunction &function :
         functionsBeside(neighbour->second)) {
      if (bytes.size() - function.bytes.size() >= maxPadding)
        continue;
      size_t differences = countDifferences(function.bytes, bytes);
      // Small functions have twins, of which the library names the right one.
      if (neighbour->first == start &&
          function.mangledName == neighbour->second.symbol.getName())
        return &function;
      if (differences < fewest)
        std::tie(best, fewest) = std::pair(&function, differences);
    }
  }
  return best;
}
