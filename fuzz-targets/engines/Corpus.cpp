#include "fuzz-targets/engines/Corpus.h"

#include "fuzz-targets/coverage/Probe.h"
#include "fuzz-targets/engines/Installation.h"
#include "isolation/Interrupt.h"
#include "isolation/Worker.h"
#include "reports/records/Signature.h"
#include "reports/store/Files.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <fstream>
#include <set>

using namespace assay;
namespace fs = llvm::sys::fs;

using DatedInputs =
    std::map<std::pair<llvm::sys::TimePoint<>, std::string>, EngineInput>;

/// Another campaign may remove a file at any time, so that is no error.
static void readInput(const std::string &path, DatedInputs &found) {
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status))
    return;
  std::array<uint8_t, EngineInput::maxSize> bytes = {};
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char *>(bytes.data()), bytes.size());
  found[{status.getLastModificationTime(), path}] = EngineInput(bytes);
}

static std::error_code collectInputs(const std::string &folder,
                                     DatedInputs &found) {
  std::error_code error;
  if (fs::is_regular_file(folder)) {
    readInput(folder, found);
    return error;
  }
  for (fs::recursive_directory_iterator entry(folder, error, false), end;
       !error && entry != end; entry.increment(error))
    readInput(entry->path(), found);
  return error;
}

static std::vector<StoredInput> newestFirst(const DatedInputs &found) {
  std::vector<StoredInput> inputs;
  for (const auto &[key, input] : llvm::reverse(found))
    inputs.push_back({key.second, input});
  return inputs;
}

llvm::Expected<std::vector<StoredInput>>
assay::readInputs(const std::string &folder) {
  DatedInputs found;
  if (std::error_code error = collectInputs(folder, found))
    return llvm::createFileError(folder, error);
  return newestFirst(found);
}

// Any bytes are an input, so half a file does no harm, and no write waits for
// the disk.
llvm::Expected<bool> assay::writeInput(const std::string &folder,
                                       const EngineInput &input) {
  llvm::StringRef bytes(reinterpret_cast<const char *>(input.bytes().data()),
                        input.bytes().size());
  std::string path = joinPath(folder, shortHash(bytes));
  if (llvm::Error error = makeFolder(folder))
    return error;
  std::error_code error;
  llvm::raw_fd_ostream file(path, error, fs::CD_CreateNew);
  if (error == std::errc::file_exists)
    return false;
  if (error)
    return llvm::createFileError(path, error);
  file << bytes;
  file.close();
  error = file.error();
  file.clear_error();
  if (!error)
    return true;
  std::ignore = fs::remove(path);
  return llvm::createFileError(path, error);
}

Corpus::Corpus(const Decoder &decoder, llvm::StringRef campaignFolder,
               llvm::StringRef pipeline)
    : decoder(decoder), root(joinPath(campaignFolder, "corpus")),
      suffix(pipeline.empty() ? "" : "-" + shortHash(pipeline)) {}

std::vector<StoredInput> Corpus::readTargets(const std::string &parent,
                                             llvm::StringRef ending) const {
  std::set<std::string> targets;
  for (const Generator *generator : decoder.stream.generators())
    targets.insert(generator->target);
  DatedInputs found;
  // A target may have no folder yet.
  for (const std::string &target : targets)
    std::ignore = collectInputs(joinPath(parent, target + ending), found);
  std::erase_if(found, [&](const auto &entry) {
    return !decoder.namesGenerator(entry.second);
  });
  return newestFirst(found);
}

std::vector<StoredInput> Corpus::read() const {
  return readTargets(root, suffix);
}

std::vector<StoredInput> Corpus::readSeeds() const {
  return readTargets(installedSeeds(), "");
}

bool Corpus::add(const EngineInput &input) const {
  const Generator *generator = decoder.stream.generators()[decoder.pick(input)];
  return llvm::expectedToOptional(
             writeInput(joinPath(root, generator->target + suffix),
                        decoder.stamped(input)))
      .value_or(false);
}

size_t Corpus::minimize(Judge &judge, BlockCoverage &coverage) const {
  SharedMemory<Novelty> novelty;
  Probe probe(coverage, &*novelty);
  Worker worker(judge.toolchain().options().limits);
  auto runPasses = [&](const EngineInput &input) {
    enterPhase(Phase::Generate);
    Case testCase = decoder.generate(input, judge.context());
    probe.start(judge.runner());
    return judge.runner().run(testCase).front().status;
  };
  size_t kept = 0;
  // What a pass reaches depends on addresses, so a copy could seem new.
  llvm::StringSet<> seen;
  for (const StoredInput &stored : read()) {
    novelty->clear();
    if (!interrupted() && seen.insert(toWire(stored.input)).second)
      worker.call(runPasses, stored.input);
    kept += interrupted() || !novelty->empty() || fs::remove(stored.path);
  }
  return kept;
}
