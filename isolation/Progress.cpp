#include "isolation/Progress.h"

#include "isolation/Worker.h"

#include "llvm/Support/ErrorHandling.h"

#include "llvm/ADT/SmallString.h"

#include <execinfo.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace assay;

// Signal handlers take no context. These are set once, in a worker.
static Progress *ownProgress = nullptr;
static uintptr_t stackTop = 0;
/// Those of the parent at the fork, which say nothing of a job.
static int inheritedFrames = 0;

static constexpr uintptr_t stackBytes = 8 << 20;

llvm::StringRef assay::phaseActivity(Phase phase) {
  switch (phase) {
  case Phase::Wait:
    return "waiting for another process";
  case Phase::Read:
    return "reading the input";
  case Phase::Breed:
  case Phase::Generate:
    return "generating a program";
  case Phase::Pass:
    return "running the passes";
  case Phase::Judge:
    return "judging";
  }
  llvm_unreachable("every phase is handled");
}

Phase assay::enterPhase(Phase phase) {
  if (!ownProgress)
    return phase;
  ownProgress->pass[0] = '\0';
  ownProgress->stays.fetch_add(1, std::memory_order_relaxed);
  return ownProgress->phase.exchange(phase, std::memory_order_relaxed);
}

static void writeNote(Progress::Note Progress::*note, const llvm::Twine &text) {
  if (!ownProgress)
    return;
  llvm::SmallString<sizeof(Progress::Note)> buffer;
  llvm::StringRef start =
      text.toStringRef(buffer).take_front(sizeof(Progress::Note) - 1);
  *llvm::copy(start, (ownProgress->*note).begin()) = '\0';
}

void assay::notePass(llvm::StringRef name) { writeNote(&Progress::pass, name); }

void assay::noteSubject(const llvm::Twine &subject) {
  writeNote(&Progress::subject, subject);
  noteActivity("");
}

void assay::noteActivity(const llvm::Twine &activity) {
  writeNote(&Progress::activity, activity);
}

void assay::suspectDamage() {
  if (ownProgress)
    ownProgress->isSuspect = true;
}

void assay::noteWorkDone() {
  if (ownProgress)
    ownProgress->isUsed.store(true, std::memory_order_relaxed);
}

void assay::noteProgramGroup(pid_t group) {
  if (ownProgress)
    ownProgress->programGroup = group;
}

static void recordStackAndDie(int number, siginfo_t *info, void *) {
  constexpr uintptr_t margin = 1 << 20;
  uintptr_t depth = stackTop - reinterpret_cast<uintptr_t>(info->si_addr);
  ownProgress->stackOverflow = number == SIGSEGV &&
                               depth > stackBytes - margin &&
                               depth < stackBytes + margin;
  void **frames = ownProgress->frames.data();
  void **end = frames + backtrace(frames, ownProgress->frames.size());
  if (end != ownProgress->frames.end() && end - frames > inheritedFrames)
    end -= inheritedFrames;
  // A sanitiser's backtrace() puts a frame of its own before this handler's.
  if (end - frames > 2 && frames[2] == __builtin_return_address(0))
    end = std::copy(frames + 1, end, frames);
  ownProgress->frameCount = end - frames;
  // The handler has been reset, so this ends the process once it returns.
  raise(number);
}

static void followParent(int, siginfo_t *, void *) {
  if (pid_t group = ownProgress->programGroup)
    kill(-group, SIGKILL);
  // The worker leads its own group.
  kill(-getpid(), SIGKILL);
}

static void handleOnce(int number, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(number, &action, nullptr);
}

static void setSoftLimit(int resource, rlim_t value) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void assay::becomeWorker(Progress &progress, pid_t parent, int logFile) {
  ownProgress = &progress;
  stackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  // Out of the terminal's group, so that Ctrl-C is the parent's to handle.
  setpgid(0, 0);
  setSoftLimit(RLIMIT_CORE, 0);
  setSoftLimit(RLIMIT_STACK, stackBytes);

  int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  dup2(logFile, STDOUT_FILENO);
  dup2(logFile, STDERR_FILENO);

  // The first backtrace() loads a library, which a handler must not do.
  inheritedFrames =
      backtrace(progress.frames.data(), progress.frames.size()) - 1;
  stack_t spare = {};
  spare.ss_size = 256 << 10;
  spare.ss_sp = mmap(nullptr, spare.ss_size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaltstack(&spare, nullptr);
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, timeoutSignal})
    handleOnce(number, recordStackAndDie);

  handleOnce(SIGHUP, followParent);
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != parent)
    _exit(1);
}
