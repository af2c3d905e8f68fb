// Our readers of what users and disks give us, each with the laws that it must
// keep on any bytes. A quick test and a libFuzzer program both drive them.

#ifndef ASSAY_TESTS_UNIT_READERS_READERS_H
#define ASSAY_TESTS_UNIT_READERS_READERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <random>
#include <string>
#include <vector>

namespace assay::readers {

struct Reading {
  bool isAccepted = false;
  /// The law that the reader broke, if any.
  std::string breach;
};

struct Reader {
  const char *name;
  Reading (*read)(llvm::StringRef bytes);
  /// Inputs that it accepts.
  std::vector<std::string> samples;
};

llvm::ArrayRef<Reader> allReaders();

/// `bytes` with one part cut, repeated, replaced by an extreme number or a
/// stray byte, or taken from one of the reader's samples.
std::string damage(std::string bytes, const Reader &reader,
                   std::mt19937 &random);

} // namespace assay::readers

#endif // ASSAY_TESTS_UNIT_READERS_READERS_H
