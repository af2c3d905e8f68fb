#include "isolation/preload/Recorder.h"

#include "isolation/preload/Protocol.h"

#include <csignal>
#include <cstdlib>
#include <execinfo.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

using namespace assay::preload;

#ifdef __x86_64__
// NOLINTBEGIN(performance-no-int-to-ptr): registers hold numbers

/// The gate returns here.
extern "C" const char assayGateExit[];
asm(".pushsection .text\n.hidden assayGateExit\nassayGateExit: int3\n"
    ".popsection");

static constexpr uint8_t breakpointByte = 0xCC;
static constexpr int anyAccess = PROT_READ | PROT_WRITE | PROT_EXEC;

// A signal handler takes no context.
static struct {
  int file;
  CodeRecord *record;
  /// Where the tool's own code is, while a copy has its place.
  std::array<uint8_t *, std::tuple_size_v<decltype(CodeRecord::copies)>> parked;
  uint8_t gateByte;
  greg_t gateCaller;
} state;

static uint8_t *bytesAt(uintptr_t address) {
  return reinterpret_cast<uint8_t *>(address);
}

static void useCopies(bool wanted) {
  CodeRecord &record = *state.record;
  for (size_t number = 0; number < record.numCopies; ++number) {
    auto [start, size, offset] = record.copies[number];
    uint8_t *home = bytesAt(start), *&parked = state.parked[number];
    if (wanted) {
      parked = static_cast<uint8_t *>(
          mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
      mremap(home, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, parked);
      if (mmap(home, size, anyAccess, MAP_SHARED | MAP_FIXED, state.file,
               offset) == MAP_FAILED)
        abort();
    } else {
      mremap(parked, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, home);
    }
  }
  record.isInGate = wanted;
}

static void closeGate() {
  state.gateByte = std::exchange(*bytesAt(state.record->gate), breakpointByte);
}

/// Whether `address` has a breakpoint of a copy, which it then clears.
static bool clearBreakpoint(uintptr_t address) {
  CodeRecord &record = *state.record;
  for (size_t number = 0; record.isInGate && number < record.numCopies;
       ++number) {
    size_t offset = address - record.copies[number].start;
    if (offset < record.copies[number].size)
      return (*bytesAt(address) = state.parked[number][offset]) !=
             breakpointByte;
  }
  return false;
}

static void onFatalSignal(int number) {
  CodeRecord &record = *state.record;
  record.numFrames = backtrace(record.frames.data(), record.frames.size());
  std::signal(number, SIG_DFL);
  raise(number);
}

static void onTrap(int number, siginfo_t *, void *context) {
  CodeRecord &record = *state.record;
  greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
  uintptr_t address = --registers[REG_RIP];
  auto exit = reinterpret_cast<greg_t>(assayGateExit);
  if (registers[REG_RIP] == exit) {
    useCopies(false);
    closeGate();
    registers[REG_RIP] = state.gateCaller;
  } else if (address == record.gate && !record.isInGate) {
    *bytesAt(address) = state.gateByte;
    state.gateCaller =
        std::exchange(*reinterpret_cast<greg_t *>(registers[REG_RSP]), exit);
    useCopies(true);
  } else if (!clearBreakpoint(address)) {
    onFatalSignal(number);
  } else if (record.count < record.reached.size()) {
    if (record.wantsStacks && record.count < record.stacks.size()) {
      auto &stack = record.stacks[record.count];
      stack[backtrace(stack.data(), stack.size() - 1)] = nullptr;
    }
    record.reached[record.count++] = address;
  }
}

void assay::preload::recordCode(int file) {
  void *memory = mmap(nullptr, sizeof(CodeRecord), PROT_READ | PROT_WRITE,
                      MAP_SHARED, file, 0);
  if (memory == MAP_FAILED)
    return;
  state.file = file;
  CodeRecord &record = *(state.record = static_cast<CodeRecord *>(memory));
  for (const auto &copy : std::span(record.copies).first(record.numCopies))
    if (mprotect(bytesAt(copy.start), copy.size, anyAccess) != 0)
      return;

  struct sigaction action = {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &action, nullptr);
  action.sa_handler = onFatalSignal;
  action.sa_flags = SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    sigaction(number, &action, nullptr);
  if (record.gate)
    closeGate();
  else
    useCopies(true);
}

// NOLINTEND(performance-no-int-to-ptr)
#else
void assay::preload::recordCode(int) {}
#endif
