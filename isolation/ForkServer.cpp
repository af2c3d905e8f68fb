#include "isolation/ForkServer.h"

#include "isolation/Symbolizer.h"
#include "isolation/Watch.h"
#include "isolation/WatchedCode.h"
#include "isolation/preload/Protocol.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <poll.h>
#include <unistd.h>

using namespace assay;

struct ForkServer::Server {
  Server() = default;
  Server(const Server &) = delete;
  Server &operator=(const Server &) = delete;
  ~Server() { close(socket); }

  /// Nothing if the server has ended.
  std::optional<preload::Answer> answer() const {
    preload::Answer value = 0;
    if (llvm::sys::RetryAfterSignal(-1, recv, socket, &value, sizeof(value),
                                    0) != sizeof(value))
      return std::nullopt;
    return value;
  }

  bool hasAnswer(int milliseconds) const {
    pollfd request = {socket, POLLIN, 0};
    return llvm::sys::RetryAfterSignal(-1, ::poll, &request, 1, milliseconds) >
           0;
  }

  std::string command;
  int socket = -1;
  /// Zero if it did not get ready.
  pid_t process = 0;
  /// What the program printed before it read.
  std::string output, errors;
  std::optional<LoadedFiles> files;
};

static std::array<int, 2> makeSocketPair() {
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  return ends;
}

ForkServer::ForkServer(int socket, pid_t launcher)
    : socket(socket), launcher(launcher), creator(getpid()), user(creator) {}

ForkServer::~ForkServer() {
  close(socket);
  if (getpid() == creator)
    endGroup(launcher);
}

std::unique_ptr<ForkServer>
ForkServer::start(const std::string &program,
                  std::vector<std::string> environment) {
  llvm::file_magic kind;
  if (llvm::identify_magic(program, kind) ||
      (kind != llvm::file_magic::elf_executable &&
       kind != llvm::file_magic::elf_shared_object))
    return nullptr;
  std::string own = libraryOf(reinterpret_cast<const void *>(&makeSocketPair));
  const char *others = getenv("LD_PRELOAD");
  environment.push_back(("LD_PRELOAD=" + llvm::sys::path::parent_path(own) +
                         "/libMLIRAssayForkServer.so" +
                         (others ? ":" + std::string(others) : ""))
                            .str());
  MemoryFile nothing, unread;
  auto [ours, theirs] = makeSocketPair();
  pid_t launcher = startProgram(
      program,
      {nothing.descriptor(), unread.descriptor(), unread.descriptor(), theirs},
      environment);
  close(theirs);
  if (launcher > 0)
    return std::unique_ptr<ForkServer>(new ForkServer(ours, launcher));
  close(ours);
  return nullptr;
}

ForkServer::Server &ForkServer::serverFor(llvm::ArrayRef<std::string> command,
                                          const Limits &limits) {
  constexpr size_t maxServers = 24;
  if (std::exchange(user, getpid()) != getpid())
    servers.clear();
  std::string words = llvm::join(command, llvm::StringRef("\0", 1)) + '\0';
  if (auto known = std::ranges::find(servers, words, &Server::command);
      known != servers.end()) {
    servers.splice(servers.begin(), servers, known);
    return *known;
  }
  if (servers.size() == maxServers)
    servers.pop_back();

  Server &server = servers.emplace_front();
  server.command = words;
  auto [ours, theirs] = makeSocketPair();
  server.socket = ours;
  MemoryFile nothing, output, errors;
  bool isSent =
      words.size() <= preload::maxCommandBytes &&
      preload::Parcel(words).send(
          socket, std::array{nothing.descriptor(), output.descriptor(),
                             errors.descriptor(), theirs});
  close(theirs);
  Phase previous = enterPhase(Phase::Wait);
  int patience = static_cast<int>(std::min(limits.otherSeconds, 600.0) * 1000);
  pid_t started =
      isSent && server.hasAnswer(patience) ? server.answer().value_or(0) : 0;
  if (started > 0 && server.hasAnswer(patience))
    server.process = server.answer().value_or(0);
  else if (started > 0)
    kill(-started, SIGKILL);
  enterPhase(previous);
  server.output = output.read();
  server.errors = errors.read();
  return server;
}

std::optional<ProgramRun> ForkServer::run(llvm::ArrayRef<std::string> command,
                                          llvm::StringRef input,
                                          const Limits &limits,
                                          const ProgramOptions &options,
                                          WatchedCode *code) {
  Server &server = serverFor(command, limits);
  if (server.process == 0)
    return std::nullopt;
  if (code && !server.files)
    server.files.emplace(server.process);

  bool isLost = true;
  auto collect = [&] {
    std::optional<preload::Answer> status = server.answer();
    isLost = !status;
    return status.value_or(0);
  };
  auto start = [&](llvm::ArrayRef<int> streams) -> Child {
    llvm::SmallVector<int> files(streams);
    if (code)
      files.push_back(code->prepare(*server.files));
    char request = 0;
    if (!preload::Parcel({&request, 1}).send(server.socket, files))
      return {};
    return {server.answer().value_or(-1),
            [&] { return server.hasAnswer(watchMilliseconds); }, collect};
  };
  ProgramRun run = runChild(start, input, limits, options);
  if (isLost) {
    servers.pop_front();
    return std::nullopt;
  }
  run.output.insert(0, server.output);
  run.errors.insert(0, server.errors);
  return run;
}
