// What holds where functions meet: how symbols are linked, what declarations
// and calls promise, and how lowered code lays out a buffer. The dialect that
// all others are lowered to fills this table, since their functions carry its
// attributes too.

#ifndef ASSAY_ORACLES_TRANSLATE_ABI_H
#define ASSAY_ORACLES_TRANSLATE_ABI_H

#include "oracles/translate/Translator.h"

namespace assay {

namespace promises {
/// What code does, or what an external function may do.
enum Deed : uint64_t {
  Read = 1,
  Write = 2,
  Free = 4,
  Capture = 8,
  /// On memory that the module cannot reach.
  ReadHidden = 16,
  WriteHidden = 32,
  Hang = 64,
  Unwind = 128,
};
} // namespace promises

/// What a function or a call says of one argument or result.
struct ValuePromises {
  /// The Deeds that the callee does not do through it.
  uint64_t ruledOut = 0;
  /// No other pointer reaches its memory.
  bool isDistinct = false;
  bool isAligned = false, isWritable = false, isNonNull = false;
  /// It is neither poison nor unspecified.
  bool isDefinite = false;
  /// The bytes behind it, unless it is null.
  uint64_t dereferenceable = 0;
  /// The callee gets a copy of this many bytes behind it.
  std::optional<uint64_t> copied;
};

/// What a function or a call says of the callee as a whole.
struct CallPromises {
  /// The Deeds that it does not do through its arguments, and in any other way.
  uint64_t onArguments = 0, elsewhere = 0;
  bool neverReturns = false;
  bool mayGivePoison = false;
};

/// From the parts of the arguments, emits code and gives those of the results.
using CallBody = llvm::function_ref<Scalars(llvm::ArrayRef<Scalar>)>;

struct Abi {
  /// Such as "weak".
  llvm::StringRef (*linkageOf)(mlir::Operation *symbol) = nullptr;
  /// Whether lowered code in `module` lays out `element` as a buffer here does.
  bool (*laysOutAlike)(mlir::ModuleOp module,
                       const TypeInfo &element) = nullptr;

  // Each `holder` is a function or a call.

  ValuePromises (*ofArgument)(mlir::Operation *holder,
                              unsigned position) = nullptr;
  ValuePromises (*ofResult)(mlir::Operation *holder) = nullptr;
  CallPromises (*ofCallee)(mlir::Operation *holder) = nullptr;

  // These emit `body`, and hold it to the promises around it. A broken one
  // makes an input of the source undefined, and it makes the target wrong.

  Scalars (*runFunction)(Translator &t, mlir::Operation *function,
                         llvm::ArrayRef<Scalar> parameters,
                         CallBody body) = nullptr;
  using RunCall = Scalars (*)(Translator &t, mlir::Operation *call,
                              mlir::Operation *function, mlir::TypeRange types,
                              llvm::ArrayRef<Scalar> arguments, CallBody body);
  /// Of a function with a body or of the library, and of an external one.
  RunCall runCall = nullptr, runExternalCall = nullptr;
  /// What is emitted next does these Deeds, which no access shows.
  void (*noteDeeds)(Translator &t, uint64_t deeds) = nullptr;
  /// Adds to a finished program what those checks need.
  void (*instrument)(ModuleTranslator &module) = nullptr;

  /// Call the functions that run before, and after, all others.
  void (*runConstructors)(Translator &t) = nullptr;
  void (*runDestructors)(Translator &t) = nullptr;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_ABI_H
