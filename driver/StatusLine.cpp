#include "driver/StatusLine.h"

#include <sys/ioctl.h>
#include <unistd.h>

using namespace assay;

void StatusLine::show(std::string line) {
  if (!isOnTerminal)
    return;
  // A line that wraps cannot be overwritten.
  if (winsize size = {}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 &&
                         size.ws_col > 0 && line.size() >= size.ws_col)
    line.resize(size.ws_col - 1);
  llvm::errs() << "\r" + line + "\033[K";
  isShown = true;
}

void StatusLine::clear() {
  if (std::exchange(isShown, false))
    llvm::errs() << "\r\033[K";
}
