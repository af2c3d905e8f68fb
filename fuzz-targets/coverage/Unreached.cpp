#include "fuzz-targets/coverage/Unreached.h"

#include "passes/runners/Patterns.h"

#include "llvm/Support/Regex.h"

#include <chrono>

using namespace assay;

void PatternCoverage::watch(Runner &runner, const Case &testCase) {
  auto flagOf = [&](llvm::StringRef pass, llvm::StringRef pattern) {
    return &isApplied[isApplied.numberOf((pass + " " + pattern).str())];
  };
  auto hasApplied = [&](llvm::StringRef pass, llvm::StringRef pattern) {
    return flagOf(pass, pattern)->load();
  };
  for (const auto &[pass, use] : watchPatterns(runner, testCase, hasApplied))
    for (const std::string &pattern : use.applied)
      *flagOf(pass, pattern) = true;
}

void PatternCoverage::addTo(UnreachedByPass &byPass) const {
  for (unsigned number = 0; number < maxPatterns; ++number) {
    auto [pass, pattern] = isApplied.nameOf(number).split(' ');
    if (pass.empty())
      continue;
    Unreached &unreached = byPass[pass.str()];
    ++unreached.allPatterns;
    if (!isApplied[number])
      unreached.patterns.emplace_back(pattern);
  }
  for (auto &[pass, unreached] : byPass)
    llvm::sort(unreached.patterns);
}

/// What runs before or after the passes counts for none.
static bool setsUpPasses(llvm::StringRef function) {
  static const llvm::Regex pattern(
      "(^|::)(~.*|register.*|create.*Pass|initialize|getDependentDialects|"
      "mlir.*Plugin.*)$|^mlir::create[^:]*$");
  return pattern.match(function);
}

/// The linker keeps the functions of a file together, so the search goes
/// outwards until another file begins. A small library counts as one file.
const FunctionCoverage::File &FunctionCoverage::fileOf(CodeAddress function) {
  if (auto known = files.lower_bound(function);
      known != files.end() && known->second.first <= function)
    return known->second;
  const CodeLibrary &library = roles.code.libraryOf(function);
  CodeAddress base = function >> 32 << 32;
  llvm::StringRef name = roles.names.fileAt(function);
  auto isElsewhere = [&](uint32_t start) {
    llvm::StringRef other =
        library.isLarge() ? roles.names.fileAt(base | start) : name;
    return (library.isLarge() && name.empty()) ||
           (!other.empty() && other != name);
  };
  auto own = llvm::lower_bound(library.functions, function - base);
  auto begin = std::find_if(std::make_reverse_iterator(own),
                            library.functions.rend(), isElsewhere)
                   .base(),
       end = std::find_if(own + 1, library.functions.end(), isElsewhere);
  File &file = files[base | end[-1]] = {base | *begin};
  for (uint32_t start : llvm::make_range(begin, end))
    if (roles.decides(base | start))
      if (const CodeName &each = roles.names.at(base | start);
          !setsUpPasses(each.function))
        file.functions.push_back(
            {base | start, each.function, each.role == CodeName::Folder});
  return file;
}

UnreachedByPass FunctionCoverage::unreached(double seconds) {
  auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  UnreachedByPass byPass;
  for (const auto &[pass, blocks] : coverage.blocksByPass()) {
    bool folds = llvm::any_of(blocks, [&](CodeAddress block) {
      return roles.of(block) == CodeName::Driver;
    });
    // Whether it has run more of a file than its folders.
    std::map<const File *, bool> own;
    for (CodeAddress block : blocks) {
      if (CodeName::Role role = roles.of(block);
          role == CodeName::PassLogic || (folds && role == CodeName::Folder))
        own[&fileOf(roles.code.functionAt(block).first)] |=
            role == CodeName::PassLogic;
      if (std::chrono::steady_clock::now() > deadline)
        return byPass;
    }
    std::map<llvm::StringRef, bool> isReached;
    for (auto [file, runsLogic] : own)
      for (const Function &function : file->functions)
        if (std::optional<bool> reached =
                coverage.hasReachedFunction(function.start);
            reached && (function.isFolder ? folds : runsLogic))
          isReached[function.name] |= *reached;
    Unreached &left = byPass[pass];
    left.allFunctions = isReached.size();
    for (const auto &[function, reached] : isReached)
      if (!reached)
        left.functions.emplace_back(function);
  }
  return byPass;
}
