#include "isolation/Worker.h"

#include "isolation/Interrupt.h"
#include "isolation/Progress.h"
#include "isolation/SharedMemory.h"
#include "isolation/Watch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <cstdio>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;

static bool sendBytes(int socket, const void *data, size_t size) {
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

static bool receiveBytes(int socket, void *data, size_t size) {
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
  return sendBytes(socket, whole.data(), whole.size());
}

static std::optional<std::string> receiveMessage(int socket) {
  size_t size = 0;
  if (!receiveBytes(socket, &size, sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!receiveBytes(socket, message.data(), size))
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
  State(Job job, Limits limits) : job(std::move(job)), limits(limits) {}

  bool start();
  [[noreturn]] void serve(int ownSocket);
  int end();
  Reply bury(std::optional<Death> sentence);

  Job job;
  Limits limits;
  SharedMemory<Progress> progress;
  MemoryFile log;
  Watch watch;
  uint64_t watchedStay = 0;
  pid_t process = 0;
  int socket = -1;
  /// The errno of the last failure to fork.
  int startError = 0;
  bool busy = false;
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
  return true;
}

void Worker::State::serve(int ownSocket) {
  while (std::optional<std::string> request = receiveMessage(ownSocket)) {
    enterPhase(Phase::Judge);
    std::string answer = job(*request);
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
Reply Worker::State::bury(std::optional<Death> sentence) {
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
  return {"", std::move(death)};
}

Worker::Worker(Job job, Limits limits)
    : state(std::make_unique<State>(std::move(job), limits)) {}

Worker::~Worker() { stop(); }

bool Worker::busy() const { return state->busy; }

void Worker::limitPasses(double seconds) {
  state->limits.passSeconds = seconds;
}

void Worker::interrupt() {
  if (state->process)
    kill(state->process, SIGINT);
}

void Worker::stop() {
  state->busy = false;
  if (state->process)
    state->end();
}

void Worker::send(llvm::StringRef request) {
  // An idle worker has nothing to say, unless something has killed it.
  if (state->process && awaitInput(state->socket, 0))
    stop();
  state->busy = true;
  if (!state->process && !state->start()) {
    state->startError = errno;
    return;
  }
  if (state->log.size() > 0)
    state->log.clear();
  // If this fails, poll() finds the worker dead.
  sendMessage(state->socket, request);
}

std::optional<Reply> Worker::poll() {
  constexpr uint64_t maxLogBytes = 16 << 20;
  if (!state->busy)
    return std::nullopt;
  std::optional<Reply> reply;
  if (!state->process) {
    reply = {"", Death{Death::Cause::Exit,
                       "could not start a worker: " +
                           llvm::sys::StrError(state->startError)}};
  } else if (awaitInput(state->socket, 0)) {
    std::optional<std::string> answer = receiveMessage(state->socket);
    reply = answer ? Reply{std::move(*answer)} : state->bury(std::nullopt);
  } else {
    Phase phase = state->progress->phase;
    uint64_t stay = state->progress->stays;
    if (std::exchange(state->watchedStay, stay) != stay)
      state->watch.restart();
    const Limits &limits = state->limits;
    double seconds = phase == Phase::Wait   ? INFINITY
                     : phase == Phase::Pass ? limits.passSeconds
                                            : limits.otherSeconds;
    if (auto sentence = state->watch.enforce(seconds, limits.megabytes))
      reply = state->bury(std::move(sentence));
    else if (state->log.size() > maxLogBytes)
      state->log.clear();
  }
  state->busy = !reply;
  return reply;
}

void Worker::wait(llvm::ArrayRef<Worker *> workers) {
  llvm::SmallVector<pollfd> entries;
  for (Worker *worker : workers)
    if (worker->busy())
      entries.push_back({worker->state->socket, POLLIN, 0});
  ::poll(entries.data(), entries.size(), watchMilliseconds);
}

Reply Worker::call(llvm::StringRef request) {
  Phase previous = enterPhase(Phase::Wait);
  auto exchange = [&] {
    send(request);
    std::optional<Reply> reply;
    for (; !reply; reply = poll())
      wait(this);
    return std::move(*reply);
  };
  Reply reply = exchange();
  if (reply.death && cameFromOutside(*reply.death))
    reply = exchange();
  enterPhase(previous);
  return reply;
}

Reply assay::runIsolated(const std::function<std::string()> &job,
                         Limits limits) {
  return Worker([&](llvm::StringRef) { return job(); }, limits).call("");
}
