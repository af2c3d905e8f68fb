#include "isolation/Interrupt.h"

#include <chrono>
#include <csignal>
#include <initializer_list>

// A signal handler takes no context.
static volatile std::sig_atomic_t interruptSeen = 0;
static std::chrono::steady_clock::time_point firstInterrupt;

static void onInterrupt(int number) {
  auto now = std::chrono::steady_clock::now();
  if (!interruptSeen)
    firstInterrupt = now;
  interruptSeen = 1;
  // One request may come twice: `timeout` signals its child, then its group.
  if (now - firstInterrupt < std::chrono::seconds(1))
    return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void assay::catchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = onInterrupt;
  action.sa_flags = SA_RESTART;
  for (int number : {SIGINT, SIGTERM})
    sigaction(number, &action, nullptr);
}

bool assay::interrupted() { return interruptSeen != 0; }
