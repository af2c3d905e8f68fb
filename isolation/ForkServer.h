// Runs a program many times for the price of one start, by forking it where it
// first reads its input. preload/Protocol.h says how.

#ifndef ASSAY_ISOLATION_FORKSERVER_H
#define ASSAY_ISOLATION_FORKSERVER_H

#include "isolation/Subprocess.h"

#include <list>
#include <memory>

namespace assay {

class WatchedCode;

/// Processes that are forked later may use it too, each with servers of its
/// own.
class ForkServer {
public:
  /// Null for a script. `environment` is as in ProgramOptions.
  static std::unique_ptr<ForkServer>
  start(const std::string &program, std::vector<std::string> environment);
  ~ForkServer();

  /// As runProgram(). Nothing if the program cannot be served: if it is linked
  /// statically or with a sanitiser, has threads by the time that it reads, or
  /// ends without reading. With `code`, the run uses that.
  std::optional<ProgramRun> run(llvm::ArrayRef<std::string> command,
                                llvm::StringRef input, const Limits &limits,
                                const ProgramOptions &options,
                                WatchedCode *code);

private:
  struct Server;

  ForkServer(int socket, pid_t launcher);
  Server &serverFor(llvm::ArrayRef<std::string> command, const Limits &limits);

  int socket;
  pid_t launcher, creator, user;
  /// The last one used comes first.
  std::list<Server> servers;
};

} // namespace assay

#endif // ASSAY_ISOLATION_FORKSERVER_H
