// The globals of a function that may be called at any time: which are inputs,
// which are observed, and which carry state from call to call.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_GLOBALS_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_GLOBALS_H

#include "oracles/translate/outside/World.h"

#include "llvm/ADT/StringSet.h"

namespace assay {

class EntryGlobals {
public:
  explicit EntryGlobals(Translator &t);

  /// Calls `visit` for each that the outside may write.
  void forEachMutable(
      llvm::function_ref<void(const Interface::ObservedGlobal &, const Span &)>
          visit);
  /// Compares their first contents, and then lets the input replace those.
  void prepare();
  void observe();

private:
  void observeOne(size_t index, const std::string &name);

  Translator &t;
  Interface &interface;
  /// Of each of Interface::observedGlobals.
  llvm::SmallVector<Scalar> blocks;
};

/// The private globals that a source or its target may write, by their paths.
class ModuleState {
public:
  ModuleState(const SymbolIndex &source, const SymbolIndex &target);

  std::vector<llvm::StringRef> globals;
  /// The functions that use them, or call one that does.
  llvm::StringSet<> users;
  /// Those of the users that are public in both.
  std::vector<llvm::StringRef> entries;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_GLOBALS_H
