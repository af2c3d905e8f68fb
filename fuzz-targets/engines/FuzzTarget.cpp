#include "fuzz-targets/engines/FuzzTarget.h"

#include "fuzz-targets/engines/Channel.h"
#include "fuzz-targets/engines/LocalTarget.h"
#include "reports/formats/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <unistd.h>

using namespace assay;

namespace {
class RemoteTarget : public FuzzTarget {
public:
  explicit RemoteTarget(Channel::Handle channel)
      : channel(std::move(channel)) {}

  void run(const EngineInput &input, uint8_t *counters, size_t size) override {
    if (std::exchange(last, input) != input)
      channel->ask(input);
    channel->novelty.copyTo(counters, size);
  }

private:
  Channel::Handle channel;
  std::optional<EngineInput> last;
};
} // namespace

/// afl-fuzz puts its fork server in a session of its own. When it is killed, it
/// ends neither that nor its child, and leaves its shared memory.
static void endWithEngine() {
  static auto follow = [] { prctl(PR_SET_PDEATHSIG, SIGKILL); };
  follow();
  pthread_atfork(nullptr, nullptr, follow);
  for (const char *name : {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID"})
    if (int id = 0; llvm::to_integer(std::getenv(name), id))
      shmctl(id, IPC_RMID, nullptr);
}

static llvm::Expected<std::unique_ptr<FuzzTarget>>
openRemoteTarget(llvm::StringRef descriptor) {
  int file = -1;
  Channel::Handle channel =
      llvm::to_integer(descriptor, file) ? Channel::map(file) : nullptr;
  if (!channel)
    return llvm::createStringError(llvm::Twine(channelVariable) +
                                   " names no channel of this build");
  endWithEngine();
  return std::make_unique<RemoteTarget>(std::move(channel));
}

FuzzTarget &FuzzTarget::open(const char *program) {
  constexpr int errorStatus = 2;
  const char *descriptor = std::getenv(channelVariable);
  llvm::Expected<std::unique_ptr<FuzzTarget>> target =
      descriptor ? openRemoteTarget(descriptor) : openLocalTarget(program);
  if (target)
    return *target->release();
  llvm::WithColor::error(llvm::errs(), "mlir-assay")
      << printable(llvm::toString(target.takeError())) << "\n";
  _exit(errorStatus);
}
