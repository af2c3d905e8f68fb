#include "isolation/Subprocess.h"

#include "isolation/Interrupt.h"
#include "isolation/Progress.h"
#include "isolation/Watch.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;

static constexpr int notStarted = 127;

/// llvm::sys::ExecuteNoWait() can neither tie a child's life to its parent's,
/// nor give it streams that have no name.
pid_t assay::startProgram(llvm::ArrayRef<std::string> command,
                          llvm::ArrayRef<int> streams,
                          llvm::ArrayRef<std::string> environment) {
  pid_t parent = getpid();
  if (pid_t child = fork())
    return child;
  // Out of the terminal's group, so that Ctrl-C is the parent's to handle.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(notStarted);
  // A process whose parent has ended then stays below this one, and in sight.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (size_t stream = 0; stream < streams.size(); ++stream)
    fcntl(dup2(streams[stream], stream), F_SETFD, 0);
  for (const std::string &entry : environment)
    putenv(const_cast<char *>(entry.c_str()));
  std::vector<char *> words;
  for (const std::string &word : command)
    words.push_back(const_cast<char *>(word.c_str()));
  words.push_back(nullptr);
  execv(words.front(), words.data());
  llvm::errs() << "cannot run '" << words.front()
               << "': " << llvm::sys::StrError() << "\n";
  _exit(notStarted);
}

/// Leaves the child to be collected, so that its group's id stays taken.
static bool hasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

/// Waits until `child` has ended, or has earned a death. Its input has
/// `separators` of ProgramOptions::separator.
static std::optional<Death>
superviseProgram(const Child &child, const MemoryFile &output,
                 const MemoryFile &errors, const Limits &limits,
                 const ProgramOptions &options, size_t separators) {
  constexpr uint64_t maxOutputMegabytes = 1024;
  Watch watch(child.id, Watch::Family);
  uint64_t searched = 0;
  while (!child.awaitEnd()) {
    if (options.endsOnInterrupt && interrupted())
      return Death{Death::Cause::Signal, "interrupted"};
    uint64_t written = output.size();
    if (separators > 0 && written >= searched + options.separator.size()) {
      size_t answers = llvm::StringRef(output.read(searched, written))
                           .count(options.separator);
      // One may have been written only in part.
      searched = written - options.separator.size() + 1;
      separators -= std::min(separators, answers);
      if (answers > 0)
        watch.restart();
    }
    if ((written + errors.size()) >> 20 >= maxOutputMegabytes)
      return Death{Death::Cause::Memory,
                   "printed more than " + std::to_string(maxOutputMegabytes) +
                       " MB"};
    if (auto sentence = watch.enforce(limits.passSeconds, limits.megabytes))
      return sentence;
  }
  return std::nullopt;
}

ProgramRun assay::runChild(llvm::function_ref<Child(llvm::ArrayRef<int>)> start,
                           llvm::StringRef input, const Limits &limits,
                           const ProgramOptions &options) {
  MemoryFile inputFile, output, errors;
  {
    llvm::raw_fd_ostream stream(inputFile.descriptor(), /*shouldClose=*/false);
    stream << input;
    stream.flush();
    stream.clear_error();
  }
  lseek(inputFile.descriptor(), 0, SEEK_SET);
  Child child =
      start({inputFile.descriptor(), output.descriptor(), errors.descriptor()});
  if (child.id < 0)
    return {notStarted, "", "cannot fork: " + llvm::sys::StrError()};

  Phase previous = enterPhase(Phase::Wait);
  noteProgramGroup(child.id);
  ProgramRun run;
  run.death = superviseProgram(
      child, output, errors, limits, options,
      options.separator.empty() ? 0 : input.count(options.separator));
  // A wrapper such as `timeout` starts a group of its own.
  if (run.death)
    for (pid_t member : familyOf(child.id))
      kill(member, SIGKILL);
  int status = child.collect();
  noteProgramGroup(0);
  enterPhase(previous);

  if (!run.death && WIFSIGNALED(status))
    run.death = deathOfStatus(status);
  run.status = run.death ? -1 : WEXITSTATUS(status);
  run.output = output.read();
  run.errors = errors.read(/*maxBytes=*/64 << 20);
  return run;
}

ProgramRun assay::runProgram(llvm::ArrayRef<std::string> command,
                             llvm::StringRef input, const Limits &limits,
                             const ProgramOptions &options) {
  pollfd ending = {-1, POLLIN, 0};
  llvm::scope_exit closeEnding([&] { close(ending.fd); });
  auto start = [&](llvm::ArrayRef<int> streams) -> Child {
    pid_t child = startProgram(command, streams, options.environment);
    ending.fd = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    auto awaitEnd = [&ending, child] {
      // An old kernel cannot signal the end, so look more often.
      ::poll(&ending, 1, ending.fd < 0 ? 2 : watchMilliseconds);
      return hasEnded(child);
    };
    return {child, awaitEnd, [child] { return endGroup(child); }};
  };
  return runChild(start, input, limits, options);
}
