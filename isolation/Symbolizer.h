// Names the code addresses of this process, and so of its forked workers.

#ifndef ASSAY_ISOLATION_SYMBOLIZER_H
#define ASSAY_ISOLATION_SYMBOLIZER_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace assay {

/// The file of the library or program that holds `address`, or "".
std::string libraryOf(const void *address);

class Symbolizer {
public:
  Symbolizer();
  ~Symbolizer();

  /// A demangled function and an offset for each frame, or
  /// "libMLIR.so.22.1+0x1234" where the library names none.
  std::vector<std::string> names(llvm::ArrayRef<uintptr_t> frames);
  /// It leaves out the C and C++ libraries' own frames.
  static bool shows(uintptr_t frame);

private:
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> symbolizer;
};

} // namespace assay

#endif // ASSAY_ISOLATION_SYMBOLIZER_H
