#include "isolation/Death.h"

#include "llvm/ADT/StringExtras.h"

std::string assay::lastWords(llvm::StringRef log) {
  for (llvm::StringRef line : llvm::split(log, '\n'))
    for (llvm::StringRef sign :
         {"Assertion `", "LLVM ERROR: ", "UNREACHABLE executed",
          "what(): ", "SUMMARY: ", "free(): ", "malloc(): ", "double free"})
      if (size_t at = line.find(sign); at != llvm::StringRef::npos)
        return line.substr(at).str();
  return "";
}
