#include "isolation/Death.h"

#include "isolation/Wire.h"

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

std::string assay::Death::key() const {
  constexpr size_t framesCompared = 16;
  // A limit strikes at an arbitrary instruction.
  bool hitLimit = cause == Cause::Timeout || cause == Cause::Memory;
  return toWire(
      description, phase, pass,
      llvm::ArrayRef(frames).take_front(hitLimit ? 0 : framesCompared).vec());
}

std::string assay::Death::summary() const {
  std::string words = lastWords(log);
  return words.empty() ? description : description + ": " + words;
}

std::string assay::Death::message() const {
  return "while " + phaseActivity(phase).str() + ": " + summary();
}
