#include "reports/store/Results.h"

#include "reports/store/Files.h"
#include "reports/store/Store.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;
namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

static void addFindingAt(StringRef folder, Results &results) {
  if (fs::is_regular_file(folder))
    return;
  Expected<Finding> finding = readFinding(folder);
  if (!finding) {
    results.damaged.push_back(llvm::toString(finding.takeError()));
    return;
  }
  auto [entry, isNew] = results.findings.try_emplace(finding->id(), *finding);
  Finding &kept = entry->second;
  auto rank = [](const Finding &each) {
    return std::tuple(!each.judgement.needs.empty(), each.ops,
                      StringRef(each.input), StringRef(each.origin));
  };
  if (rank(*finding) < rank(kept))
    std::swap(kept, *finding);
  kept.uniteHits(*finding);
}

static void addRunAt(StringRef path, Results &results) {
  if (!path.ends_with(".json"))
    return;
  Expected<RunRecord> run = readRun(path);
  if (!run) {
    results.damaged.push_back(llvm::toString(run.takeError()));
    return;
  }
  RunRecord &kept = results.runs.try_emplace(run->id, *run).first->second;
  if (run->supersedes(kept))
    kept = *run;
}

static Error addEntriesOf(StringRef folder, void (*add)(StringRef, Results &),
                          Results &results) {
  if (!fs::exists(folder))
    return Error::success();
  Expected<std::vector<std::string>> paths = listFolder(folder);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths)
    add(path, results);
  return Error::success();
}

Error Results::read(StringRef path) {
  path = path.size() > 1 ? path.rtrim('/') : path;
  if (Error error = listFolder(path).takeError())
    return error;
  if (isFindingFolder(path)) {
    addFindingAt(path, *this);
    return Error::success();
  }
  std::string findingsFolder = joinPath(path, "findings");
  if (!fs::is_directory(findingsFolder)) {
    if (llvm::sys::path::filename(path) != "findings")
      return llvm::createFileError(
          path,
          llvm::createStringError("neither a campaign's folder nor a finding"));
    return addEntriesOf(path, addFindingAt, *this);
  }
  if (Error error = addEntriesOf(findingsFolder, addFindingAt, *this))
    return error;
  return addEntriesOf(joinPath(path, "runs"), addRunAt, *this);
}

std::vector<const Finding *> Results::byCount() const {
  std::vector<const Finding *> sorted;
  sorted.reserve(findings.size());
  for (const auto &[id, finding] : findings)
    sorted.push_back(&finding);
  llvm::sort(sorted, [](const Finding *first, const Finding *second) {
    return std::tuple(!first->judgement.needs.empty(), second->count(),
                      StringRef(first->signature)) <
           std::tuple(!second->judgement.needs.empty(), first->count(),
                      StringRef(second->signature));
  });
  return sorted;
}

std::vector<const RunRecord *> Results::runsInOrder() const {
  std::vector<const RunRecord *> sorted;
  sorted.reserve(runs.size());
  for (const auto &[id, run] : runs)
    sorted.push_back(&run);
  llvm::sort(sorted, [](const RunRecord *first, const RunRecord *second) {
    return std::tie(first->started, first->id) <
           std::tie(second->started, second->id);
  });
  return sorted;
}
