// Reads what a function or a call promises, in the attributes of the `llvm`
// dialect. `func` ops may have them too, since the lowering hands them on.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_ATTRIBUTES_H
#define ASSAY_DIALECTS_LLVM_PROMISES_ATTRIBUTES_H

#include "oracles/translate/Abi.h"

namespace assay::promises {

/// Never null.
mlir::DictionaryAttr argumentAttributes(mlir::Operation *holder,
                                        unsigned position);
mlir::DictionaryAttr resultAttributes(mlir::Operation *holder,
                                      unsigned position);
/// Of an attribute such as `llvm.align`; zero if it is absent.
uint64_t numberOf(mlir::DictionaryAttr attributes, llvm::StringRef name);
/// Whether a function hands the attribute `name` on to LLVM.
bool hasPassthrough(mlir::Operation *function, llvm::StringRef name);

/// False if `holder` plainly promises nothing.
bool mayPromise(mlir::Operation *holder);

// The Deeds that `holder` rules out.
/// By the attributes of one argument, on the memory that the callee works on.
uint64_t ruledOutBy(mlir::DictionaryAttr attributes);
/// The same, on the memory of the caller.
uint64_t ruledOutByArgument(mlir::Operation *holder, unsigned position);
/// Through any of its arguments.
uint64_t ruledOutOnArguments(mlir::Operation *holder);
/// In any other way.
uint64_t ruledOutElsewhere(mlir::Operation *holder);

/// Abi::ofCallee.
CallPromises promisesOfCallee(mlir::Operation *holder);

/// The function with the path of `function` in the source, if there is one, and
/// then the source's direct calls of it.
llvm::SmallVector<mlir::Operation *> holdersInSource(ModuleTranslator &module,
                                                     mlir::Operation *function);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_ATTRIBUTES_H
