// Says which function a place in the code under test belongs to, and whether
// that makes a pass's decisions or only serves them, as containers and builders
// do.

#ifndef ASSAY_PASSES_CODE_CODENAMES_H
#define ASSAY_PASSES_CODE_CODENAMES_H

#include "passes/code/PassCode.h"

#include <memory>

namespace assay {

struct CodeName {
  /// Without its arguments and those of templates. A lambda has the name of the
  /// function around it. Without symbols, it is such as "libMLIR.so+0x1234".
  std::string function;
  /// Empty and zero where they are not known.
  std::string file;
  unsigned line = 0;
  enum Role {
    Helper,
    /// It decides only where a driver of patterns has called it.
    Folder,
    /// It applies folders and patterns for a pass.
    Driver,
    PassLogic
  } role = Helper;
  /// The arguments of its class, if that is a template.
  std::string instance;
};

class CodeNames {
public:
  explicit CodeNames(const PassCode &code);
  ~CodeNames();

  /// With debug information, the innermost inlined function of pass logic.
  const CodeName &at(CodeAddress address);

  /// The same as members of at(), but quick for most of MLIR's helpers.
  llvm::StringRef fileAt(CodeAddress address);
  CodeName::Role roleAt(CodeAddress address);

private:
  struct State;
  std::unique_ptr<State> state;
};

/// The functions that a demangled name speaks of, as CodeName has them: those
/// whose lambdas it is or takes, and then itself.
std::vector<std::string> functionsInName(llvm::StringRef demangled);

} // namespace assay

#endif // ASSAY_PASSES_CODE_CODENAMES_H
