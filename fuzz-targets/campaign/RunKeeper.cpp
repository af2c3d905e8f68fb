#include "fuzz-targets/campaign/RunKeeper.h"

#include "isolation/Subprocess.h"
#include "reports/records/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <ctime>
#include <fstream>
#include <link.h>

using namespace assay;

static Sighting sightingOf(const Finding &finding) {
  return {finding.id(), finding.judgement, finding.stack, finding.signature};
}

static bool canGoOnFrom(const RunRecord &run, const Results &earlier,
                        const CampaignOptions &options) {
  if (!run.checkpoint || run.checkpoint->build != options.build ||
      run.checkpoint->nextCase > options.cases.value_or(INT64_MAX))
    return false;
  // A finding that was removed or damaged has to be found again.
  return llvm::all_of(run.checkpoint->hits,
                      [&](const auto &hit) {
                        return earlier.findings.contains(hit.first);
                      }) &&
         llvm::all_of(run.checkpoint->lessons, [&](const Lesson &lesson) {
           return earlier.findings.contains(lesson.id);
         });
}

void RunKeeper::open(const Results &earlier) {
  const CampaignOptions &options = books.options;
  CampaignState &state = books.state;
  state.run.description = options.description;
  state.run.started = std::time(nullptr);
  state.run.id = options.isRepeatable() ? repeatableRunId(options.description)
                                        : newRunId();
  auto same = earlier.runs.find(state.run.id);
  if (same == earlier.runs.end() ||
      !canGoOnFrom(same->second, earlier, options))
    return;
  state.run = same->second;
  state.resumed = state.run.tally.cases;
  state.generators = state.run.checkpoint->generators;
  for (const auto &[id, count] : state.run.checkpoint->hits)
    state.findings[id] = {sightingOf(earlier.findings.at(id)), count};
}

void RunKeeper::announce(double seconds, const CampaignObserver &observer) {
  CampaignState &state = books.state;
  if (std::exchange(announced, state.findings.size()) == state.findings.size())
    return;
  for (auto &[id, seen] : state.findings) {
    // It was counted on the word of an earlier run.
    if (seen.first.id.empty())
      if (std::optional<Finding> finding = store.find(id))
        seen.first = sightingOf(*finding);
    if (state.run.firstSeen.try_emplace(id, seconds).second)
      observer.onFinding(seen.first, store.folderOf(id));
  }
}

llvm::Error RunKeeper::save(const Plan &plan) {
  CampaignState &state = books.state;
  Checkpoint checkpoint{.build = books.options.build,
                        .generators = state.generators,
                        .lessons = books.repeats.lessons()};
  for (const auto &[id, seen] : state.findings)
    checkpoint.hits[id] = seen.count;
  plan.mark(checkpoint);
  state.run.checkpoint = std::move(checkpoint);
  if (llvm::Error error = store.save(state.run))
    return error;
  // A user may remove a finding that has been read, while the run goes on.
  for (const auto &[id, seen] : state.findings)
    if (std::exchange(savedCounts[id], seen.count) != seen.count &&
        isFindingFolder(store.folderOf(id)))
      if (llvm::Error error = store.count(id, state.run.id, seen.count))
        return error;
  return llvm::Error::success();
}

/// `tool` and its shared libraries. Nothing for a script, which may run
/// anything.
static std::vector<std::string> filesOfTool(const std::string &tool) {
  std::string magic(4, '\0');
  std::ifstream(tool, std::ios::binary).read(magic.data(), magic.size());
  if (magic != "\177ELF")
    return {};
  std::vector<std::string> files = {tool};
  // The loader then lists them as ldd does: "NAME => PATH (ADDRESS)".
  ProgramRun listing =
      runProgram(tool, "", {}, {.environment = {"LD_TRACE_LOADED_OBJECTS=1"}});
  for (llvm::StringRef line : llvm::split(listing.output, '\n')) {
    llvm::StringRef entry = line.rsplit(" (").first.trim();
    files.emplace_back(entry.contains(" => ") ? entry.split(" => ").second
                                              : entry);
  }
  return files;
}

std::string assay::describeBuild(const Toolchain &toolchain) {
  const ToolchainOptions &options = toolchain.options();
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *data) {
        llvm::StringRef path = library->dlpi_name;
        // The system's own libraries differ between the nodes of a cluster.
        bool isOfSystem =
            path.contains("-linux-") &&
            (path.starts_with("/lib") || path.starts_with("/usr/lib"));
        if (!isOfSystem || path.contains("MLIR"))
          static_cast<decltype(files) *>(data)->push_back(path.str());
        return 0;
      },
      &files);
  if (toolchain.isExternal()) {
    llvm::ErrorOr<std::string> tool =
        llvm::sys::findProgramByName(options.tool);
    std::vector<std::string> ofTool = filesOfTool(tool ? *tool : options.tool);
    if (ofTool.empty())
      return newRunId();
    llvm::append_range(files, ofTool);
    llvm::append_range(files, options.passPlugins);
    llvm::append_range(files, options.dialectPlugins);
  }
  std::string text =
      llvm::formatv("{0} {1} {2}", toolchain.version(),
                    options.limits.passSeconds, options.limits.megabytes);
  for (const std::string &file : files)
    if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(file, status))
      text += llvm::formatv(
          " {0} {1}", status.getSize(),
          status.getLastModificationTime().time_since_epoch().count());
  return shortHash(text);
}
