#include "passes/code/Archives.h"

#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;
using namespace llvm::object;
using llvm::expectedToOptional;
using llvm::StringRef;

static llvm::DenseMap<StringRef, uint32_t> exportsOf(const ObjectFile &shared) {
  llvm::DenseMap<StringRef, uint32_t> addresses;
  if (const auto *elf = llvm::dyn_cast<ELFObjectFileBase>(&shared))
    for (const ELFSymbolRef &symbol : elf->getDynamicSymbolIterators())
      if (symbol.getELFType() == llvm::ELF::STT_FUNC &&
          symbol.getBinding() == llvm::ELF::STB_GLOBAL && symbol.getSize())
        addresses[expectedToOptional(symbol.getName()).value_or("")] =
            expectedToOptional(symbol.getValue()).value_or(0);

  return addresses;
}

static StringRef nameOf(const Archive &archive) {
  return llvm::sys::path::stem(archive.getFileName()).drop_front(3);
}

Archives::Archives(const CodeLibrary *library) : library(library) {
  auto shared =
      library ? expectedToOptional(ObjectFile::createObjectFile(library->path))
              : std::nullopt;
  llvm::DenseMap<StringRef, uint32_t> addresses;
  if (shared)
    addresses = exportsOf(*shared->getBinary());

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
        exported.try_emplace(address, Member{symbol, nameOf(*archive)});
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
  std::ranges::sort(entry->second, {}, [](const ArchivedFunction &function) {
    return std::pair(function.bytes.size(), function.bytes.data());
  });
  return entry->second;
}

/// The linker has filled in addresses where the object file has zeros, and has
/// relaxed a few instructions. The count ends beyond `enough`.
static size_t countDifferences(llvm::ArrayRef<uint8_t> unlinked,
                               llvm::ArrayRef<uint8_t> linked,
                               size_t enough = SIZE_MAX) {
  size_t count = 0;
  for (size_t at = 0; at < unlinked.size() && count <= enough; ++at)
    count += unlinked[at] != 0 && unlinked[at] != linked[at];
  return count;
}

static constexpr size_t maxPadding = 32;

/// Among the `reach` functions of the library before `start`.
size_t Archives::countEarlierTwins(const ArchivedFunction &function,
                                   uint32_t start, size_t reach) const {
  auto bytesAt = [&](uint32_t at) {
    return llvm::ArrayRef(library->base + at, function.bytes.size());
  };
  size_t differences = countDifferences(function.bytes, bytesAt(start)),
         count = 0;
  for (auto next = llvm::lower_bound(library->functions, start);
       next != library->functions.begin() && reach > 0; --next, --reach)
    count += *next - next[-1] - function.bytes.size() < maxPadding &&
             countDifferences(function.bytes, bytesAt(next[-1]), differences) <=
                 differences;
  return count;
}

const ArchivedFunction *Archives::find(uint32_t start,
                                       llvm::ArrayRef<uint8_t> bytes) {
  auto after = exported.upper_bound(start);
  llvm::SmallVector<const ArchivedFunction *> best;
  const std::vector<ArchivedFunction> *searched = nullptr;
  size_t fewest = bytes.size() / 16 + 1, reach = 0;
  for (auto neighbour :
       {after == exported.begin() ? exported.end() : std::prev(after), after}) {
    if (neighbour == exported.end())
      continue;
    const std::vector<ArchivedFunction> &functions =
        functionsBeside(neighbour->second);
    // Small functions have twins, of which the library names the right one.
    if (neighbour->first == start)
      if (auto own =
              std::ranges::find(functions, neighbour->second.symbol.getName(),
                                &ArchivedFunction::mangledName);
          own != functions.end())
        return &*own;
    if (std::exchange(searched, &functions) == &functions)
      continue;
    auto upTo = [&](size_t padding) {
      return llvm::partition_point(
          functions, [&](const ArchivedFunction &function) {
            return function.bytes.size() + padding <= bytes.size();
          });
    };
    // Of two that fit, the longer has matched more.
    for (const ArchivedFunction &function :
         llvm::reverse(llvm::make_range(upTo(maxPadding), upTo(0)))) {
      size_t differences = countDifferences(function.bytes, bytes, fewest);
      if (differences < fewest) {
        best = {&function};
        fewest = differences;
        reach = functions.size();
      } else if (differences == fewest && !best.empty() &&
                 best.front()->file == function.file &&
                 !best.front()->isInline && !function.isInline) {
        best.push_back(&function);
      }
    }
  }
  if (best.size() <= 1 || best.front()->isInline)
    return best.empty() ? nullptr : best.front();
  // Two patterns may differ only in the addresses of their ops. The linker has
  // kept their order.
  std::ranges::sort(best, {}, [](const ArchivedFunction *function) {
    return function->bytes.data();
  });
  return best[std::min(countEarlierTwins(*best.front(), start, reach),
                       best.size() - 1)];
}

const ArchivedFunction *Archives::find(StringRef mangledName) {
  if (byName.empty())
    for (const auto &file : archives) {
      const auto &archive = llvm::cast<Archive>(*file.getBinary());
      for (const Archive::Symbol &symbol : archive.symbols())
        byName.try_emplace(symbol.getName(), Member{symbol, nameOf(archive)});
    }
  auto member = byName.find(mangledName);
  if (member == byName.end())
    return nullptr;
  const std::vector<ArchivedFunction> &functions =
      functionsBeside(member->second);
  auto found =
      std::ranges::find(functions, mangledName, &ArchivedFunction::mangledName);
  return found == functions.end() ? nullptr : &*found;
}
