// A line on a terminal that says what a command is doing, and is overwritten.

#ifndef ASSAY_DRIVER_STATUSLINE_H
#define ASSAY_DRIVER_STATUSLINE_H

#include "llvm/Support/raw_ostream.h"

namespace assay {

class StatusLine {
public:
  /// If not, it shows nothing.
  const bool isOnTerminal = llvm::errs().is_displayed();

  void show(std::string line);
  /// It must come before any other output.
  void clear();

private:
  bool isShown = false;
};

} // namespace assay

#endif // ASSAY_DRIVER_STATUSLINE_H
