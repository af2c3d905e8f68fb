#include "fuzz-targets/coverage/Breakpoints.h"

#include "passes/code/BlockSweep.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <unistd.h>

using namespace assay;

/// The memory that one page table maps. Between addresses that agree modulo
/// this, the kernel moves whole tables, and the pages stay mapped.
static constexpr size_t pageTableBytes = 2 << 20;

static void *reserveAddresses(void *at, size_t size) {
  return mmap(at, size, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE |
                  (at ? MAP_FIXED : 0),
              -1, 0);
}

static void movePages(void *from, void *to, size_t size) {
  if (mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to) == MAP_FAILED)
    llvm::report_fatal_error("cannot move the code that has the breakpoints");
}

Breakpoints::Breakpoints(const Library &library)
    : library(library), disarmed(1, library.blocks.size()) {
  size_t page = getpagesize();
  size_t lead = reinterpret_cast<uintptr_t>(library.text.data()) % page;
  home = library.text.data() - lead;
  size = llvm::alignTo(lead + library.text.size(), page);
}

std::unique_ptr<Breakpoints> Breakpoints::create(const Library &library) {
  std::unique_ptr<Breakpoints> self(new Breakpoints(library));
  size_t stride = llvm::alignTo(self->size, pageTableBytes) + pageTableBytes;
  size_t total = 2 * stride + pageTableBytes;
  void *space = reserveAddresses(nullptr, total);
  if (space == MAP_FAILED)
    return nullptr;
  self->reserved = {static_cast<uint8_t *>(space), total};
  size_t shift = reinterpret_cast<uintptr_t>(self->home) -
                 reinterpret_cast<uintptr_t>(space);
  self->parked = self->reserved.data() + shift % pageTableBytes;
  self->vacant = self->parked + stride;
  if (mmap(self->parked, self->size, PROT_READ | PROT_WRITE | PROT_EXEC,
           MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    return nullptr;

  std::memcpy(self->parked, self->home, self->size);
  self->armAll();
  // The pages stay in the shared memory, and count where they are used.
  madvise(self->parked, self->size, MADV_DONTNEED);
  return self;
}

std::unique_ptr<Breakpoints> Breakpoints::createIn(uint8_t *copy,
                                                   const Library &library) {
  std::unique_ptr<Breakpoints> self(new Breakpoints(library));
  self->parked = copy - (library.text.data() - self->home);
  self->armAll();
  return self;
}

void Breakpoints::armAll() {
  originals.reserve(library.blocks.size());
  for (size_t block = 0; block < library.blocks.size(); ++block)
    originals.push_back(std::exchange(armedByte(block), breakpointByte));
}

Breakpoints::~Breakpoints() {
  expose(false);
  munmap(reserved.data(), reserved.size());
}

uint8_t &Breakpoints::armedByte(size_t block) {
  size_t lead = library.text.data() - home;
  return (isExposed ? home : parked)[lead + library.blocks[block]];
}

void Breakpoints::expose(bool wanted) {
  if (std::exchange(isExposed, wanted) == wanted)
    return;
  movePages(home, vacant, size);
  movePages(parked, home, size);
  // Or else an allocation could settle in the gap.
  reserveAddresses(parked, size);
  std::swap(parked, vacant);
}

void Breakpoints::armAllBut(const uint64_t *known) {
  constexpr size_t bits = BitTable::wordBits, stretch = 32;
  known += library.firstBlock / bits;
  uint64_t *now = disarmed.row(0);
  size_t words = llvm::divideCeil(originals.size(), bits);
  for (size_t first = 0; first < words; first += stretch) {
    size_t end = std::min(first + stretch, words);
    if (std::equal(now + first, now + end, known + first))
      continue;
    for (size_t word = first; word < end; ++word) {
      for (uint64_t rest = now[word] ^ known[word]; rest; rest &= rest - 1) {
        unsigned bit = llvm::countr_zero(rest);
        size_t block = word * bits + bit;
        armedByte(block) =
            known[word] >> bit & 1 ? originals[block] : breakpointByte;
      }
      now[word] = known[word];
    }
  }
}

std::optional<size_t> Breakpoints::disarm(uintptr_t address) {
  uintptr_t offset = address - reinterpret_cast<uintptr_t>(library.text.data());
  if (offset >= library.text.size())
    return std::nullopt;
  auto found = llvm::lower_bound(library.blocks, offset);
  if (found == library.blocks.end() || *found != offset)
    return std::nullopt;
  size_t block = found - library.blocks.begin();
  armedByte(block) = originals[block];
  disarmed.set(0, block);
  return library.firstBlock + block;
}
