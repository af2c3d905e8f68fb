// The promises of functions and calls. Both programs are held to their own: a
// broken one makes an input of the source undefined, so it is a precondition
// there, and it makes the target wrong.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_FUNCTIONS_H
#define ASSAY_DIALECTS_LLVM_PROMISES_FUNCTIONS_H

#include "oracles/translate/Translator.h"

namespace assay::promises {

/// From the parts of the arguments, emits code and gives those of the results.
using CallBody = llvm::function_ref<Scalars(llvm::ArrayRef<Scalar>)>;

/// Emits the body of `function`.
Scalars runFunction(Translator &t, mlir::Operation *function,
                    llvm::ArrayRef<Scalar> parameters, CallBody body);

/// Emits `call` of a function with a body, or of the library.
Scalars runCall(Translator &t, mlir::Operation *call, mlir::Operation *function,
                mlir::TypeRange types, llvm::ArrayRef<Scalar> arguments,
                CallBody body);

/// The same for a function of the world outside.
Scalars runExternalCall(Translator &t, mlir::Operation *call,
                        mlir::Operation *function, mlir::TypeRange types,
                        llvm::ArrayRef<Scalar> arguments, CallBody body);

/// What is emitted next does these Deeds of Watches.h, which no access shows.
void noteDeeds(Translator &t, uint64_t deeds);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_FUNCTIONS_H
