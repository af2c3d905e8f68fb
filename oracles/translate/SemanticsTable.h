// The meanings of ops, types and library functions, looked up by name so that
// they also serve unregistered dialects.

#ifndef ASSAY_ORACLES_TRANSLATE_SEMANTICSTABLE_H
#define ASSAY_ORACLES_TRANSLATE_SEMANTICSTABLE_H

#include "oracles/ir/Emitter.h"
#include "oracles/translate/values/TypeInfo.h"
#include "registry/Registry.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace assay {

class ModuleTranslator;
class Translator;

/// Emits the op's code, and binds its results.
using OpRule = std::function<void(Translator &, mlir::Operation *)>;

/// From the parts of one element of each operand, gives the parts of one
/// element of each result.
using ElementRule = std::function<core::Scalars(Translator &, mlir::Operation *,
                                                llvm::ArrayRef<core::Scalar>)>;

/// Gives nothing for a type that is not supported.
using TypeRule =
    std::function<std::optional<TypeInfo>(ModuleTranslator &, mlir::Type)>;

/// Emits a call of a function that has no body, and binds the call's results.
using LibraryRule = std::function<void(Translator &, mlir::Operation *call,
                                       mlir::ValueRange arguments)>;

/// What an op that defines a global says about it.
struct GlobalDefinition {
  core::Global storage;
  /// The type of its elements, if it is an array of numbers. Null means bytes.
  const TypeInfo *element = nullptr;
  Part part() const { return element ? element->parts[0] : Part{8}; }
  /// It is defined elsewhere, so its first contents are an input.
  bool isExternal = false;
  /// If set, it runs before the entry function, with the global's block.
  std::function<void(Translator &, core::Scalar)> initialize;
};
using GlobalRule = std::function<std::optional<GlobalDefinition>(
    ModuleTranslator &, mlir::Operation *)>;

class SemanticsTable {
public:
  void op(llvm::StringRef name, OpRule rule) { ops[name] = std::move(rule); }

  /// `table.op<SomeOp>([](Translator &t, SomeOp op) {})`
  template <typename OpT, typename Rule>
  void op(Rule rule) {
    op(OpT::getOperationName(), [rule](Translator &t, mlir::Operation *op) {
      rule(t, llvm::cast<OpT>(op));
    });
  }

  /// An op that works alike on scalars and on each element of vectors and
  /// tensors. A scalar operand goes with every element.
  void elementwise(llvm::StringRef name, ElementRule rule);

  /// The same for one result and one or two operands, each of one part.
  void unary(
      llvm::StringRef name,
      std::function<core::Scalar(Translator &, mlir::Operation *, core::Scalar)>
          rule);
  void binary(llvm::StringRef name,
              std::function<core::Scalar(Translator &, mlir::Operation *,
                                         core::Scalar, core::Scalar)>
                  rule);

  /// A terminator that hands its operands to the op around it.
  void yield(llvm::StringRef name) { ops[name] = nullptr; }

  /// An op that does nothing, and has no results.
  void ignore(llvm::StringRef name);

  /// An op whose results have the parts of its operands, as they are.
  void forward(llvm::StringRef name);

  /// An op with a `sym_name`, a `function_type` and a body that may be empty.
  /// `prologue` runs on each call, with the entry block's arguments bound.
  void function(llvm::StringRef name, OpRule prologue = nullptr) {
    functions[name] = std::move(prologue);
  }

  void global(llvm::StringRef name, GlobalRule rule) {
    globals[name] = std::move(rule);
  }

  /// `name` is such as "builtin.vector".
  void type(llvm::StringRef name, TypeRule rule) {
    types[name] = std::move(rule);
  }

  /// The built-in meaning of an external function, such as "malloc".
  void library(llvm::StringRef name, LibraryRule rule) {
    libraries[name] = std::move(rule);
  }

  /// Asked about a registered op that has no rule under its name, so that one
  /// rule can serve an interface. It returns false to pass.
  void fallback(std::function<bool(Translator &, mlir::Operation *)> rule) {
    fallbacks.push_back(std::move(rule));
  }

  /// Each says whether the encoding of a tensor type makes it sparse.
  std::vector<bool (*)(mlir::Attribute)> sparseEncodings;

  bool isFunction(mlir::Operation *op) const {
    return functions.contains(op->getName().getStringRef());
  }
  bool isGlobal(mlir::Operation *op) const {
    return globals.contains(op->getName().getStringRef());
  }
  /// The built-in meaning of `function`. Null if it has none, or has a body.
  const LibraryRule *findLibraryRule(mlir::Operation *function) const;

  const LibraryRule *findLibraryRule(llvm::StringRef name) const;
  /// Every op that has a meaning under its own name, sorted.
  std::vector<llvm::StringRef> opNames() const;
  bool hasOp(llvm::StringRef name) const { return ops.contains(name); }

private:
  friend class ModuleTranslator;

  friend class Translator;

  llvm::StringMap<OpRule> ops, functions;
  llvm::StringMap<GlobalRule> globals;
  llvm::StringMap<TypeRule> types;
  llvm::StringMap<LibraryRule> libraries;
  std::vector<std::function<bool(Translator &, mlir::Operation *)>> fallbacks;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_SEMANTICSTABLE_H
