#include "isolation/WatchedCode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace assay;

LoadedFiles::LoadedFiles(pid_t process) {
  auto maps = llvm::MemoryBuffer::getFileAsStream(
      "/proc/" + llvm::Twine(process) + "/maps");
  // "START-END ACCESS OFFSET DEVICE INODE PATH", ascending. A file that has
  // been replaced since has another name there.
  for (llvm::StringRef line :
       llvm::split(maps ? (*maps)->getBuffer() : "", '\n'))
    if (uintptr_t start = 0; !line.consumeInteger(16, start))
      try_emplace(line.substr(line.find('/')), start);
}

WatchedCode::WatchedCode(std::vector<Part> given, std::optional<Place> gate)
    : parts(std::move(given)), gate(gate),
      offsets{llvm::alignTo(sizeof(preload::CodeRecord), getpagesize())},
      file(memfd_create("mlir-assay-code", MFD_CLOEXEC)) {
  for (const Part &part : parts)
    offsets.push_back(offsets.back() +
                      llvm::alignTo(part.bytes.size(), getpagesize()));
  if (parts.size() > std::tuple_size_v<decltype(preload::CodeRecord::copies)> ||
      ftruncate(file, offsets.back()) != 0)
    return;
  // Written, and not copied, the pages count for no process's memory.
  for (auto [part, offset] : llvm::zip(parts, offsets))
    if (pwrite(file, part.bytes.data(), part.bytes.size(), offset) !=
        std::ssize(part.bytes))
      return;
  void *mapped = mmap(nullptr, offsets.back(), PROT_READ | PROT_WRITE,
                      MAP_SHARED, file, 0);
  if (mapped != MAP_FAILED)
    memory = static_cast<uint8_t *>(mapped);
}

WatchedCode::~WatchedCode() {
  if (memory)
    munmap(memory, offsets.back());
  close(file);
}

int WatchedCode::prepare(const LoadedFiles &files) {
  preload::CodeRecord &next = record();
  next.numCopies = next.count = next.gate = next.numFrames = 0;
  next.isInGate = false;
  for (auto [number, part] : llvm::enumerate(parts)) {
    auto loaded = files.find(part.path);
    if (loaded == files.end())
      continue;
    uintptr_t start = loaded->second + part.distance;
    next.copies[next.numCopies++] = {
        start, offsets[number + 1] - offsets[number], offsets[number]};
    if (gate && gate->part == number)
      next.gate = start + gate->offset;
  }
  return file;
}

std::optional<WatchedCode::Place>
WatchedCode::placeOf(uintptr_t address) const {
  for (const auto &copy : std::span(record().copies).first(record().numCopies))
    if (address - copy.start < copy.size)
      return Place{
          static_cast<size_t>(llvm::lower_bound(offsets, copy.offsetInFile) -
                              offsets.begin()),
          address - copy.start};
  return std::nullopt;
}
