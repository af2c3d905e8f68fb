#include "generators/mutation/SeedFiles.h"

#include "passes/catalogue/Catalogue.h"
#include "passes/input/CaseText.h"
#include "passes/input/Chunks.h"
#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using llvm::StringRef;

std::string Seed::place() const {
  return program.file + ":" + std::to_string(program.line);
}

void assay::noteSkipped(SkippedSeeds &skipped, StringRef reason,
                        StringRef example) {
  if (Skipped &entry = skipped[reason.str()]; entry.count++ == 0)
    entry.example = example;
}

/// A context has one body for each name of a struct, and many seeds share one.
static void makeStructNamesUnique(Source &program) {
  constexpr llvm::StringLiteral opening = "struct<\"";
  if (!program.isBytecode() && StringRef(program.text).contains(opening))
    program.text = llvm::join(
        llvm::split(program.text, opening),
        llvm::formatv("{0}s{1:x-8}.", opening,
                      static_cast<uint32_t>(llvm::xxh3_64bits(program.text)))
            .str());
}

/// The chunks of `file`, each with the pipelines that the file names for it.
static llvm::Expected<std::vector<Seed>>
seedsOfFile(const Source &file, bool followsRunLines,
            const std::string &onlyPass) {
  std::vector<CaseText> cases;
  if (followsRunLines)
    if (llvm::Error error =
            casesOfFile(file, {.onlyPass = onlyPass}).moveInto(cases)) {
      if (namesPasses(file, {}))
        return error;
      llvm::consumeError(std::move(error));
    }
  std::vector<Seed> seeds;
  std::map<std::tuple<unsigned, size_t, std::string>, size_t> numbers;
  auto seedOf = [&](const Source &chunk,
                    const std::string &preparation) -> Seed & {
    auto [entry, isNew] = numbers.try_emplace(
        {chunk.line, chunk.text.size(), preparation}, seeds.size());
    return isNew ? seeds.emplace_back(chunk, preparation)
                 : seeds[entry->second];
  };
  for (const CaseText &text : cases) {
    Seed &seed = seedOf(text.program, text.preparation);
    seed.allowReassociation = text.allowReassociation;
    if (!passNames(text.pipeline).empty() && !readsOtherFiles(text.pipeline))
      seed.pipelines.push_back(text.pipeline);
  }
  // The chunks that expect an error are among these, and are counted later.
  for (const Source &chunk : splitChunks(file))
    if (onlyPass.empty() && (cases.empty() || expectsError(chunk)))
      seedOf(chunk, "");
  return seeds;
}

static llvm::Expected<std::vector<Seed>>
seedsOfPath(const std::string &path, bool followsRunLines,
            const std::string &onlyPass) {
  llvm::Expected<Source> file = readSource(path);
  if (!file)
    return file.takeError();
  return seedsOfFile(*file, followsRunLines, onlyPass);
}

llvm::Expected<SeedFiles> SeedFiles::read(llvm::ArrayRef<std::string> paths,
                                          bool followsRunLines,
                                          const std::string &onlyPass) {
  SeedFiles result;
  uint64_t total = 0;
  for (const std::string &path : paths) {
    if (uint64_t size = 0; !llvm::sys::fs::file_size(path, size) &&
                           size > maxFileMegabytes << 20) {
      noteSkipped(result.skipped, "too large", path);
      continue;
    }
    llvm::Expected<std::vector<Seed>> seeds =
        seedsOfPath(path, followsRunLines, onlyPass);
    if (!seeds) {
      noteSkipped(result.skipped, "cannot be read",
                  llvm::toString(seeds.takeError()));
      continue;
    }
    if (seeds->empty() && !onlyPass.empty())
      noteSkipped(result.skipped, "does not run that pass", path);
    for (Seed &seed : *seeds) {
      StringRef text = seed.program.text;
      if (text.size() > maxSeedMegabytes << 20) {
        noteSkipped(result.skipped, "too large", seed.place());
      } else if (text.contains("expected-error")) {
        noteSkipped(result.skipped, "expects an error", seed.place());
      } else {
        total += text.size();
        makeStructNamesUnique(seed.program);
        result.seeds.push_back(std::move(seed));
      }
    }
    if (result.seeds.size() > maxSeeds || total > maxTotalMegabytes << 20)
      return llvm::createStringError(llvm::formatv(
          "--seeds: with {0}, the seeds are beyond the limit of {1} chunks or "
          "{2} MB",
          path, maxSeeds, maxTotalMegabytes));
  }
  return result;
}
