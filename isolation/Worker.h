// Calls functions in a forked process, under time and memory limits.
//
// A pass may write to stray memory, and so make a later call fail. A failure
// therefore counts only as a fresh process gives it: the worker repeats such a
// call by itself, and its caller sees only the outcome that counts.

#ifndef ASSAY_ISOLATION_WORKER_H
#define ASSAY_ISOLATION_WORKER_H

#include "isolation/Death.h"
#include "isolation/Wire.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <bit>
#include <functional>
#include <memory>
#include <optional>

namespace assay {

/// The value that a job returned, or else why there is none.
template <typename T>
struct Reply : std::optional<T> {
  std::optional<Death> death;
  /// The message of a job that returned an llvm::Expected.
  std::string error;
  /// The death of an earlier attempt, which a fresh process did not repeat.
  std::optional<Death> unrepeated;

  /// The value; a death becomes an error too.
  llvm::Expected<T> take() {
    if (this->has_value())
      return std::move(**this);
    return llvm::createStringError(death ? death->message() : error);
  }
};

template <typename T>
class PendingReply;

/// The process is forked at the first call, and again at the first after a
/// death or a stop(). It ends with its parent, however that ends. A job starts
/// in Phase::Judge, and may have workers of its own. What it prints goes to
/// Death::log.
class Worker {
  template <typename T>
  static T valueOf(llvm::Expected<T>);
  template <typename T>
  static T valueOf(T);
  template <typename Job, typename... Arguments>
  using Result = decltype(valueOf(
      std::declval<std::invoke_result_t<Job, Arguments...>>()));

public:
  Worker() : Worker(Limits()) {}
  explicit Worker(Limits limits);
  ~Worker();

  /// Runs `job(arguments...)` in the process, which gets copies of the
  /// arguments. A pointer, and what a lambda captures by reference, means the
  /// process's own object, which was the caller's at the fork.
  template <typename Job, typename... Arguments>
  Reply<Result<Job, Arguments...>> call(Job job,
                                        const Arguments &...arguments) {
    start(job, arguments...);
    return decode<Result<Job, Arguments...>>(awaitBytes());
  }

  /// The same, but it returns at once. The worker must not be busy.
  template <typename Job, typename... Arguments>
  PendingReply<Result<Job, Arguments...>> start(Job job,
                                                const Arguments &...arguments) {
    // The process is a fork, so a function has the same address there.
    sendBytes(&serve<Job, Arguments...>, toWire(job, arguments...));
    return {this};
  }

  /// Called now and then while `call` waits, with what the job is doing.
  std::function<void(const std::string &activity)> onWait;

  /// A job was started, and its reply has not been taken.
  bool busy() const;

  /// Sleeps until one of `workers` may have a reply, or for a short while.
  static void wait(llvm::ArrayRef<Worker *> workers);

  /// A change also holds for the job under way.
  Limits &limits();

  /// Uses up `share` of the life of the process. An MLIRContext never frees its
  /// types and attributes, so once the shares reach one, the next call gets a
  /// fresh process.
  void wear(double share);

  /// Makes interrupted() true in a job that was forked after catchInterrupts().
  void interrupt();

  /// Ends the process, and drops the job that it works on.
  void stop();

private:
  template <typename>
  friend class PendingReply;
  struct State;
  using Server = std::string (*)(llvm::StringRef request);

  template <typename Job, typename... Arguments>
  static std::string serve(llvm::StringRef request) {
    std::array<char, sizeof(Job)> job = {};
    std::tuple<Arguments...> arguments;
    std::apply([&](auto &...each) { fromWire(request, job, each...); },
               arguments);
    using T = Result<Job, Arguments...>;
    llvm::Expected<T> result =
        std::apply(std::bit_cast<Job>(job), std::move(arguments));
    std::optional<T> value;
    std::string error = llvm::toString(std::move(result).moveInto(value));
    return toWire(value, error);
  }

  template <typename T>
  static Reply<T> decode(Reply<std::string> bytes) {
    Reply<T> reply{{}, std::move(bytes.death), "", std::move(bytes.unrepeated)};
    if (bytes)
      fromWire(*bytes, static_cast<std::optional<T> &>(reply), reply.error);
    return reply;
  }

  void sendBytes(Server server, llvm::StringRef request);
  std::optional<Reply<std::string>> pollBytes();
  Reply<std::string> awaitBytes();

  std::unique_ptr<State> state;
};

template <typename T>
class PendingReply {
public:
  PendingReply(Worker *worker = nullptr) : worker(worker) {}

  /// The reply, if it is there. Also enforces the limits, so call it often.
  std::optional<Reply<T>> poll() const {
    if (auto bytes = worker ? worker->pollBytes() : std::nullopt)
      return Worker::decode<T>(std::move(*bytes));
    return std::nullopt;
  }

private:
  Worker *worker;
};

/// For a job: its result, such as invalid IR, may be the cause or the effect of
/// a stray write. The process is replaced, and unless it was fresh, the call is
/// repeated.
void suspectDamage();

/// For a job that keeps its place in shared memory: it has finished a piece of
/// its work for good, so the process is no longer fresh.
void noteWorkDone();

/// Of this process, as the limit on a worker counts it; zero without /proc.
uint64_t residentMegabytes();

} // namespace assay

#endif // ASSAY_ISOLATION_WORKER_H
