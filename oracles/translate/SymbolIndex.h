// Finds functions and globals by name, also where their ops are unregistered.

#ifndef ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H
#define ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseMap.h"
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
/// Whether the linker may put another definition in its place.
bool isInterposable(mlir::Operation *symbol);
/// Whether a module that does not use it may leave it out.
bool isDiscardable(mlir::Operation *symbol);
/// Whether an `llvm.func` hands the attribute `name` on to LLVM.
bool hasPassthrough(mlir::Operation *function, llvm::StringRef name);
/// Of a function or a call; null if it has none of that name.
mlir::Attribute argumentAttribute(mlir::Operation *op, unsigned argument,
                                  llvm::StringRef name);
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

  /// The ops of the module that have this name.
  llvm::ArrayRef<mlir::Operation *> opsNamed(llvm::StringRef name) const;
  /// The calls that name `function`.
  llvm::ArrayRef<mlir::Operation *> callsOf(mlir::Operation *function) const;

  /// In the order of the text.
  llvm::SmallVector<mlir::Operation *> functions, globals;
  /// Some op that holds symbols was not looked into, such as a `gpu.module`.
  bool hasUnknownScope = false;
  /// The lists of constructors and destructors.
  llvm::SmallVector<mlir::Operation *, 0> lifetimeLists;

private:
  void add(mlir::Operation *scope, const std::string &prefix,
           const SemanticsTable &semantics);

  llvm::DenseMap<std::pair<mlir::Operation *, mlir::StringAttr>,
                 mlir::Operation *>
      byName;
  llvm::StringMap<mlir::Operation *> byPath;
  llvm::DenseMap<mlir::Operation *, llvm::StringRef> paths;
  mlir::ModuleOp root;
  /// Filled on the first request.
  using Ops = llvm::SmallVector<mlir::Operation *, 2>;
  mutable llvm::DenseMap<mlir::OperationName, Ops> byOpName;
  mutable std::optional<llvm::DenseMap<mlir::Operation *, Ops>> calls;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_SYMBOLINDEX_H
