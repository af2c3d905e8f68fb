#include "isolation/Interrupt.h"

#include "isolation/Death.h"

#include <csignal>
#include <initializer_list>

// A signal handler takes no context.
static volatile std::sig_atomic_t interruptSeen = 0;

void assay::catchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interruptSeen = 1; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (int number : {SIGINT, SIGTERM})
    sigaction(number, &action, nullptr);
  // A limit on file sizes then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool assay::interrupted() { return interruptSeen != 0; }

bool assay::cameFromOutside(const Death &death) {
  return death.cause == Death::Cause::Signal &&
         death.description.ends_with("(SIGKILL)");
}
