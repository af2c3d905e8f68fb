// A long-lived forked process that answers requests under time and memory
// limits, and is replaced when it dies.

#ifndef ASSAY_ISOLATION_WORKER_H
#define ASSAY_ISOLATION_WORKER_H

#include "isolation/Death.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace assay {

/// The job's answer, unless the worker died.
struct Reply {
  std::string answer;
  std::optional<Death> death;
};

/// The process is forked at the first request, and again at the first after a
/// death or a stop(), so the job sees the caller's memory as it was then. It
/// ends with its parent, however that ends. A job may have workers of its own.
/// A job starts in Phase::Judge; what it prints goes to Death::log.
class Worker {
public:
  using Job = std::function<std::string(llvm::StringRef request)>;

  Worker(Job job, Limits limits);
  ~Worker();

  /// Sends `request` and waits for the reply.
  Reply call(llvm::StringRef request);

  /// Starts the job and returns at once. The worker must not be busy.
  void send(llvm::StringRef request);

  /// A request was sent, and poll() has not yet given its reply.
  bool busy() const;

  /// The reply, if it is there. Also enforces the limits, so call it often.
  std::optional<Reply> poll();

  /// Sleeps until one of `workers` may have a reply, or for a short while.
  static void wait(llvm::ArrayRef<Worker *> workers);

  /// Changes Limits::passSeconds, also for the request under way.
  void limitPasses(double seconds);

  /// Makes interrupted() true in a job that was forked after catchInterrupts().
  void interrupt();

  /// Ends the process, and drops the request that it works on.
  void stop();

private:
  struct State;
  std::unique_ptr<State> state;
};

/// Runs `job` once, in a process of its own.
Reply runIsolated(const std::function<std::string()> &job, Limits limits = {});

} // namespace assay

#endif // ASSAY_ISOLATION_WORKER_H
