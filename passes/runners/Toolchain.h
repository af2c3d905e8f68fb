// The compiler under test: the linked MLIR with its plugins, or a user's tool.

#ifndef ASSAY_PASSES_RUNNERS_TOOLCHAIN_H
#define ASSAY_PASSES_RUNNERS_TOOLCHAIN_H

#include "isolation/Death.h"
#include "passes/runners/Plugins.h"
#include "passes/runners/Runner.h"

#include "mlir/IR/DialectRegistry.h"

#include <memory>

namespace assay {

namespace plugin {
struct Info;
} // namespace plugin

class ForkServer;

struct ToolchainOptions {
  std::vector<std::string> passPlugins, dialectPlugins;
  /// An `*-opt` program. The plugins then load into it, and not here.
  std::string tool;
  Limits limits;
  /// Libraries of which all is wanted: dialects, passes, semantics and
  /// generators. With a tool, only the last two.
  std::vector<std::string> wholePlugins;
  /// The passes see no locations, and so cannot put one into a program.
  bool hidesLocations = false;
};

struct PassListing {
  std::string name, description;
};

/// Does nothing after its first call.
void registerPassesOfMLIR();

class Toolchain {
public:
  /// Registers passes with MLIR for good, so a process has one set of them.
  static llvm::Expected<std::unique_ptr<Toolchain>>
  load(ToolchainOptions options);

  /// Where a tool has the version of the linked MLIR: that MLIR, with the
  /// tool's plugins if they load here. Else null.
  std::unique_ptr<Toolchain> loadTwin() const;

  const ToolchainOptions &options() const { return settings; }
  bool isExternal() const { return !settings.tool.empty(); }

  /// Such as "mlir-opt" and "22.1.8". A tool's version may be "unknown".
  std::string toolName() const;
  const std::string &version() const { return mlirVersion; }

  /// The user's plugins that add semantics or generators, each once.
  llvm::ArrayRef<const plugin::Info *> extensions() const { return extending; }

  /// Single-threaded; knows every dialect, and allows unregistered ones.
  std::unique_ptr<mlir::MLIRContext> makeContext() const;

  /// A context has at most one runner, which owns its action handler.
  std::unique_ptr<Runner> makeRunner(mlir::MLIRContext &context) const;

  /// Every registered pass and pipeline, by name.
  const std::vector<PassListing> &passes() const;
  /// Whether the file is that of a plugin which is not bundled.
  bool isUsersPlugin(llvm::StringRef path) const;
  bool hasPass(llvm::StringRef name) const;

  /// Whose passes `pipeline` tests, such as "MLIR 22.1.8", "bundled plugin
  /// 'cache' on MLIR 22.1.8" or "tool /usr/bin/llzk-opt (MLIR 20.1.8)".
  std::string describe(llvm::StringRef pipeline) const;

  /// A text that changes with the limits, and with the files of this program,
  /// MLIR, the plugins and the tool. Nothing if the tool is a wrapper, such as
  /// a script.
  std::optional<std::string> describeFiles() const;

  /// Of a tool that runs under a fork server; else null.
  ForkServer *forkServer() const { return server.get(); }

  /// The files with the code of a tool's passes, without symbolic links. There
  /// are none unless it runs under a fork server.
  std::vector<std::string> codeFiles() const;

  /// The words of a command that runs an anchored `pipeline` without this
  /// program, with the plugins that it and the text `program` need. The
  /// pipeline is the last word, and the input file is left to add.
  std::vector<std::string> command(llvm::StringRef pipeline,
                                   llvm::StringRef program = "") const;

private:
  Toolchain() = default;

  ToolchainOptions settings;
  std::string mlirVersion;
  std::shared_ptr<ForkServer> server;
  mlir::DialectRegistry registry;
  std::vector<Plugin> plugins;
  std::vector<const plugin::Info *> extending;
  mutable std::vector<PassListing> listing;
};

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_TOOLCHAIN_H
