// Talks to a user's `*-opt` program: many programs a process, with each failure
// pinned on the one program that caused it.

#ifndef ASSAY_PASSES_RUNNERS_TOOL_H
#define ASSAY_PASSES_RUNNERS_TOOL_H

#include "isolation/Subprocess.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <deque>

namespace assay {

class ForkServer;
class WatchedCode;
struct ToolchainOptions;

class Tool {
public:
  /// Without a `server`, each run starts the program anew.
  explicit Tool(const ToolchainOptions &options, ForkServer *server = nullptr);

  /// Null if `program` is a script.
  static std::unique_ptr<ForkServer> startServer(const std::string &program);

  /// The tool's path and its plugins: the start of every command.
  const std::vector<std::string> &command() const { return words; }

  /// A run that the server makes uses `code`.
  ProgramRun run(llvm::ArrayRef<std::string> flags, llvm::StringRef input = "",
                 WatchedCode *code = nullptr) const;

  /// For each of `programs`, what a run on it alone gives. Lines in the errors
  /// count from the start of that program.
  std::vector<ProgramRun>
  runEach(llvm::ArrayRef<std::string> flags,
          llvm::ArrayRef<llvm::StringRef> programs) const;

  /// The stack of `crash`, which `program` caused. The first crash at each
  /// place is run again, to have its frames named.
  std::vector<std::string> stackOf(const ProgramRun &crash,
                                   llvm::ArrayRef<std::string> flags,
                                   llvm::StringRef program);

  /// Checks that this is an MLIR tool, and gives its LLVM version.
  llvm::Expected<std::string> probe() const;

  ForkServer *server;
  /// If set, it makes each run that is given no code, by calling `perform`.
  std::function<void(llvm::function_ref<void(WatchedCode *)> perform)> around;

private:
  std::vector<std::string> commandWith(llvm::ArrayRef<std::string> flags) const;
  std::optional<ProgramRun> runOrRecall(llvm::ArrayRef<std::string> command,
                                        llvm::StringRef input,
                                        const ProgramOptions &options) const;
  void runTogether(llvm::ArrayRef<std::string> flags,
                   llvm::ArrayRef<llvm::StringRef> programs,
                   std::vector<ProgramRun> &results) const;

  std::vector<std::string> words;
  Limits limits;
  mutable std::deque<std::pair<std::string, ProgramRun>> recent;
  /// By their unnamed frames.
  llvm::StringMap<std::vector<std::string>> namedStacks;
};

/// Whether the tool ended in another way than by success or a reported failure.
bool hasCrashed(const ProgramRun &run);

/// A diagnostic that a tool printed about its standard input.
struct ToolError {
  /// Zero if it has no place.
  unsigned line = 0, column = 0;
  std::string message;
};

/// Those that are in `errors`.
std::vector<ToolError> toolErrors(llvm::StringRef errors);

/// The first error in `errors`, or else their first line.
ToolError firstToolError(llvm::StringRef errors);

/// The functions of LLVM's or a sanitiser's stack dump, innermost first.
std::vector<std::string> parseStackDump(llvm::StringRef errors);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_TOOL_H
