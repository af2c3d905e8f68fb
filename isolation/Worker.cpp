#include "isolation/Worker.h"

#include "isolation/Progress.h"
#include "isolation/SharedMemory.h"
#include "isolation/Watch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <cstdio>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;

static bool sendAll(int socket, const void *data, size_t size) {
  for (const char *next = static_cast<const char *>(data); size > 0;) {
    ssize_t count = llvm::sys::RetryAfterSignal(-1, ::send, socket, next, size,
                                                MSG_NOSIGNAL);
    if (count <= 0)
      return false;
    next += count;
    size -= count;
  }
  return true;
}

static bool receiveAll(int socket, void *data, size_t size) {
  for (char *next = static_cast<char *>(data); size > 0;) {
    ssize_t count =
        llvm::sys::RetryAfterSignal(-1, ::recv, socket, next, size, 0);
    if (count <= 0)
      return false;
    next += count;
    size -= count;
  }
  return true;
}

/// In one piece, so that the other side is woken once.
static bool sendMessage(int socket, llvm::StringRef message) {
  size_t size = message.size();
  std::string whole(reinterpret_cast<const char *>(&size), sizeof size);
  whole += message;
  return sendAll(socket, whole.data(), whole.size());
}

static std::optional<std::string> receiveMessage(int socket) {
  size_t size = 0;
  if (!receiveAll(socket, &size, sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!receiveAll(socket, message.data(), size))
    return std::nullopt;
  return message;
}

static bool awaitInput(int socket, int milliseconds) {
  pollfd entry = {socket, POLLIN, 0};
  return ::poll(&entry, 1, milliseconds) > 0;
}

/// The frames of the code that was interrupted, without the handler's.
static std::vector<uintptr_t> framesOf(const Progress &progress) {
  constexpr int handlerFrames = 2;
  std::vector<uintptr_t> frames;
  for (int i = handlerFrames; i < progress.frameCount; ++i)
    // All but the first are return addresses, which lie just after the call.
    frames.push_back(reinterpret_cast<uintptr_t>(progress.frames[i]) -
                     (i > handlerFrames));
  if (!progress.stackOverflow)
    return frames;
  // Where in a recursion the stack runs out is an accident.
  std::vector<uintptr_t> cycle;
  for (uintptr_t frame : frames)
    if (llvm::count(frames, frame) > 2 && !llvm::is_contained(cycle, frame))
      cycle.push_back(frame);
  llvm::sort(cycle);
  return cycle;
}

struct Worker::State {
  bool start();
  [[noreturn]] void serve(int ownSocket);
  int end();
  Death bury(std::optional<Death> sentence);
  void attempt();
  std::optional<Reply<std::string>> endOfAttempt();
  bool mustRepeat(Reply<std::string> &reply);

  Limits limits;
  SharedMemory<Progress> progress;
  MemoryFile log;
  Watch watch;
  uint64_t watchedStay = 0;
  pid_t process = 0;
  int socket = -1;
  /// The errno of the last failure to fork.
  int startError = 0;
  double wear = 0;

  /// Of the call under way; empty if there is none.
  std::string request;
  /// What has ended its attempts since they last got anywhere.
  std::optional<Death> doubted;
  unsigned kills = 0;
  /// The keys of the deaths in a pass that a fresh process has repeated.
  llvm::StringSet<> repeatedDeaths;
};

bool Worker::State::start() {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return false;
  new (&*progress) Progress();
  log.clear();
  llvm::outs().flush();
  std::fflush(nullptr);
  pid_t parent = getpid(), child = fork();
  if (child == 0) {
    close(ends[0]);
    becomeWorker(*progress, parent, log.descriptor());
    serve(ends[1]);
  }
  close(ends[1]);
  if (child < 0) {
    close(ends[0]);
    return false;
  }
  process = child;
  socket = ends[0];
  watch = Watch(child);
  wear = 0;
  return true;
}

void Worker::State::serve(int ownSocket) {
  while (std::optional<std::string> message = receiveMessage(ownSocket)) {
    enterPhase(Phase::Judge);
    Server server = nullptr;
    fromWire(*message, server);
    std::string answer =
        server(llvm::StringRef(*message).drop_front(sizeof server));
    enterPhase(Phase::Wait);
    if (!sendMessage(ownSocket, answer))
      break;
  }
  _exit(0);
}

int Worker::State::end() {
  int status = endGroup(std::exchange(process, 0));
  if (pid_t group = progress->programGroup)
    kill(-group, SIGKILL);
  close(std::exchange(socket, -1));
  return status;
}

/// Collects a worker that has died, or ends one that has broken a limit.
Death Worker::State::bury(std::optional<Death> sentence) {
  constexpr int graceMilliseconds = 1000;
  constexpr uint64_t logBytes = 4096;
  Phase phase = progress->phase;
  std::string pass = progress->pass.data();
  if (sentence) {
    kill(process, timeoutSignal);
    awaitInput(socket, graceMilliseconds);
  }
  int status = end();
  Death death = sentence ? std::move(*sentence) : deathOfStatus(status);
  if (progress->stackOverflow)
    death = {Death::Cause::StackOverflow, "stack overflow"};
  death.phase = phase;
  death.pass = std::move(pass);
  death.log = log.read(logBytes);
  death.frames = framesOf(*progress);
  return death;
}

void Worker::State::attempt() {
  // An idle worker has nothing to say, unless something has killed it.
  if (process && (wear >= 1 || awaitInput(socket, 0)))
    end();
  if (!process && !start()) {
    startError = errno;
    return;
  }
  if (log.size() > 0)
    log.clear();
  // If this fails, the worker is found dead.
  sendMessage(socket, request);
}

std::optional<Reply<std::string>> Worker::State::endOfAttempt() {
  constexpr uint64_t maxLogBytes = 16 << 20;
  using Bytes = Reply<std::string>;
  if (!process)
    return Bytes{
        {},
        Death{Death::Cause::Exit,
              "could not start a worker: " + llvm::sys::StrError(startError)}};
  if (awaitInput(socket, 0)) {
    std::optional<std::string> answer = receiveMessage(socket);
    return answer ? Bytes{std::move(answer)} : Bytes{{}, bury(std::nullopt)};
  }
  Phase phase = progress->phase;
  uint64_t stay = progress->stays;
  if (std::exchange(watchedStay, stay) != stay)
    watch.restart();
  double seconds = phase == Phase::Wait   ? INFINITY
                   : phase == Phase::Pass ? limits.passSeconds
                                          : limits.otherSeconds;
  if (auto sentence = watch.enforce(seconds, limits.megabytes))
    return Bytes{{}, bury(std::move(sentence))};
  if (log.size() > maxLogBytes)
    log.clear();
  return std::nullopt;
}

/// Whether `reply` may be due to earlier work or to chance, and not to the job.
bool Worker::State::mustRepeat(Reply<std::string> &reply) {
  constexpr unsigned maxKills = 2;
  bool wasUsed = progress->isUsed.exchange(reply.has_value());
  if (reply || wasUsed) {
    reply.unrepeated = std::exchange(doubted, std::nullopt);
    kills = 0;
  }
  if (reply) {
    if (!progress->isSuspect)
      return false;
    end();
    return wasUsed;
  }
  const Death &death = *reply.death;
  if (death.cause == Death::Cause::Killed)
    return ++kills <= maxKills;
  if (doubted) {
    if (doubted->key() == death.key())
      repeatedDeaths.insert(death.key());
    return false;
  }
  // A death in a pass will be a finding, so even a fresh process must repeat
  // it. A time limit is costly to meet again, and is seldom met by chance.
  bool isTimeout = death.cause == Death::Cause::Timeout;
  if (death.phase == Phase::Pass
          ? (wasUsed || !isTimeout) && !repeatedDeaths.contains(death.key())
          : wasUsed && !isTimeout)
    doubted = death;
  return doubted.has_value();
}

Worker::Worker(Limits limits) : state(std::make_unique<State>()) {
  state->limits = limits;
}

Worker::~Worker() { stop(); }

bool Worker::busy() const { return !state->request.empty(); }

Limits &Worker::limits() { return state->limits; }

void Worker::wear(double share) { state->wear += share; }

void Worker::interrupt() {
  if (state->process)
    kill(state->process, SIGINT);
}

void Worker::stop() {
  state->request.clear();
  if (state->process)
    state->end();
}

void Worker::sendBytes(Server server, llvm::StringRef request) {
  // Nor does a context free what it has parsed.
  constexpr double bytesPerProcess = 64 << 20;
  state->request = toWire(server).append(request);
  state->doubted.reset();
  state->kills = 0;
  state->attempt();
  wear(request.size() / bytesPerProcess);
}

std::optional<Reply<std::string>> Worker::pollBytes() {
  auto reply = busy() ? state->endOfAttempt() : std::nullopt;
  if (reply && state->mustRepeat(*reply)) {
    state->attempt();
    return std::nullopt;
  }
  if (reply)
    state->request.clear();
  return reply;
}

void Worker::wait(llvm::ArrayRef<Worker *> workers) {
  llvm::SmallVector<pollfd> entries;
  for (Worker *worker : workers)
    if (worker->busy())
      entries.push_back({worker->state->socket, POLLIN, 0});
  ::poll(entries.data(), entries.size(), watchMilliseconds);
}

static std::string activityOf(const Progress &progress) {
  Phase phase = progress.phase;
  if ((phase != Phase::Judge && phase != Phase::Wait) || !progress.activity[0])
    return phaseActivity(phase).str();
  return std::string(progress.subject.data()) + ": " + progress.activity.data();
}

Reply<std::string> Worker::awaitBytes() {
  Phase previous = enterPhase(Phase::Wait);
  std::optional<Reply<std::string>> reply;
  for (; !reply; reply = pollBytes()) {
    wait(this);
    if (onWait)
      onWait(activityOf(*state->progress));
  }
  enterPhase(previous);
  return std::move(*reply);
}
