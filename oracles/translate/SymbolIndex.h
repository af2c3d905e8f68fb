// Finds functions and globals by name, also where their ops are unregistered,
// and the ops of a module by their names and traits.

#ifndef ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H
#define ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H

#include "oracles/translate/Traits.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

class SemanticsTable;

/// The types of a function op, with or without a body.
struct Signature {
  explicit Signature(mlir::Operation *function);
  llvm::SmallVector<mlir::Type> arguments, results;
};

/// Whether code outside the outermost module can name it.
bool isPublicSymbol(mlir::Operation *symbol);
bool hasBody(mlir::Operation *function);

class SymbolIndex {
public:
  SymbolIndex(mlir::ModuleOp module, const SemanticsTable &semantics);

  /// What `name` means inside `user`, or null.
  mlir::Operation *lookup(mlir::Operation *user,
                          mlir::SymbolRefAttr name) const;

  /// A path is a name, after those of the modules around it, as in "lib::f".
  /// Modules without names go by their position.
  mlir::Operation *lookupPath(llvm::StringRef path) const {
    return byPath.lookup(path);
  }
  llvm::StringRef pathOf(mlir::Operation *symbol) const {
    return paths.lookup(symbol);
  }

  /// The symbols that `op`, or an op inside it, names.
  llvm::SmallVector<mlir::Operation *> referencesOf(mlir::Operation *op) const;

  /// The ops of the module that have this name, or this trait.
  llvm::ArrayRef<mlir::Operation *> opsNamed(llvm::StringRef name) const;
  llvm::ArrayRef<mlir::Operation *> opsWith(Trait trait) const;
  bool has(Trait trait) const { return !opsWith(trait).empty(); }
  size_t opCount() const;
  /// The calls that name `function`.
  llvm::ArrayRef<mlir::Operation *> callsOf(mlir::Operation *function) const;

  /// The symbols whose address the module takes.
  struct Addressed {
    llvm::SetVector<mlir::Operation *> functions, globals;
  };
  const Addressed &addressed() const;

  /// In the order of the text.
  llvm::SmallVector<mlir::Operation *> functions, globals;
  /// Some op that holds symbols was not looked into.
  bool hasUnknownScope = false;
  /// Some function has no body, or may get another from the linker.
  bool hasExternalFunction = false;
  /// The lists of constructors and destructors.
  llvm::SmallVector<mlir::Operation *, 0> lifetimeLists;

private:
  using Ops = llvm::SmallVector<mlir::Operation *, 2>;
  using OpsByName = llvm::MapVector<mlir::OperationName, Ops>;

  void add(mlir::Operation *scope, const std::string &prefix);
  const OpsByName &opsByName() const;

  mlir::ModuleOp root;
  const SemanticsTable &semantics;
  llvm::DenseMap<std::pair<mlir::Operation *, mlir::StringAttr>,
                 mlir::Operation *>
      byName;
  llvm::StringMap<mlir::Operation *> byPath;
  llvm::DenseMap<mlir::Operation *, llvm::StringRef> paths;

  // Each is filled on the first request.
  mutable OpsByName byOpName;
  mutable std::array<std::optional<Ops>, numTraits> byTrait;
  mutable std::optional<llvm::DenseMap<mlir::Operation *, Ops>> calls;
  mutable std::optional<Addressed> addressedSymbols;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H
