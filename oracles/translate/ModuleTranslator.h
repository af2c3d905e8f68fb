// Translates an entry function, and all that it needs, into one core program.

#ifndef ASSAY_ORACLES_TRANSLATE_MODULETRANSLATOR_H
#define ASSAY_ORACLES_TRANSLATE_MODULETRANSLATOR_H

#include "oracles/translate/Interface.h"
#include "oracles/translate/SemanticsTable.h"

#include "mlir/IR/BuiltinAttributeInterfaces.h"

namespace assay {

class ModuleTranslator {
public:
  ModuleTranslator(const SemanticsTable &semantics, mlir::ModuleOp root,
                   const SymbolIndex &symbols, Interface &interface);

  /// Builds `program` around the entry function that `emitEntry` writes. False
  /// if `failure` is set.
  bool translate(llvm::function_ref<void(Translator &)> emitEntry);

  /// Prints `program` to an open file, with what the verifier says of it.
  void dump(int descriptor, const llvm::Twine &title) const;

  /// Null for a type without semantics.
  const TypeInfo *findType(mlir::Type type);

  /// Keeps the first failure.
  void fail(Verdict verdict, mlir::Operation *op, const llvm::Twine &reason);

  /// Whether this is the source of a comparison. Where an op's description is
  /// ambiguous, a source takes the strict reading and any other the lenient.
  bool isStrict() const {
    return interface.target && &symbols == &interface.source;
  }

  bool isTarget() const { return interface.target && !isStrict(); }

  /// Names an approximation in the verdict.
  void assume(const llvm::Twine &assumption);

  /// The core function for a function op with a body, translated in due course.
  unsigned functionIndex(mlir::Operation *function);

  /// A core function without parameters, which `emit` writes on the first
  /// request under `name`.
  unsigned helper(llvm::StringRef name,
                  llvm::function_ref<void(Translator &)> emit);

  /// The block of a global op. Zero, with `failure` set, if it has no meaning.
  int32_t globalBlock(mlir::Operation *global);
  /// The block of a global that has no op.
  int32_t addGlobal(GlobalDefinition definition, llvm::StringRef name = "");
  /// The block of a global of zeros, the same for each request under `name`.
  int32_t namedGlobal(llvm::StringRef name, uint64_t size);
  /// The empty block whose start is the address of `function`.
  int32_t functionBlock(mlir::Operation *function);
  bool isNamedGlobal(int32_t block) const;
  /// A dense array that holds `value`. The contents of an elided resource are
  /// an input.
  std::optional<GlobalDefinition> describeElements(mlir::ElementsAttr value);
  /// The Constant block that holds `value`, or zero with `failure` set.
  int32_t constantBlock(mlir::ElementsAttr value, mlir::Operation *user);

  /// The number of a label in `program`, the same for equal labels.
  unsigned label(const core::Label &label);

  /// What others keep for this module: one of each type.
  template <typename State>
  State &state() {
    return states.table<State>();
  }

  const SemanticsTable &semantics;
  mlir::ModuleOp root;
  const SymbolIndex &symbols;
  Interface &interface;
  core::Program program;

  struct Failure {
    Verdict verdict;
    std::string reason;
  };
  std::optional<Failure> failure;

  /// The elements of each global of `program`; null means bytes.
  std::vector<const TypeInfo *> globalElements;

  /// The core::FloatFlags that the op being translated gives to its float ops.
  uint16_t impliedFreedoms = 0;

  /// An op has turned the address of a buffer into an integer.
  bool hasTakenAddress = false;
  void takeAddress();

  /// False around native code, whose accesses nobody sees.
  bool checksPromises = true;
  /// A target has a promise that a native run would take on trust.
  bool owesPromises = false;
  /// The calls of external functions. Their code is that of the world outside.
  llvm::SmallPtrSet<const void *, 4> externalCalls;

private:
  static constexpr uint64_t maxGlobalBytes = uint64_t(1) << 28;

  /// Makes the first contents of a global the input slot `name`.
  void initializeFromInput(GlobalDefinition &definition, llvm::StringRef name);
  /// Lets the input replace the contents of a constant, if the source's is
  /// weak.
  void letLinkerReplace(mlir::Operation *global, GlobalDefinition &definition);

  Registry states;
  std::deque<TypeInfo> typeStorage;
  llvm::SmallDenseMap<mlir::Type, const TypeInfo *, 16> typeInfos;
  llvm::SmallDenseMap<mlir::Operation *, unsigned> functionIndices;
  llvm::SmallVector<mlir::Operation *> pendingFunctions;
  /// By the address of a global op or of an attribute.
  llvm::SmallDenseMap<const void *, int32_t> blocks;
  llvm::StringMap<int32_t> namedBlocks;
  llvm::StringMap<unsigned> helpers;
  std::deque<
      std::pair<int32_t, std::function<void(Translator &, core::Scalar)>>>
      pendingInitializers;
  unsigned typeDepth = 0;
  uint64_t globalBytes = 0;
  llvm::StringMap<unsigned> labelsByName;
};

/// The op behind core::Emitter::origin, or null.
inline mlir::Operation *opAt(const void *origin) {
  return static_cast<mlir::Operation *>(const_cast<void *>(origin));
}

/// Where an op is, as "file:line:column", or nothing if that is not known.
std::string describeLocation(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_MODULETRANSLATOR_H
