// The parent's side of isolation: a child's time, memory, output and end.
// Private to this folder.

#ifndef ASSAY_ISOLATION_WATCH_H
#define ASSAY_ISOLATION_WATCH_H

#include "isolation/Death.h"

#include <chrono>
#include <optional>
#include <sys/types.h>
#include <vector>

namespace assay {

/// How often a child is looked at.
constexpr int watchMilliseconds = 25;

/// Counts the time that a process computes or sleeps, but not the time that it
/// waits for a core.
class Watch {
public:
  enum Scope : uint8_t { Alone, Family };

  explicit Watch(pid_t process = 0, Scope scope = Alone)
      : process(process), scope(scope) {}

  /// Forgets the time used so far.
  void restart() {
    cpuSeconds.reset();
    usedSeconds = 0;
  }

  /// Call this often. Gives the death that the process has earned, if any.
  std::optional<Death> enforce(double seconds, uint64_t megabytes);

private:
  pid_t process;
  Scope scope;
  std::chrono::steady_clock::time_point lastLook =
      std::chrono::steady_clock::now();
  std::optional<double> cpuSeconds;
  double usedSeconds = 0;
};

/// `process` and all the processes below it, parents first.
std::vector<pid_t> familyOf(pid_t process);

/// Ends the group that `child` leads, and returns the child's wait status.
int endGroup(pid_t child);

/// The cause and the description for a wait status.
Death deathOfStatus(int status);

/// An open file with no name, which a child's stream can be pointed at.
class MemoryFile {
public:
  MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return file; }
  uint64_t size() const;
  void clear() const;
  /// The last `maxBytes` of the contents.
  std::string read(uint64_t maxBytes = UINT64_MAX) const;
  std::string read(uint64_t begin, uint64_t end) const;

private:
  int file;
};

} // namespace assay

#endif // ASSAY_ISOLATION_WATCH_H
