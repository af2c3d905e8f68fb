#include "reports/store/Store.h"

#include "reports/formats/Markdown.h"
#include "reports/records/Json.h"
#include "reports/records/RunJson.h"
#include "reports/store/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <unistd.h>

using namespace assay;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
struct ProgramFile {
  llvm::StringLiteral name;
  std::string Finding::*text;
};
} // namespace

static constexpr ProgramFile programFiles[] = {
    {"input.mlir", &Finding::input},
    {"output.mlir", &Finding::output},
    {"original.mlir", &Finding::original}};
static constexpr llvm::StringLiteral recordFile = "finding.json";
static constexpr llvm::StringLiteral stagingFolder = ".mlir-assay-staging";

static Error errorAt(const llvm::Twine &path, std::error_code code) {
  return code ? llvm::createFileError(path, code) : Error::success();
}

static Error errorAt(const llvm::Twine &path, const llvm::Twine &message) {
  return llvm::createFileError(path, llvm::createStringError(message));
}

static Expected<json::Value> readJsonFile(StringRef path) {
  Expected<std::string> text = readWholeFile(path);
  if (!text)
    return text.takeError();
  Expected<json::Value> value = parseStoredJson(*text);
  if (!value)
    return llvm::createFileError(path, value.takeError());
  return value;
}

static Error writeJsonFile(StringRef path, json::Object object) {
  json::Value value(std::move(object));
  return replaceFile(path, llvm::formatv("{0:2}\n", value).str());
}

bool assay::isFindingFolder(StringRef path) {
  return fs::exists(joinPath(path, recordFile)) ||
         (fs::exists(joinPath(path, "input.mlir")) &&
          fs::exists(joinPath(path, "original.mlir")));
}

Expected<Finding> assay::readFinding(StringRef folder) {
  std::string recordPath = joinPath(folder, recordFile);
  Expected<json::Value> record = readJsonFile(recordPath);
  if (!record)
    return record.takeError();
  Expected<Finding> finding = findingFromJson(*record);
  if (!finding)
    return llvm::createFileError(recordPath, finding.takeError());

  const json::Object *sizes = record->getAsObject()->getObject("bytes");
  for (const ProgramFile &file : programFiles) {
    std::string path = joinPath(folder, file.name);
    Expected<std::string> text = readWholeFile(path);
    if (!text)
      return text.takeError();
    int64_t stored = sizes ? sizes->getInteger(file.name).value_or(0) : 0;
    if (static_cast<int64_t>(text->size()) < stored)
      return errorAt(path, "cut short: " + llvm::Twine(text->size()) + " of " +
                               llvm::Twine(stored) + " bytes");
    (*finding).*file.text = std::move(*text);
  }
  return finding;
}

/// The ID names a file, so it must not lead anywhere else.
static bool isPlainName(StringRef id) {
  return !id.empty() && llvm::all_of(id, [](char character) {
    return llvm::isAlnum(character) || character == '-';
  });
}

Expected<RunRecord> assay::readRun(StringRef path) {
  Expected<json::Value> record = readJsonFile(path);
  if (!record)
    return record.takeError();
  Expected<RunRecord> run = runFromJson(*record);
  if (!run)
    return llvm::createFileError(path, run.takeError());
  if (!isPlainName(run->id))
    return errorAt(path, "not the ID of a run: '" + run->id + "'");
  return run;
}

/// Fails if a later release has written the record at `path`. Unlike a damaged
/// one, it is of use to someone, and must be neither moved nor replaced.
static Error refuseNewerRecord(StringRef path) {
  std::optional<std::string> text =
      llvm::expectedToOptional(readWholeFile(path));
  if (!text || !isOfNewerFormat(*text))
    return Error::success();
  return errorAt(path, "written by a newer mlir-assay, and left as it is; give "
                       "another folder with -o");
}

static std::vector<std::string> entriesOf(StringRef root, StringRef name) {
  return llvm::expectedToOptional(listFolder(joinPath(root, name)))
      .value_or(std::vector<std::string>());
}

/// Removes what a killed writer has left, unless the folder is that of a later
/// release. The caller holds the lock.
static Error takeOver(StringRef root) {
  std::vector<std::string> findings = entriesOf(root, "findings");
  std::vector<std::string> records = entriesOf(root, "runs");
  for (const std::string &folder : findings)
    records.push_back(joinPath(folder, recordFile));
  for (const std::string &record : records)
    if (record.ends_with(".json"))
      if (Error error = refuseNewerRecord(record))
        return error;
  std::ignore = fs::remove_directories(joinPath(root, stagingFolder));
  removeTemporaryFiles(joinPath(root, "runs"));
  llvm::for_each(findings, removeTemporaryFiles);
  return Error::success();
}

Expected<FindingStore> FindingStore::open(StringRef folder) {
  for (StringRef name : {"findings", "runs"})
    if (Error error = makeFolder(joinPath(folder, name)))
      return error;
  FindingStore store(folder);
  if (Error error = store.locked([&] { return takeOver(folder); }))
    return error;
  return store;
}

std::string FindingStore::folderOf(StringRef id) const {
  return joinPath(joinPath(root, "findings"), id);
}

std::optional<Finding> FindingStore::find(StringRef id) const {
  if (!isPlainName(id))
    return std::nullopt;
  return llvm::expectedToOptional(readFinding(folderOf(id)));
}

Error FindingStore::locked(llvm::function_ref<Error()> write) {
  std::string path = joinPath(root, ".lock");
  int descriptor = -1;
  if (Error error = errorAt(
          path, fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways)))
    return error;
  llvm::scope_exit unlock([&] { ::close(descriptor); });
  std::error_code code;
  do
    code = fs::lockFile(descriptor);
  while (code == std::errc::interrupted);
  return code ? errorAt(path, code) : write();
}

/// Raises the counts in the record at `path`, and keeps all its other members,
/// known or not.
static Error raiseHits(StringRef path,
                       const std::map<std::string, uint64_t> &hits) {
  Expected<json::Value> record = readJsonFile(path);
  if (!record)
    return record.takeError();
  Expected<Finding> finding = findingFromJson(*record);
  if (!finding)
    return llvm::createFileError(path, finding.takeError());
  uint64_t before = finding->count();
  finding->uniteHits({.hits = hits});
  if (finding->count() == before)
    return Error::success();
  json::Object updated = findingToJson(*finding);
  json::Object &object = *record->getAsObject();
  for (StringRef key : {"hits", "count"})
    object[key] = std::move(updated[key]);
  return writeJsonFile(path, std::move(object));
}

/// An entry that is in the way moves to the folder `shelf`.
Error FindingStore::create(const Finding &finding, StringRef shelf) {
  // Under the lock, whatever is here was left by a process that was killed.
  std::string staging = joinPath(root, stagingFolder);
  auto clear = [&] { std::ignore = fs::remove_directories(staging); };
  clear();
  llvm::scope_exit clearAtExit(clear);
  if (Error error = makeFolder(staging))
    return error;

  json::Object sizes;
  for (const ProgramFile &file : programFiles) {
    const std::string &text = finding.*file.text;
    sizes[file.name] = text.size();
    if (Error error = replaceFile(joinPath(staging, file.name), text))
      return error;
  }
  if (Error error = replaceFile(joinPath(staging, "report.md"),
                                findingToMarkdown(finding)))
    return error;
  json::Object record = findingToJson(finding);
  record["bytes"] = std::move(sizes);
  if (Error error =
          writeJsonFile(joinPath(staging, recordFile), std::move(record)))
    return error;
  std::string folder = folderOf(finding.id());
  if (fs::exists(folder))
    if (Error error = setAside(finding.id(), shelf))
      return error;
  return errorAt(folder, fs::rename(staging, folder));
}

Error FindingStore::setAside(StringRef id, StringRef shelf) {
  std::string folder = joinPath(root, shelf);
  if (Error error = makeFolder(folder))
    return error;
  return errorAt(
      folderOf(id),
      fs::rename(folderOf(id), joinPath(folder, id + "-" + newRunId())));
}

Expected<bool> FindingStore::add(const Finding &finding) {
  std::string folder = folderOf(finding.id());
  bool isNew = false;
  if (Error error = locked([&]() -> Error {
        std::optional<Finding> stored = find(finding.id());
        isNew = !stored;
        if (isNew) {
          Error newer = refuseNewerRecord(joinPath(folder, recordFile));
          return newer ? std::move(newer) : create(finding, "damaged");
        }
        if (reportRank(finding.judgement) >= reportRank(stored->judgement))
          return raiseHits(joinPath(folder, recordFile), finding.hits);
        Finding united = finding;
        united.uniteHits(*stored);
        return create(united, "replaced");
      }))
    return error;
  return isNew;
}

Error FindingStore::count(StringRef id, StringRef run, uint64_t total) {
  return locked([&] {
    return raiseHits(joinPath(folderOf(id), recordFile), {{run.str(), total}});
  });
}

Error FindingStore::save(const RunRecord &run) {
  std::string path = joinPath(joinPath(root, "runs"), run.id + ".json");
  return locked([&]() -> Error {
    std::optional<RunRecord> stored = llvm::expectedToOptional(readRun(path));
    if (stored && !run.supersedes(*stored))
      return Error::success();
    if (!stored)
      if (Error error = refuseNewerRecord(path))
        return error;
    return writeJsonFile(path, runToJson(run));
  });
}
