#include "fuzz-targets/engines/Channel.h"

#include <climits>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace assay;

// std::atomic::wait() does not work between processes.
static void sleepWhile(std::atomic<uint32_t> &word, uint32_t value) {
  syscall(SYS_futex, &word, FUTEX_WAIT, value, nullptr, nullptr, 0);
}

static void announce(std::atomic<uint32_t> &word, uint32_t value) {
  word = value;
  syscall(SYS_futex, &word, FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
}

void Channel::Unmap::operator()(Channel *channel) const {
  munmap(channel, sizeof(Channel));
}

Channel::Handle Channel::map(int file) {
  struct stat status = {};
  if (fstat(file, &status) != 0)
    return nullptr;
  bool isNew = status.st_size == 0;
  if (isNew ? ftruncate(file, sizeof(Channel)) != 0
            : status.st_size != sizeof(Channel))
    return nullptr;
  void *memory = mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE,
                      MAP_SHARED, file, 0);
  if (memory == MAP_FAILED)
    return nullptr;
  return Handle(isNew ? new (memory) Channel()
                      : static_cast<Channel *>(memory));
}

void Channel::ask(const EngineInput &given) {
  auto awaitAnswer = [&] {
    for (uint32_t last; (last = answered) != asked;)
      sleepWhile(answered, last);
  };
  // An engine that was killed may have left a question.
  if (asked != answered)
    announce(asked, asked);
  awaitAnswer();
  input = given;
  announce(asked, asked + 1);
  awaitAnswer();
}

EngineInput Channel::next() {
  announce(answered, taken);
  while (asked == taken)
    sleepWhile(asked, taken);
  novelty.clear();
  taken = asked.load();
  return input;
}
