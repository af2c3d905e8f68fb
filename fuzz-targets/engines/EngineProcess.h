// A running libFuzzer or afl-fuzz that feeds one channel. It ends with the
// process that started it, however that ends.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_ENGINEPROCESS_H
#define ASSAY_FUZZ_TARGETS_ENGINES_ENGINEPROCESS_H

#include "fuzz-targets/engines/Installation.h"
#include "fuzz-targets/engines/Workspace.h"

#include <optional>
#include <sys/types.h>

namespace assay {

class EngineProcess {
public:
  /// The folder of a workspace that holds the first inputs.
  static constexpr llvm::StringLiteral startFolder = "start";

  /// The engines of one workspace have different numbers, and share what they
  /// find. `channel` is the descriptor of a Channel's file.
  EngineProcess(const EngineFiles &files, const Workspace &workspace,
                unsigned number, uint64_t seed, int channel);
  EngineProcess(const EngineProcess &) = delete;
  EngineProcess &operator=(const EngineProcess &) = delete;
  ~EngineProcess();

  /// If it has ended: how, and the last that it said. Call this often, for it
  /// also keeps the log short.
  std::optional<std::string> poll();

private:
  std::string logPath;
  pid_t process = 0;
  int startError = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_ENGINEPROCESS_H
