// The meanings that a user's plugins give to ops and types. They are rewrites,
// which are applied to a copy of a module before it is translated.

#ifndef ASSAY_ORACLES_TRANSLATE_PLUGINS_PLUGINSEMANTICS_H
#define ASSAY_ORACLES_TRANSLATE_PLUGINS_PLUGINSEMANTICS_H

#include "include/mlir-assay/Semantics.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

class SemanticsTable;

struct PluginSemantics {
  explicit PluginSemantics(llvm::ArrayRef<const plugin::Info *> extensions);

  /// A copy of `module` in which every rule is applied, or null if none
  /// applies. Translating it needs addExpansionOps().
  mlir::OwningOpRef<mlir::ModuleOp> operator()(mlir::ModuleOp module) const;

  struct Rule {
    plugin::Semantics::OpRule expand;
    bool isElementwise = false;
    /// The plugin's name.
    std::string owner;
  };
  llvm::StringMap<Rule> ops;
  llvm::StringMap<plugin::Semantics::TypeRule> types;
};

/// Adds the few ops in which expansions say what MLIR's own ops cannot.
void addExpansionOps(SemanticsTable &table);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_PLUGINS_PLUGINSEMANTICS_H
