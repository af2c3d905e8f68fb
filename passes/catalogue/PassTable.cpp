#include "passes/catalogue/PassTable.h"

#include "registry/Registry.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

llvm::SmallVector<llvm::StringRef> assay::wordsOf(llvm::StringRef field) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(field, words);
  return words;
}

static llvm::GlobPattern patternOf(llvm::StringRef word) {
  return llvm::cantFail(llvm::GlobPattern::create(word));
}

std::string Liberties::approximatedOps() const {
  std::string words;
  for (auto [bit, pattern] :
       llvm::enumerate(registered<PassTable>().approximable()))
    if (approximated >> bit & 1)
      words.append(words.empty() ? "" : " ").append(pattern);
  return words;
}

bool PassUse::hasOption(llvm::StringRef starts) const {
  for (llvm::StringRef start : wordsOf(starts)) {
    bool isOn = start.consume_front("!");
    for (llvm::StringRef option : wordsOf(options))
      if (option.starts_with(start))
        isOn =
            start.contains('=') ||
            !(option.ends_with_insensitive("=false") || option.ends_with("=0"));
    if (isOn)
      return true;
  }
  return false;
}

unsigned PassUse::numberOption(llvm::StringRef option,
                               unsigned otherwise) const {
  llvm::StringRef value = options.split(option).second.ltrim("\" =");
  unsigned number = 0;
  return value.consumeInteger(0, number) ? otherwise : number;
}

void PassTable::add(llvm::ArrayRef<PassRow> rows) {
  for (const PassRow &row : rows)
    addRow(row);
}

void PassTable::addRow(PassRow row) {
  if (PassRow *earlier = byName.lookup(row.names)) {
    for (const Feed &feed : row.feeds())
      *earlier =
          earlier->on(feed.target, feed.programs, feed.weight, feed.after);
    if (!row.options.empty())
      earlier->options = row.options;
    return;
  }
  Liberties inexact;
  for (llvm::StringRef op : wordsOf(row.approximated)) {
    approximableOps.insert(op);
    size_t bit = llvm::find(approximableOps, op) - approximableOps.begin();
    assert(bit < 64 && "too many patterns for Liberties::approximated");
    inexact.approximated |= uint64_t(1) << bit;
  }
  PassRow &added =
      allRows.emplace_back(inexact.approximated ? row.grant(inexact) : row);
  for (llvm::StringRef name : wordsOf(row.names))
    if (name.contains('*'))
      byPattern.emplace_back(patternOf(name), &added);
    else
      byName[name] = &added;
}

void PassTable::proxy(llvm::StringRef names, llvm::StringRef passes) {
  for (llvm::StringRef name : wordsOf(names))
    proxies.emplace_back(patternOf(name), passes);
}

const PassRow *PassTable::findByPattern(llvm::StringRef name) const {
  for (const auto &[pattern, row] : byPattern)
    if (pattern.match(name))
      return row;
  return nullptr;
}

llvm::SmallVector<llvm::StringRef>
PassTable::passesBehind(llvm::StringRef name) const {
  llvm::SmallVector<llvm::StringRef> passes = {name};
  for (const auto &[pattern, behind] : proxies)
    if (pattern.match(name))
      llvm::append_range(passes, wordsOf(behind));
  return passes;
}
