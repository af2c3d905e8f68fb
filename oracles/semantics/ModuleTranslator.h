// Translates an entry function, and all that it needs, into one core program.

#ifndef ASSAY_ORACLES_SEMANTICS_MODULETRANSLATOR_H
#define ASSAY_ORACLES_SEMANTICS_MODULETRANSLATOR_H

#include "oracles/Verdict.h"
#include "oracles/core/Input.h"
#include "oracles/semantics/SemanticsTable.h"
#include "oracles/semantics/SymbolIndex.h"

#include "mlir/IR/BuiltinAttributeInterfaces.h"

namespace assay {

class TypeLayout;

/// What the translations of a source and of its target share.
struct Interface {
  /// The source's symbols. They say what is observed, in both programs.
  const SymbolIndex &source;
  bool allowReassociation = false;
  bool aliasArguments = false;
  bool assumesSizesFitVectors = false;
  /// False where the source only runs, and has no target.
  bool hasTarget = true;
  /// The bytes that a pointer argument points to.
  static constexpr uint64_t usualPointeeBytes = 128;
  uint64_t pointeeBytes = usualPointeeBytes;
  /// The source loads pointers, so those bytes may have to hold some.
  bool loadsPointers = false;
  /// The rank of every unranked argument.
  std::optional<unsigned> unrankedRank;

  /// The input slots of each argument of the source.
  struct Argument {
    mlir::Type type;
    /// Of a buffer: its shape, and a slot for each dynamic size.
    llvm::SmallVector<int64_t> shape;
    llvm::SmallVector<unsigned> sizes;
    /// Of a buffer: one slot, and the slot's elements that make one of its own.
    /// Of any other: a slot for each number or pointer.
    llvm::SmallVector<unsigned> values;
    unsigned lanes = 0;
  };
  std::vector<Argument> arguments;

  /// The source's public globals that can change.
  struct ObservedGlobal {
    llvm::StringRef path;
    uint64_t size;
    Part part;
  };
  std::vector<ObservedGlobal> observedGlobals;

  std::vector<core::InputSlot> slots;
  llvm::StringMap<unsigned> slotsByName;
  std::vector<std::string> assumptions;

  /// The number of the slot with this name, width and format.
  unsigned addSlot(const core::InputSlot &slot);
};

class ModuleTranslator {
public:
  ModuleTranslator(const SemanticsTable &semantics, mlir::ModuleOp root,
                   const SymbolIndex &symbols, Interface &interface);

  /// Builds `program` around `function`, which is or stands for the source's
  /// `sourceFunction`. False if `failure` is set.
  bool translate(mlir::Operation *function, mlir::Operation *sourceFunction);

  /// Null for a type without semantics.
  const TypeInfo *findType(mlir::Type type);

  /// Keeps the first failure.
  void fail(Verdict verdict, mlir::Operation *op, const llvm::Twine &reason);

  /// Whether this is the source of a comparison. Where an op's description is
  /// ambiguous, a source takes the strict reading and any other the lenient.
  bool isStrict() const {
    return interface.hasTarget && &symbols == &interface.source;
  }

  /// Names an approximation in the verdict.
  void assume(const llvm::Twine &assumption);

  /// The core function for a function op with a body, translated in due course.
  unsigned functionIndex(mlir::Operation *function);

  /// The block of a global op. Zero, with `failure` set, if it has no meaning.
  int32_t globalBlock(mlir::Operation *global);
  /// The block of a global that has no op.
  int32_t addGlobal(GlobalDefinition definition, llvm::StringRef name = "");
  /// The same for the first request under `name`; later ones give that block.
  int32_t namedGlobal(llvm::StringRef name, core::Global storage);
  /// A dense array that holds `value`. The contents of an elided resource are
  /// an input.
  std::optional<GlobalDefinition> describeElements(mlir::ElementsAttr value);
  /// The Constant block that holds `value`, or zero with `failure` set.
  int32_t constantBlock(mlir::ElementsAttr value, mlir::Operation *user);

  /// The number of a label in `program`, the same for equal labels.
  unsigned label(const core::Label &label);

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

  /// The layout of `llvm` types in each module, once it has been asked for.
  llvm::SmallDenseMap<mlir::Operation *, std::shared_ptr<TypeLayout>> layouts;

  /// An op has turned the address of a buffer into an integer.
  bool hasTakenAddress = false;

private:
  static constexpr uint64_t maxGlobalBytes = uint64_t(1) << 28;

  /// Makes the first contents of a global the input slot `name`.
  void initializeFromInput(GlobalDefinition &definition, llvm::StringRef name);

  std::deque<TypeInfo> typeStorage;
  llvm::SmallDenseMap<mlir::Type, const TypeInfo *, 16> typeInfos;
  llvm::SmallDenseMap<mlir::Operation *, unsigned> functionIndices;
  llvm::SmallVector<mlir::Operation *> pendingFunctions;
  /// By the address of a global op or of an attribute.
  llvm::SmallDenseMap<const void *, int32_t> blocks;
  llvm::StringMap<int32_t> namedBlocks;
  std::deque<
      std::pair<int32_t, std::function<void(Translator &, core::Scalar)>>>
      pendingInitializers;
  unsigned typeDepth = 0;
  uint64_t globalBytes = 0;
  llvm::StringMap<unsigned> labelsByName;
};

/// Where an op is, as "file:line:column", or nothing if that is not known.
std::string describeLocation(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_MODULETRANSLATOR_H
