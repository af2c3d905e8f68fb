#include "fuzz-targets/engines/EngineProcess.h"

#include "fuzz-targets/engines/Channel.h"
#include "isolation/Subprocess.h"
#include "isolation/Watch.h"
#include "reports/store/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;

namespace {
struct EngineCommand {
  std::vector<std::string> words, environment;
};
} // namespace

// The campaign limits the cases, and an engine waits while a finding is
// reduced. So neither gets limits of its own.

static EngineCommand libFuzzerCommand(const EngineFiles &files,
                                      const Workspace &workspace,
                                      uint32_t seed) {
  std::string found = workspace.path("libfuzzer");
  std::ignore = llvm::sys::fs::create_directory(found);
  return {{files.program, "-seed=" + std::to_string(seed), "-timeout=0",
           "-report_slow_units=100000000", "-detect_leaks=0", "-reload=30",
           "-mutate_depth=1", "-reduce_inputs=0",
           "-max_len=" + std::to_string(EngineInput::maxSize),
           "-artifact_prefix=" + workspace.path("artifact-"), found,
           workspace.path(EngineProcess::startFolder)}};
}

static EngineCommand aflCommand(const EngineFiles &files,
                                const Workspace &workspace, unsigned number,
                                uint32_t seed) {
  return {{files.aflFuzz, "-i", workspace.path(EngineProcess::startFolder),
           "-o", workspace.path("afl"), number == 0 ? "-M" : "-S",
           "job" + std::to_string(number), "-s", std::to_string(seed), "-t",
           "86400000", "--", files.program},
          {"AFL_CUSTOM_MUTATOR_LIBRARY=" + files.aflMutator,
           "AFL_CUSTOM_MUTATOR_ONLY=1", "AFL_DISABLE_TRIM=1", "AFL_FAST_CAL=1",
           "AFL_NO_UI=1", "AFL_AUTORESUME=1", "AFL_IGNORE_UNKNOWN_ENVS=1",
           "AFL_SYNC_TIME=1", "AFL_FORKSRV_INIT_TMOUT=600000",
           // What afl-fuzz would have an administrator change.
           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", "AFL_SKIP_CPUFREQ=1",
           "AFL_NO_AFFINITY=1"}};
}

EngineProcess::EngineProcess(const EngineFiles &files,
                             const Workspace &workspace, unsigned number,
                             uint64_t seed, int channel)
    : logPath(workspace.path("job" + llvm::Twine(number) + ".log")) {
  // Zero would have an engine draw its own.
  uint32_t ownSeed = core::mixSeeds(seed, number) >> 33 | 1;
  EngineCommand command = files.engine == "afl"
                              ? aflCommand(files, workspace, number, ownSeed)
                              : libFuzzerCommand(files, workspace, ownSeed);
  // No pass runs there. afl-fuzz refuses most options of sanitisers, and
  // libFuzzer cannot live with a preloaded one.
  llvm::append_values(command.environment, "ASAN_OPTIONS", "LSAN_OPTIONS",
                      "MSAN_OPTIONS", "LD_PRELOAD",
                      std::string(channelVariable) + "=3");
  int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  int log = open(logPath.c_str(),
                 O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  process = startProgram(command.words, {nothing, log, log, channel},
                         command.environment);
  startError = errno;
  close(nothing);
  close(log);
}

EngineProcess::~EngineProcess() {
  if (process > 0)
    endGroup(process);
}

/// The last lines that say something, without colours.
static std::string endOfLog(const std::string &path) {
  constexpr size_t maxBytes = 600;
  std::string log = llvm::expectedToOptional(readWholeFile(path)).value_or("");
  llvm::StringRef end = llvm::StringRef(log).take_back(maxBytes);
  std::string text =
      (end.size() < log.size() ? end.split('\n').second : end).str();
  llvm::Regex noise("\x1b[[()][0-9;?]*[A-Za-z]|[\x0e\x0f]");
  while (noise.match(text))
    text = noise.sub("", text);
  return llvm::StringRef(text).trim().str();
}

std::optional<std::string> EngineProcess::poll() {
  constexpr uint64_t maxLogBytes = 1 << 20;
  if (process <= 0)
    return "cannot fork: " + llvm::sys::StrError(startError);
  if (int status = 0; waitpid(process, &status, WNOHANG) == process) {
    process = 0;
    return deathOfStatus(status).description + "\n" + endOfLog(logPath);
  }
  if (uint64_t size = 0;
      !llvm::sys::fs::file_size(logPath, size) && size > maxLogBytes)
    std::ignore = truncate(logPath.c_str(), 0);
  return std::nullopt;
}
