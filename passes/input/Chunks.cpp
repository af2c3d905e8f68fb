#include "passes/input/Chunks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace assay;

std::vector<Source> assay::allChunks(const Source &source,
                                     llvm::StringRef marker) {
  if (source.isBytecode())
    return {source};
  std::vector<Source> chunks = {{"", source.file, source.line}};
  unsigned number = source.line;
  for (llvm::StringRef line : llvm::split(source.text, '\n')) {
    ++number;
    // As in mlir-opt, a longer rule of dashes is only a comment.
    if (llvm::StringRef rest = line.trim();
        rest.consume_front(marker) && !rest.starts_with('-'))
      chunks.push_back({"", source.file, number});
    else
      chunks.back().text.append(line).push_back('\n');
  }
  return chunks;
}

bool assay::hasCode(const Source &chunk) {
  return llvm::any_of(llvm::split(chunk.text, '\n'), [](llvm::StringRef line) {
    return !line.trim().empty() && !line.trim().starts_with("//");
  });
}

bool assay::expectsError(const Source &chunk) {
  return llvm::StringRef(chunk.text).contains("expected-error") &&
         llvm::Regex("expected-error(-re)? *(@[-+a-z0-9]+)? *[{][{]")
             .match(chunk.text);
}
