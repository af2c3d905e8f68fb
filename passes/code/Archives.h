// Names the functions of a stripped libMLIR. The static archives beside it hold
// the same code with its local symbols and its files' names, and the linker has
// kept the functions of each file together.

#ifndef ASSAY_PASSES_CODE_ARCHIVES_H
#define ASSAY_PASSES_CODE_ARCHIVES_H

#include "passes/code/PassCode.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/Archive.h"

#include <map>

namespace assay {

struct ArchivedFunction {
  std::string mangledName;
  /// Such as "Mem2Reg.cpp", and "MLIRTransforms".
  std::string file, archive;
  /// It is defined in a header.
  bool isInline = false;
  llvm::ArrayRef<uint8_t> bytes;
};

class Archives {
public:
  /// Without a `library`, functions are found by name alone.
  explicit Archives(const CodeLibrary *library);

  /// The function that starts at `start` in the library's file, or null.
  const ArchivedFunction *find(uint32_t start, llvm::ArrayRef<uint8_t> bytes);

  /// The function of MLIR's that a tool has linked statically, or null.
  const ArchivedFunction *find(llvm::StringRef mangledName);

  bool empty() const { return exported.empty(); }

private:
  struct Member {
    llvm::object::Archive::Symbol symbol;
    llvm::StringRef archive;
  };
  /// Those of its object file, the shortest first.
  const std::vector<ArchivedFunction> &functionsBeside(const Member &member);

  size_t countEarlierTwins(const ArchivedFunction &function, uint32_t start,
                           size_t reach) const;

  const CodeLibrary *library;
  std::vector<llvm::object::OwningBinary<llvm::object::Binary>> archives;
  /// By its address, each function that the library exports.
  std::map<uint32_t, Member> exported;
  /// Filled at the first need.
  llvm::DenseMap<llvm::StringRef, Member> byName;
  /// By where the bytes of an object file begin.
  std::map<const char *, std::vector<ArchivedFunction>> objects;
};

} // namespace assay

#endif // ASSAY_PASSES_CODE_ARCHIVES_H
