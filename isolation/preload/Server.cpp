// The launcher and the servers of Protocol.h. They take the place of three
// functions of the C library.

#include "isolation/preload/Protocol.h"
#include "isolation/preload/Recorder.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

using namespace assay::preload;

using Main = int (*)(int, char **, char **);
using Files = std::array<int, maxFiles>;

// The C library calls these functions without a context.
static Main toolMain = nullptr;
static int serverSocket = -1;

static void answer(int socket, Answer value) {
  send(socket, &value, sizeof(value), MSG_NOSIGNAL);
}

/// The child has the first three of `files` as its standard streams, keeps the
/// fourth, and ends with its parent.
static pid_t forkWith(const Files &files, int parentSocket) {
  pid_t parent = getpid(), child = fork();
  if (child >= 0)
    setpgid(child, 0);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(1);
    close(parentSocket);
    for (int stream = 0; stream <= STDERR_FILENO; ++stream)
      dup2(files[stream], stream);
  }
  for (int file : std::span(files).first(child == 0 ? 3 : maxFiles))
    close(file);
  return child;
}

/// Returns only in a run.
static void serveRuns(int socket) {
  // A fork has only one thread. The folder has two links beside the threads'.
  if (struct stat tasks = {};
      stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink > 3)
    _exit(1);
  answer(socket, getpid());
  for (pid_t run = 0;;) {
    char request = 0;
    Files files;
    if (Parcel({&request, 1}).receive(socket, files) <= 0)
      _exit(0);
    // Until now its ID was not free, so the client could not hit another.
    if (run > 0)
      waitpid(run, nullptr, 0);
    run = forkWith(files, socket);
    if (run < 0)
      _exit(1);
    if (run == 0) {
      prctl(PR_SET_CHILD_SUBREAPER, 1);
      if (files.back() >= 0)
        recordCode(files.back());
      return;
    }
    answer(socket, run);
    siginfo_t end = {};
    waitid(P_PID, run, &end, WEXITED | WNOWAIT);
    kill(-run, SIGKILL);
    answer(socket, end.si_code == CLD_EXITED ? W_EXITCODE(end.si_status, 0)
                                             : end.si_status);
  }
}

static int launchServers(int, char **, char **) {
  // What the tool starts gets the user's own preloads, and not this one.
  const char *preloads = getenv("LD_PRELOAD");
  if (const char *others = preloads ? std::strchr(preloads, ':') : nullptr)
    setenv("LD_PRELOAD", others + 1, /*replace=*/1);
  else
    unsetenv("LD_PRELOAD");
  const rlimit none = {};
  setrlimit(RLIMIT_CORE, &none);
  // The first backtrace() loads a library, which a handler must not do.
  void *frame = nullptr;
  backtrace(&frame, 1);

  // Destructors run in reverse, so this skips only those of the time before
  // `main`.
  on_exit(
      [](int status, void *) {
        std::fflush(nullptr);
        _exit(status);
      },
      nullptr);

  static std::array<char, maxCommandBytes> command;
  static std::array<char *, maxCommandBytes + 1> words;
  std::signal(SIGCHLD, SIG_IGN);
  Files files;
  ssize_t size = 0;
  do {
    size = Parcel(command).receive(launcherSocket, files);
    if (size <= 0)
      _exit(0);
  } while (forkWith(files, launcherSocket) != 0);

  std::signal(SIGCHLD, SIG_DFL);
  answer(serverSocket = files.back(), getpid());
  int count = 0;
  for (ssize_t at = 0; at < size; at += std::strlen(&command[at]) + 1)
    words[count++] = &command[at];
  return toolMain(count, words.data(), environ);
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] int
__libc_start_main(Main main, int count, char **words, void *init, void *fini,
                  void *loaderFini, void *stackEnd) {
  toolMain = main;
  return reinterpret_cast<decltype(&__libc_start_main)>(
      dlsym(RTLD_NEXT, "__libc_start_main"))(launchServers, count, words, init,
                                             fini, loaderFini, stackEnd);
}

extern "C" [[gnu::visibility("default")]] ssize_t
assayRead(int file, void *buffer, size_t size) asm("read");
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

ssize_t assayRead(int file, void *buffer, size_t size) {
  if (file == STDIN_FILENO && serverSocket >= 0)
    serveRuns(std::exchange(serverSocket, -1));
  return syscall(SYS_read, file, buffer, size);
}

/// LLVM asks for the symbol of each frame of a crash, which takes as long as
/// dozens of runs. Its file will do.
extern "C" [[gnu::visibility("default")]] int
assayDladdr(const void *address, Dl_info *info) asm("dladdr");

int assayDladdr(const void *address, Dl_info *info) {
  *info = {.dli_saddr = const_cast<void *>(address)};
  auto look = [](dl_phdr_info *file, size_t, void *wanted) {
    auto &found = *static_cast<Dl_info *>(wanted);
    uintptr_t offset =
        reinterpret_cast<uintptr_t>(found.dli_saddr) - file->dlpi_addr;
    for (const auto &segment : std::span(file->dlpi_phdr, file->dlpi_phnum))
      if (segment.p_type == PT_LOAD &&
          offset - segment.p_vaddr < segment.p_memsz) {
        found = {*file->dlpi_name ? file->dlpi_name : program_invocation_name,
                 static_cast<char *>(found.dli_saddr) - offset};
        return 1;
      }
    return 0;
  };
  return dl_iterate_phdr(look, info);
}
