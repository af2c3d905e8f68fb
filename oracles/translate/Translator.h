// Translates one MLIR function into core IR. This is what the rule of an op
// works with.
//
// A tensor value owns its block. `view` and `parts` borrow it. `take` gives a
// block that the rule may change, and must then bind, pass on or discard. The
// translator discards a tensor after its last use.

#ifndef ASSAY_ORACLES_TRANSLATE_TRANSLATOR_H
#define ASSAY_ORACLES_TRANSLATE_TRANSLATOR_H

#include "oracles/translate/ModuleTranslator.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/values/View.h"

#include "mlir/IR/OpDefinition.h"

namespace assay {

class Translator : public core::Emitter {
public:
  Translator(ModuleTranslator &module, unsigned function);

  ModuleTranslator &module;

  /// The op that is being translated, or null.
  mlir::Operation *currentOp() const { return opAt(origin); }

  /// The verdict becomes `unsupported` or `invalid-ir`. The rule may then
  /// return without binding its results.
  void unsupported(const llvm::Twine &what);
  void invalid(const llvm::Twine &why);

  // Types. Those of an op's operands, results and block arguments are known to
  // be supported before its rule runs; for any other use `module.findType`.
  const TypeInfo &info(mlir::Type type) { return *module.findType(type); }
  /// Of a scalar type, or of the elements of a shaped one.
  Part elementPart(mlir::Type type);
  unsigned widthOf(mlir::Type type) { return elementPart(type).width; }
  core::Format formatOf(mlir::Type type) { return elementPart(type).format; }
  /// The parts of `types`, as new variables, unspecified bits or poison.
  Scalars variables(mlir::TypeRange types);
  Scalars unspecifiedOf(mlir::Type type);
  Scalars poisonOf(mlir::Type type);

  /// Element `index` of a slot, or element 0.
  Scalar read(unsigned slot, Scalar index = {});
  /// The start of ModuleTranslator::namedGlobal, which the program cannot see.
  core::Pointer hiddenMemory(llvm::StringRef name, uint64_t size = 8) {
    return {constant(32, module.namedGlobal(name, size)), i64(0)};
  }

  // Reading values.
  Scalars parts(mlir::Value value);
  Scalars parts(mlir::ValueRange values);
  /// Of a value with one part.
  Scalar scalar(mlir::Value value);
  /// As an i64.
  Scalar index(mlir::OpFoldResult value);
  Scalars indices(llvm::ArrayRef<mlir::OpFoldResult> values);
  /// For offsets, bounds and masks that an op may not need to look at: poison
  /// among them is undefined in the source.
  void forbidPoison(llvm::ArrayRef<Scalar> values);
  core::Pointer pointer(mlir::Value value);
  View view(mlir::Value value);
  /// The sizes of a shape whose dynamic ones are `dynamicSizes`, in order.
  Scalars sizes(llvm::ArrayRef<int64_t> shape, mlir::ValueRange dynamicSizes);

  /// Like `parts`, but a tensor is moved if this is its last use, and copied
  /// otherwise. The code must run at most once each time that the op runs.
  Scalars take(mlir::OpOperand &operand);
  Scalars take(mlir::OperandRange operands);
  /// Where an op writes its output: a memref itself, or a tensor of its own.
  View takeView(mlir::OpOperand &operand);

  // Defining values. A size that differs from its type's is undefined.
  void bind(mlir::Value value, llvm::ArrayRef<Scalar> parts);
  void bind(mlir::Value value, core::Pointer pointer);
  void bind(mlir::Value value, const View &view);
  /// Shares out `parts` among `values`.
  void bindAll(mlir::ValueRange values, llvm::ArrayRef<Scalar> parts);
  /// A tensor whose block belongs to another, and outlives all uses of `value`.
  void bindBorrowed(mlir::Value value, const View &view);
  /// Binds the value of an integer, float, array or elements attribute.
  void bindConstant(mlir::Value value, mlir::Attribute attribute);
  bool hasBoundResults(mlir::Operation *op) const;

  // Regions. Each may be emitted several times.
  /// Any graph of blocks. `arguments` pass to the region; the result is what
  /// it yields, taken.
  Scalars runRegion(mlir::Region &region, llvm::ArrayRef<Scalar> arguments,
                    mlir::TypeRange yieldedTypes);
  /// The same for a region whose arguments are bound.
  Scalars runBoundRegion(mlir::Region &region, mlir::TypeRange yieldedTypes);
  /// Runs the first region of `op` or else the second, which may be empty, and
  /// binds the results of `op` to what it yields.
  void runEitherRegion(mlir::Operation *op, Scalar condition);
  /// All ops of a block whose arguments are bound, but for its terminator,
  /// which is returned. Call `yielded` or `endUses` on that afterwards.
  mlir::Operation *runBlock(mlir::Block &block);
  /// One op of such a block.
  void translate(mlir::Operation *op);
  /// Takes all operands of a terminator, then calls `endUses`.
  Scalars yielded(mlir::Operation *terminator);
  /// Discards the tensors whose last use was in `op`, unless they were moved.
  void endUses(mlir::Operation *op);
  /// Jumps to successor number `successor` of a terminator, in the
  /// region that `runRegion` is emitting; with a `condition`, only if that
  /// holds.
  void branch(mlir::Operation *op, unsigned successor, Scalar condition = {});
  /// Jumps to the successor after the first whose case is `value`, or else to
  /// the first. `cases` may be null.
  void branchOn(mlir::Operation *op, Scalar value,
                mlir::DenseIntElementsAttr cases);

  /// Calls a function with a body, which takes the tensors among `arguments`.
  Scalars callBody(mlir::Operation *function, llvm::ArrayRef<Scalar> arguments);

  /// What `SemanticsTable::elementwise` does.
  void applyElementwise(mlir::Operation *op, const ElementRule &rule);

  /// Emits the whole of `function`.
  void translateFunction(mlir::Operation *function);

private:
  struct Binding {
    unsigned start = 0, count = 0;
    /// A tensor that is still to be discarded or moved.
    bool isOwned = false;
    /// The use that may move it.
    mlir::OpOperand *lastUse = nullptr;
  };
  struct BlockEntry {
    core::Target target;
    Scalars arguments;
  };

  bool applyUninterpreted(mlir::Operation *op);
  bool hasSupportedTypes(mlir::Operation *op);
  llvm::ArrayRef<Scalar> find(mlir::Value value);
  void record(mlir::Value value, llvm::ArrayRef<Scalar> parts, bool isOwned);
  void scheduleDiscard(mlir::Value value, Binding &binding);

  llvm::SmallVector<Scalar, 128> boundParts;
  llvm::DenseMap<mlir::Value, Binding> bindings;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Value, 2>> deaths;
  llvm::DenseMap<mlir::Block *, BlockEntry> blockEntries;
  unsigned depth = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_TRANSLATOR_H
