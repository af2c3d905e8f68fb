// Reads the folders of campaigns and of findings as Results.

#include "reports/store/Files.h"
#include "reports/store/Store.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;
namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

template <typename Record>
static void addOrSkip(Expected<Record> record, Results &results) {
  if (record)
    results.add(std::move(*record));
  else
    results.damaged.push_back(llvm::toString(record.takeError()));
}

static void addFindingAt(StringRef folder, Results &results) {
  if (!fs::is_regular_file(folder))
    addOrSkip(readFinding(folder), results);
}

static void addRunAt(StringRef path, Results &results) {
  if (path.ends_with(".json"))
    addOrSkip(readRun(path), results);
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

Error assay::readResults(StringRef path, Results &results) {
  path = path.size() > 1 ? path.rtrim('/') : path;
  if (std::error_code code = fs::access(path + "/.", fs::AccessMode::Exist))
    return llvm::createFileError(path, code);
  if (isFindingFolder(path)) {
    addFindingAt(path, results);
    return Error::success();
  }
  std::string findingsFolder = joinPath(path, "findings");
  if (!fs::is_directory(findingsFolder)) {
    if (llvm::sys::path::filename(path) != "findings")
      return llvm::createFileError(
          path,
          llvm::createStringError("neither a campaign's folder nor a finding"));
    return addEntriesOf(path, addFindingAt, results);
  }
  if (Error error = addEntriesOf(findingsFolder, addFindingAt, results))
    return error;
  return addEntriesOf(joinPath(path, "runs"), addRunAt, results);
}
