#include "isolation/Watch.h"

#include "isolation/Worker.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;

namespace {
struct Usage {
  /// Sleeping until something happens, as opposed to running or paging.
  bool asleep = true;
  double cpuSeconds = 0;
  uint64_t megabytes = 0;
  /// Of the children that it has collected.
  double childSeconds = 0;
};
} // namespace

/// Without /proc a process seems always asleep, so the wall clock limits it.
static Usage usageOf(pid_t process) {
  auto file = llvm::MemoryBuffer::getFileAsStream(
      "/proc/" + llvm::Twine(process) + "/stat");
  if (!file)
    return {};
  // The fields of proc(5), counted from the one after the program's name.
  enum {
    State = 0,
    UserTicks = 11,
    SystemTicks = 12,
    ChildUserTicks = 13,
    ChildSystemTicks = 14,
    ResidentPages = 21
  };
  llvm::SmallVector<llvm::StringRef, 64> fields;
  (*file)->getBuffer().rsplit(") ").second.split(fields, ' ');
  if (fields.size() <= ResidentPages)
    return {};
  auto number = [&](unsigned field) {
    uint64_t value = 0;
    return fields[field].getAsInteger(10, value) ? 0 : value;
  };
  auto seconds = [&](unsigned user, unsigned system) {
    return static_cast<double>(number(user) + number(system)) /
           sysconf(_SC_CLK_TCK);
  };
  return {fields[State] == "S" || fields[State] == "Z",
          seconds(UserTicks, SystemTicks),
          number(ResidentPages) * sysconf(_SC_PAGESIZE) >> 20,
          seconds(ChildUserTicks, ChildSystemTicks)};
}

std::vector<pid_t> assay::familyOf(pid_t process) {
  std::vector<pid_t> family = {process};
  for (size_t next = 0; next < family.size(); ++next) {
    std::error_code code;
    for (llvm::sys::fs::directory_iterator
             thread("/proc/" + llvm::Twine(family[next]) + "/task", code),
         end;
         !code && thread != end; thread.increment(code))
      if (auto children =
              llvm::MemoryBuffer::getFileAsStream(thread->path() + "/children"))
        for (llvm::StringRef word : llvm::split((*children)->getBuffer(), ' '))
          if (pid_t child = 0; llvm::to_integer(word, child, 10))
            family.push_back(child);
  }
  return family;
}

static Usage usageOfFamily(pid_t process) {
  Usage total;
  for (pid_t member : familyOf(process)) {
    Usage usage = usageOf(member);
    total.asleep &= usage.asleep;
    total.cpuSeconds += usage.cpuSeconds + usage.childSeconds;
    total.megabytes += usage.megabytes;
  }
  return total;
}

uint64_t assay::residentMegabytes() { return usageOf(getpid()).megabytes; }

std::optional<Death> Watch::enforce(double seconds, uint64_t megabytes) {
  auto now = std::chrono::steady_clock::now();
  if (now - lastLook < std::chrono::milliseconds(watchMilliseconds))
    return std::nullopt;
  // A long gap means that the watcher itself was suspended.
  double gap =
      std::min(std::chrono::duration<double>(now - lastLook).count(), 0.25);
  lastLook = now;

  Usage usage = scope == Family ? usageOfFamily(process) : usageOf(process);
  // A child that is being collected may be missing from one look.
  usage.cpuSeconds = std::max(usage.cpuSeconds, cpuSeconds.value_or(0));
  if (cpuSeconds)
    usedSeconds += usage.asleep ? gap : usage.cpuSeconds - *cpuSeconds;
  cpuSeconds = usage.cpuSeconds;
  if (usage.megabytes > megabytes)
    return Death{Death::Cause::Memory,
                 llvm::formatv("used more than {0} MB of memory", megabytes)};
  if (usedSeconds > seconds)
    return Death{Death::Cause::Timeout,
                 llvm::formatv("did not end within {0:F1} s", seconds)};
  return std::nullopt;
}

int assay::endGroup(pid_t child) {
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status;
}

Death assay::deathOfStatus(int status) {
  if (!WIFSIGNALED(status))
    return {Death::Cause::Exit,
            "exited with status " + std::to_string(WEXITSTATUS(status))};
  int number = WTERMSIG(status);
  const char *name = sigabbrev_np(number);
  return {number == SIGKILL ? Death::Cause::Killed : Death::Cause::Signal,
          llvm::formatv("{0} (SIG{1})",
                        llvm::StringRef(strsignal(number)).lower(),
                        name ? name : "RT")};
}

MemoryFile::MemoryFile() : file(memfd_create("mlir-assay", MFD_CLOEXEC)) {
  fcntl(file, F_SETFL, O_APPEND);
}

MemoryFile::~MemoryFile() { close(file); }

uint64_t MemoryFile::size() const {
  struct stat status = {};
  return fstat(file, &status) == 0 ? status.st_size : 0;
}

void MemoryFile::clear() const { std::ignore = ftruncate(file, 0); }

std::string MemoryFile::read(uint64_t maxBytes) const {
  uint64_t total = size();
  return read(total - std::min(total, maxBytes), total);
}

std::string MemoryFile::read(uint64_t begin, uint64_t end) const {
  std::string text(end - begin, '\0');
  ssize_t count = pread(file, text.data(), text.size(), begin);
  text.resize(std::max<ssize_t>(count, 0));
  return text;
}
