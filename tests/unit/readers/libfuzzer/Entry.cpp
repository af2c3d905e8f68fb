// Fuzzes the readers for as long as one likes. The first byte of an input
// chooses the reader.

#include "tests/unit/readers/Readers.h"

#include <cstdio>
#include <cstdlib>

using namespace assay::readers;

static const Reader &readerOf(uint8_t byte) {
  return allReaders()[byte % allReaders().size()];
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// Now and then it starts afresh from a sample, so it needs no corpus.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  std::mt19937 random(seed);
  bool startsAfresh = size < 2 || random() % 50 == 0;
  if (!startsAfresh && random() % 2 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  if (startsAfresh)
    data[0] = random();
  const Reader &reader = readerOf(data[0]);
  std::string bytes = startsAfresh
                          ? reader.samples[random() % reader.samples.size()]
                          : damage({data + 1, data + size}, reader, random);
  return 1 + bytes.copy(reinterpret_cast<char *>(data) + 1, maxSize - 1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0)
    return 0;
  const Reader &reader = readerOf(data[0]);
  Reading reading =
      reader.read({reinterpret_cast<const char *>(data) + 1, size - 1});
  if (!reading.breach.empty()) {
    std::fprintf(stderr, "%s: %s\n", reader.name, reading.breach.c_str());
    std::abort();
  }
  return 0;
}
