#include "reducer/causes/Dumps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace assay;
using llvm::StringRef;

static constexpr llvm::StringLiteral dumpMark = "// -----// IR Dump ";

/// Reads the name and header of a file such as
/// "builtin_module_m/func_func_f/1_2_sroa.mlir". Its `counters` say how many
/// dumps there were before it of each enclosing op, then of its own.
static std::optional<Dump> readDumpHeader(StringRef path,
                                          std::vector<unsigned> &counters) {
  StringRef name = llvm::sys::path::filename(path);
  if (!name.consume_back(".mlir"))
    return std::nullopt;
  for (unsigned counter = 0;
       llvm::to_integer(name.split('_').first, counter, 10);
       name = name.split('_').second)
    counters.push_back(counter);
  if (counters.empty())
    return std::nullopt;
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer || !(*buffer)->getBuffer().starts_with(dumpMark))
    return std::nullopt;
  return Dump{{"", path.str()},
              name.str(),
              (*buffer)->getBuffer().split('\n').first.str(),
              counters.size() == 1};
}

std::vector<DumpSeries> assay::takeDumpTrees(std::vector<std::string> &files) {
  std::map<std::string, std::multimap<std::vector<unsigned>, Dump>> trees;
  llvm::erase_if(files, [&](const std::string &file) {
    std::vector<unsigned> counters;
    std::optional<Dump> dump = readDumpHeader(file, counters);
    if (!dump)
      return false;
    // Each op that has a counter has a folder.
    StringRef root = file;
    for (size_t level = 0; level < counters.size(); ++level)
      root = llvm::sys::path::parent_path(root);
    trees[root.empty() ? "." : root.str()].emplace(counters, std::move(*dump));
    return true;
  });
  std::vector<DumpSeries> all;
  for (auto &[root, dumps] : trees)
    llvm::append_range(all.emplace_back(root).dumps,
                       llvm::make_second_range(dumps));
  return all;
}

/// The IR at the start of `text`. An empty line ends it, unless its resources
/// follow.
static StringRef leadingIR(StringRef text) {
  size_t end = std::min(text.find("\n\n"), text.size());
  if (text.drop_front(end).ltrim('\n').starts_with("{-#"))
    end = std::min(text.find("#-}", end), text.size()) + strlen("#-}");
  return text.take_front(end);
}

/// The name of the module that `ir` is, which may be ""; nothing for another
/// op.
static std::optional<StringRef> nameOfModule(StringRef ir) {
  for (StringRef line : llvm::split(ir, '\n')) {
    if (line.starts_with("//") || line.starts_with('#') ||
        line.starts_with('!'))
      continue;
    if (line.consume_front("module "))
      return line.consume_front("@") ? line.split(' ').first : "";
    if (line.starts_with("\"builtin.module\""))
      return line.split("sym_name = \"").second.split('"').first;
    break;
  }
  return std::nullopt;
}

DumpSeries assay::dumpsOfLog(const Source &log) {
  DumpSeries series{log.file};
  StringRef text = log.text;
  std::optional<StringRef> topName;
  unsigned line = log.line;
  size_t counted = 0;
  for (size_t at = text.find(dumpMark), next = 0; at != StringRef::npos;
       at = next) {
    next = text.find(dumpMark, at + 1);
    if (at > 0 && text[at - 1] != '\n')
      continue;
    line += text.slice(std::exchange(counted, at), at).count('\n');
    StringRef ir = leadingIR(text.slice(at, next));
    StringRef header = ir.split('\n').first;
    std::optional<StringRef> name = nameOfModule(ir);
    if (!topName)
      topName = name;
    // "IR Dump After Canonicalizer (canonicalize) ('func.func' operation: @f)"
    StringRef pass =
        header.split(" ('").first.rsplit(" (").second.split(')').first;
    series.dumps.push_back({{ir.str() + "\n", log.file, line},
                            pass.str(),
                            header.str(),
                            name && name == topName});
  }
  return series;
}
