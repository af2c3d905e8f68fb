// The memory that a worker shares with its parent, and the worker's side of
// isolation: its signal handlers and its streams. Private to this folder.

#ifndef ASSAY_ISOLATION_PROGRESS_H
#define ASSAY_ISOLATION_PROGRESS_H

#include "isolation/Phase.h"

#include <array>
#include <atomic>
#include <csignal>
#include <sys/types.h>

namespace assay {

/// Asks a worker to record its stack and end.
constexpr int timeoutSignal = SIGXCPU;

struct Progress {
  std::atomic<Phase> phase;
  /// Grows with each enterPhase().
  std::atomic<uint64_t> stays;
  /// The process group of the program that the worker runs, or zero.
  std::atomic<pid_t> programGroup;
  /// See noteWorkDone() and suspectDamage().
  std::atomic<bool> isUsed, isSuspect;
  using Note = std::array<char, 128>;
  Note pass, subject, activity;
  bool stackOverflow;
  int frameCount;
  std::array<void *, 128> frames;
};

/// Makes this freshly forked process a worker of `parent`.
void becomeWorker(Progress &progress, pid_t parent, int logFile);

/// Lets the worker's parent end a program that the worker has started.
void noteProgramGroup(pid_t group);

} // namespace assay

#endif // ASSAY_ISOLATION_PROGRESS_H
